//! The entries that are about the watching itself, not about what was found.

use super::{
    AnalystKind, Brief, Channel, EntryKind, Finding, NewEntry, NotRead, Report, Skipped,
    SourceError, WatchedSource,
};
use crate::base::{WatchId, count};

/// How many skipped files an alert names. `tidings status` names all.
const NAMED: usize = 20;

/// `sources` are names with their numbers of items, and with the files that are none.
pub fn baseline(
    watch: WatchId,
    sources: &[(String, usize, NotRead)],
    brief: Option<&Brief>,
    report: &Report,
) -> NewEntry {
    let items = sources.iter().map(|(_, items, _)| items).sum();
    let line = |(name, items, not_read): &(String, usize, NotRead)| {
        let others = not_read.sentence().map_or(String::new(), |it| format!("{it}\n"));
        format!("{name}: {}\n{others}", count(*items, "item"))
    };
    let lines: String = sources.iter().map(line).collect();
    let baseline =
        t!("{lines}\nThis is the baseline. From now on you hear only of what changes.", lines);
    let (moves, conflicts) = brief.map_or((0, 0), |it| (it.answers.len(), it.conflicts.len()));
    let answers = moves + report.sections.iter().filter(|it| !it.points.is_empty()).count();
    let found = [
        (answers, count(answers, "answer")),
        (conflicts, count(conflicts, "possible conflict")),
        (report.date_count, count(report.date_count, "coming date")),
    ];
    let found = Vec::from_iter(found.into_iter().filter(|it| it.0 > 0).map(|it| it.1));
    let title = match found.is_empty() {
        true => t!("Now watching {}", count(items, "item")),
        false => t!("Now watching {}, with {}", count(items, "item"), found.join(t!(", "))),
    };
    let mut body =
        vec![report.plain(), brief.map(|it| it.outline().plain()).unwrap_or_default(), baseline];
    body.retain(|part| !part.is_empty());
    NewEntry::new(Channel::Digest, EntryKind::Baseline, Some(watch), title, body.join("\n\n"))
}

pub fn report(watch: WatchId, report: &Report) -> NewEntry {
    NewEntry::new(
        Channel::Digest,
        EntryKind::Report,
        Some(watch),
        t!("What the sources say now").into(),
        report.plain(),
    )
}

pub fn overspend(watch: WatchId, changes: usize, estimate: usize, cap: usize) -> NewEntry {
    let title = t!("Spend up to {estimate} tokens on {}?", estimate, count(changes, "change"));
    let body = t!(
        "That is more than the {cap} that a run may spend. Another analyst has told you of them already. \
         If you approve, the language model adds its findings to that entry, within the daily budget.",
        cap
    );
    NewEntry::new(Channel::Approval, EntryKind::Overspend, Some(watch), title, body)
}

pub fn fallback(analyst: AnalystKind, cause: &str) -> NewEntry {
    let title = t!("Tidings has to do without {}", analyst.name());
    let body = t!("{cause}\n\nYou still hear of every change, from the next best analyst.", cause);
    NewEntry::new(Channel::Alert, EntryKind::Fallback, None, title, body)
}

pub fn outage(watch: WatchId, source: &WatchedSource, error: &SourceError) -> NewEntry {
    let body = t!("{error}\n\nNothing is concluded from this, and Tidings keeps trying.", error);
    NewEntry::new(
        Channel::Alert,
        EntryKind::Outage,
        Some(watch),
        t!("Cannot see {}", source.name),
        body,
    )
}

pub fn offline(source: &str, error: &SourceError) -> NewEntry {
    let body = t!(
        "{source}: {error}\n\nNothing is concluded from this. Tidings tries again every few minutes, and catches up by itself.",
        source,
        error
    );
    NewEntry::new(
        Channel::Alert,
        EntryKind::Offline,
        None,
        t!("No web source can be reached").into(),
        body,
    )
}

pub fn gap(watch: WatchId, source: &WatchedSource) -> NewEntry {
    let title = t!("Some entries of {} may have been missed", source.name);
    let body = t!(
        "None of its entries was there at the last look, so some may have been missed in between. A shorter interval prevents that."
    );
    NewEntry::new(Channel::Digest, EntryKind::Gap, Some(watch), title, body.into())
}

pub fn flips(watch: WatchId, times: usize, latest: &Brief) -> NewEntry {
    let lines = Vec::from_iter(latest.flips().take(NAMED).map(Finding::line));
    let title = t!(
        "Flipped {} more. Last: {}",
        count(times, "time"),
        lines.first().map_or("", String::as_str)
    );
    let body = t!("{}\n\nThe ledger has the present version.", lines.join("\n"));
    NewEntry::new(Channel::Digest, EntryKind::Flips, Some(watch), title, body)
}

pub fn recovery(watch: WatchId, source: &WatchedSource, since: &str) -> NewEntry {
    let body = t!(
        "It had been unseen since {since}. It was compared with how it looked before that.",
        since
    );
    NewEntry::new(
        Channel::Digest,
        EntryKind::Recovery,
        Some(watch),
        t!("{} is back", source.name),
        body,
    )
}

pub fn skipped(watch: WatchId, source: &WatchedSource, skipped: &[&Skipped]) -> NewEntry {
    let what = if let [one] = skipped { one.item.clone() } else { count(skipped.len(), "item") };
    let lines: String =
        skipped.iter().take(NAMED).map(|s| format!("{}: {}\n", s.item, s.reason)).collect();
    let body =
        t!("{lines}\nWhat was known before stays as it was. Everything else was read.", lines);
    NewEntry::new(
        Channel::Alert,
        EntryKind::Skipped,
        Some(watch),
        t!("Cannot read {what} in {}", what, source.name),
        body,
    )
}

pub fn skipped_version(watch: WatchId, item: &str, cause: &str) -> NewEntry {
    let title = t!("A version of {item} could not be researched", item);
    let body =
        t!("{cause}\n\nThe version before it is compared with the latest one instead.", cause);
    NewEntry::new(Channel::Alert, EntryKind::Skipped, Some(watch), title, body)
}

pub fn downtime(from: &str, to: &str) -> NewEntry {
    let body = t!("Tidings was not running, or the machine was off. It is catching up now, \
                but cannot see what changed and changed back in between.");
    NewEntry::new(
        Channel::Alert,
        EntryKind::Downtime,
        None,
        t!("Nothing was watched from {from} to {to}", from, to),
        body.into(),
    )
}

pub fn failure(watch: WatchId, error: &str) -> NewEntry {
    let body = t!("{error}\n\nIts changes stay queued, and the next run tries again.", error);
    NewEntry::new(Channel::Alert, EntryKind::Failure, Some(watch), t!("A run failed").into(), body)
}
