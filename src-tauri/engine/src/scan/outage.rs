//! A source that cannot be seen: its own fault and its own alert, or this machine's and one for all.

use std::collections::HashSet;

use chrono::TimeDelta;
use tokio::task::JoinSet;
use url::Url;

use super::Scanner;
use crate::base::http::{self, Failure, link};
use crate::base::{Result, SourceId};
use crate::context::Context;
use crate::domain::{EntryKind, Outage, SourceError, SourceReport, WatchedSource, notice};
use crate::source::web::{Fetched, Request};
use crate::store::Db;

/// How many other sources' hosts are asked whether this machine is online.
const WITNESSES: usize = 3;

/// While offline, a source is tried after a minute, then after two, and so on up to this.
const OFFLINE_RETRY_MINUTES: u32 = 10;

/// A laptop that has just woken gets this long to find its network before the user is told.
const OFFLINE_GRACE: TimeDelta = TimeDelta::minutes(30);

impl Scanner {
    /// Leaves the snapshot alone, and alerts at the start of an outage.
    pub(super) fn unseen(
        &self,
        source: &WatchedSource,
        error: SourceError,
    ) -> Result<SourceReport> {
        let (clock, watch, now) = (self.cx.clock(), &self.watch, self.cx.clock().now());
        let alerted = source.outage.as_ref().is_some_and(|outage| !outage.offline);
        let offline = matches!(error, SourceError::Offline(_)) && !alerted;
        let ongoing = source.outage.as_ref().filter(|outage| outage.offline == offline);
        let failures = ongoing.map_or(1, |outage| outage.failures.saturating_add(1));
        let retry_at = match &error {
            SourceError::Http(Failure::Limited { until, .. }) => *until,
            _ if offline => now + TimeDelta::minutes(failures.min(OFFLINE_RETRY_MINUTES).into()),
            _ => watch.grid.retry_at(&watch.spec.schedule, clock, failures)?,
        };
        let outage = Outage {
            error: error.to_string(),
            acceptable: matches!(error, SourceError::Doubtful(_)),
            offline,
            since: source.outage.as_ref().map_or(now, |outage| outage.since.min(now)),
            failures,
            retry_at,
        };
        self.cx.store().write(|db| {
            db.set_outage(source.id, &outage)?;
            db.add_waits(&self.cx.http().waits())?;
            // The first failure after a night's sleep says nothing of how long the network was away.
            let lasts = failures > 3 && now - outage.since >= OFFLINE_GRACE;
            if offline && (lasts || self.cause.is_the_user()) && db.set_offline_told(true)? {
                db.file(&notice::offline(&source.name, &error), now)?;
            } else if !offline && !alerted {
                db.file_outage(source.id, &notice::outage(watch.id, source, &error), now)?;
            }
            settle_offline(db)
        })?;
        Ok(SourceReport::unseen(source, outage.error))
    }

    /// For a source that has just been seen.
    pub(super) fn end_outage(&self, db: &Db, source: &WatchedSource) -> Result<()> {
        let clock = self.cx.clock();
        match &source.outage {
            Some(outage) if outage.offline => settle_offline(db),
            Some(outage) => {
                let entry = notice::recovery(self.watch.id, source, &clock.show(outage.since));
                db.file(&entry, clock.now()).and_then(|_| db.settle_outage(source.id))
            }
            None => Ok(()),
        }
    }
}

/// Once no source is cut off any more, the alert about it has nothing left to say.
fn settle_offline(db: &Db) -> Result<()> {
    if db.offline_since()?.is_none() && db.set_offline_told(false)? {
        db.mark_kind_read(EntryKind::Offline)?;
    }
    Ok(())
}

/// Sends `request` and, if its server cannot be reached, finds out whose fault that is. Only hosts
/// that the user watches are asked.
pub(super) async fn fetch(
    cx: Context,
    source: SourceId,
    request: Request,
) -> Result<Fetched, SourceError> {
    let (failure, silent) = match request.send(cx.http()).await {
        Err(SourceError::Http(failure @ Failure::Unreachable { silent, .. })) => (failure, silent),
        fetched => return fetched,
    };
    let mut probes = JoinSet::new();
    for url in witnesses(&cx, source, request.url()).await.map_err(SourceError::unreadable)? {
        let cx = cx.clone();
        probes.spawn(async move { cx.http().answers(&url).await });
    }
    if probes.is_empty() && !silent {
        return Err(failure.into());
    }
    while let Some(answered) = probes.join_next().await {
        if answered.unwrap_or(false) {
            // The network may have come up in between.
            return request.send(cx.http()).await;
        }
    }
    Err(SourceError::Offline(failure))
}

/// Other sources' URLs on other hosts. A local one says nothing of the internet.
async fn witnesses(cx: &Context, failing: SourceId, url: &Url) -> Result<Vec<Url>> {
    let mut sources = cx.blocking(|cx| cx.store().read(|db| db.active_sources())).await?;
    sources.retain(|(_, it)| {
        it.id != failing && it.outage.as_ref().is_none_or(|outage| outage.offline)
    });
    sources.sort_by_key(|(_, source)| std::cmp::Reverse(source.last_seen));
    let others = sources.iter().filter_map(|(_, source)| Url::parse(&source.spec.web()?.url).ok());
    let mut hosts = HashSet::from([link::host(url)]);
    let others = others.filter(|other| {
        link::is_web(other)
            && (http::is_plainly_local(url) || !http::is_plainly_local(other))
            && hosts.insert(link::host(other))
    });
    Ok(others.take(WITNESSES).collect())
}
