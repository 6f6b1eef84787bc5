//! Whatever is due, once.

use chrono::TimeDelta;

use super::{heartbeat, pause, tick};
use crate::action::outbox;
use crate::base::{Clock, Later, Result, Time, WatchId, lies_ahead};
use crate::context::Context;
use crate::domain::Cause;
use crate::inbox::remind::remind;
use crate::inbox::{dates, digest};
use crate::run::{self, RunReport, order};
use crate::store::Db;

/// A tick waits this long for edits to settle, which covers the default time. Its next start may be
/// an hour away.
const LONGEST_WAIT: TimeDelta = TimeDelta::seconds(17);

/// The watches with a shift due or a run to resume. Also tidies up after a process that died, and
/// reminds of decisions.
pub fn due_watches(cx: &Context) -> Result<Vec<WatchId>> {
    run::park_abandoned(cx)?;
    end_pause_and_snoozes(cx)?;
    remind(cx.store(), cx.clock())?;
    let (mut due, mut overdue) = (Vec::new(), Vec::new());
    cx.store().read(|db| {
        let (paused, unfinished) = (db.app()?.paused, run::unfinished(db, cx.clock().now())?);
        for watch in db.watches()?.into_iter().filter(|watch| !paused && !watch.paused) {
            let since = watch.grid.overdue_since(&watch.spec.schedule, cx.clock())?;
            if since.is_some() || unfinished.contains(&watch.id) {
                due.push(watch.id);
            }
            overdue.extend(since);
        }
        Ok(())
    })?;
    heartbeat::beat(cx.store(), cx.clock(), overdue.into_iter().min())?;
    Ok(due)
}

/// The watches whose edits have settled within moments, and how long that takes.
pub fn settling_soon(cx: &Context) -> Result<(Vec<WatchId>, std::time::Duration)> {
    let (now, mut unsettled) = (cx.clock().now(), cx.store().read(|db| db.unsettled())?);
    unsettled.retain(|(_, it)| it.until - now <= LONGEST_WAIT);
    let wait = unsettled.iter().filter_map(|(_, it)| (it.until - now).to_std().ok()).max();
    Ok((unsettled.into_iter().map(|(watch, _)| watch).collect(), wait.unwrap_or_default()))
}

fn end_pause_and_snoozes(cx: &Context) -> Result<()> {
    let now = cx.clock().now();
    let over = |db: &Db| -> Result<_> {
        Ok(db.app()?.paused_until.filter(|&until| !lies_ahead(until, now, Later::LONGEST)))
    };
    if !cx.store().read(|db| Ok(over(db)?.is_some() || db.has_woken(now)?))? {
        return Ok(());
    }
    cx.store().write(|db| {
        over(db)?.map(|until| pause::end(db, until.min(now))).transpose()?;
        db.wake(now)
    })
}

/// Makes the daily digest if its time has come round since the last one.
pub fn digest_if_due(cx: &Context) -> Result<()> {
    let clock = cx.clock();
    let unserved = |db: &Db| -> Result<Option<Time>> {
        let latest = latest_digest_time(db, clock)?;
        // The first start counts from when there was something to watch.
        let served = db.app()?.digested_at.or(db.first_run_at()?);
        let set_back = |served| served > clock.now() + TimeDelta::days(1);
        Ok(served.filter(|&served| served < latest || set_back(served)).map(|_| latest))
    };
    if cx.store().read(unserved)?.is_none() {
        return Ok(());
    }
    cx.store().write(|db| {
        if let Some(time) = unserved(db)? {
            digest::compile(db, clock, digest::Occasion::Daily)?;
            db.set_digested_at(time)?;
            db.prune(time)?;
        }
        Ok(())
    })
}

fn latest_digest_time(db: &Db, clock: &Clock) -> Result<Time> {
    let now = clock.now();
    let today = clock.local(now).date().and_time(db.settings()?.digest_time);
    Ok(Some(clock.instant(today))
        .filter(|&time| time <= now)
        .unwrap_or(clock.instant(today - TimeDelta::days(1))))
}

pub async fn tick(cx: &Context) -> Result<Vec<RunReport>> {
    let due = cx.blocking(tick::due_watches).await?;
    let mut reports = order::run_each(cx, due, Cause::Schedule).await?;
    if reports.iter().any(RunReport::is_put_off) {
        let (watches, wait) = cx.blocking(tick::settling_soon).await?;
        _ = tokio::time::timeout(wait, cx.stopped()).await;
        for later in order::run_each(cx, watches, Cause::Schedule).await? {
            match reports.iter_mut().find(|report| report.watch == later.watch) {
                Some(report) => report.follow_with(later),
                None => reports.push(later),
            }
        }
    }
    cx.blocking(dates::remind).await?;
    cx.blocking(tick::digest_if_due).await?;
    cx.blocking(outbox::flush).await?;
    cx.blocking(run::survey::go_on).await?;
    Ok(reports)
}
