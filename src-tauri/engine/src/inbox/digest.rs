//! The digest: everything that did not interrupt since the last one, exactly once.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use chrono::TimeDelta;

use super::story::group;
use crate::base::{Clock, EntryId, Result, Time};
use crate::domain::{
    Channel, Digest, DigestGroup, Entry, EntryKind, Health, NewEntry, Unseen, notice,
};
use crate::store::Db;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Daily,
    /// At the day's second digest time.
    Second,
    OnDemand,
}

/// Gathers the waiting entries. The digest is filed, and its entry returned, unless it has nothing
/// to say. A source that is still unseen is something to say once a day.
pub fn compile(db: &Db, clock: &Clock, occasion: Occasion) -> Result<(Digest, Option<EntryId>)> {
    let now = clock.now();
    for (watch, times, latest) in db.take_flips()? {
        db.file(&notice::flips(watch, times, &latest), now)?;
    }
    let mut by_watch: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for entry in db.undigested()? {
        by_watch.entry(entry.watch.clone().unwrap_or_default()).or_default().push(entry);
    }
    let mut groups = by_watch
        .into_iter()
        .map(|(watch, entries)| group(db, watch, entries))
        .collect::<Result<Vec<_>>>()?;
    let best = |group: &DigestGroup| group.lines.first().map(|line| (line.level, line.rank));
    groups.sort_by(|a, b| best(b).partial_cmp(&best(a)).unwrap_or(Ordering::Equal));

    let title = t!("Digest for {}", clock.local(now).format(t!("%A, %-d %B %Y")));
    let digest = Digest { title, groups, health: health(db, now)? };
    if digest.groups.is_empty()
        && (occasion != Occasion::Daily || digest.health.sources_unseen.is_empty())
    {
        return Ok((digest, None));
    }
    let entry = NewEntry::new(
        Channel::Digest,
        EntryKind::Digest,
        None,
        digest.title.clone(),
        digest.plain(),
    );
    let entry = db.file(&entry, now)?;
    db.add_digest(entry, &digest)?;
    Ok((digest, Some(entry)))
}

fn health(db: &Db, now: Time) -> Result<Health> {
    let since = now - TimeDelta::days(1);
    let (mut sources_seen, mut sources_unseen) = (0, Vec::new());
    for (watch, source) in db.active_sources()? {
        match source.outage {
            Some(outage) => {
                let watch = db.watch(watch)?.spec.name;
                sources_unseen.push(Unseen {
                    watch,
                    source: source.name,
                    since: outage.since,
                    error: outage.error,
                });
            }
            None => sources_seen += usize::from(source.last_seen.is_some()),
        }
    }
    let (runs, usage) = db.runs_since(since)?;
    Ok(Health {
        sources_seen,
        sources_unseen,
        runs,
        model_calls: usage.calls,
        tokens: usage.input_tokens + usage.output_tokens,
        interruptions: db.interruptions_since(since)?,
        set_aside: db.set_aside_since(since)?,
        decisions_waiting: db.badge()?.decisions,
    })
}
