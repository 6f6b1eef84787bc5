//! The digest: everything that did not interrupt since the last one, exactly once.

use std::collections::BTreeMap;

use chrono::TimeDelta;

use crate::base::{Clock, EntryId, Result, Time};
use crate::domain::{
    Channel, Digest, DigestGroup, DigestLine, Entry, EntryKind, Health, Level, NewEntry, Unseen,
    notice,
};
use crate::store::Db;

/// How many lines of a watch are shown before the fold: of the pressing ones, and of the rest.
const PRESSING_SHOWN: usize = 12;
const OTHERS_SHOWN: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Daily,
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
        .map(|(watch, entries)| group(db, watch, &entries))
        .collect::<Result<Vec<_>>>()?;
    groups.sort_by_key(|group| !group.lines.iter().any(DigestLine::is_pressing));

    let title = t!("Digest for {}", clock.local(now).format(t!("%A, %-d %B %Y")));
    let digest = Digest { title, groups, health: health(db, now)? };
    if digest.groups.is_empty()
        && (occasion == Occasion::OnDemand || digest.health.sources_unseen.is_empty())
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

fn group(db: &Db, watch: String, entries: &[Entry]) -> Result<DigestGroup> {
    let mut lines = Vec::new();
    for entry in entries {
        let notice =
            |text| DigestLine { entry: entry.id, kind: None, text, item: None, held_back: false };
        let Some(brief) = entry.brief else {
            lines.push(notice(entry.title.clone()));
            continue;
        };
        let (brief, triage) = db.brief(brief)?;
        let outline = brief.outline();
        lines.extend(outline.rows().map(|(kind, row)| DigestLine {
            kind: Some(kind),
            item: Some(row.place().to_owned()),
            held_back: entry.held_back
                && (row.level == Level::Major || triage.level != Level::Major),
            ..notice(row.line.clone())
        }));
        let left_out: usize =
            outline.sections.iter().map(|section| section.total - section.rows.len()).sum();
        lines.extend(
            (left_out > 0)
                .then(|| notice(t!("{left_out} further findings are in the ledger", left_out))),
        );
    }

    lines.sort_by_key(|line| (!line.held_back, !line.is_pressing(), line.kind.is_none()));
    let pressing = lines.iter().filter(|line| line.is_pressing()).count();
    let shown = if pressing > PRESSING_SHOWN { PRESSING_SHOWN } else { pressing + OTHERS_SHOWN };
    let folded = lines.split_off(shown.min(lines.len()));
    Ok(DigestGroup { watch, lines, folded })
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
