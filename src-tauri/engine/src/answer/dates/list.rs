//! A watch's coming dates, each event once, and which of them get reminders.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;

use super::subject::Subject;
use crate::base::{DateId, ItemId, Result};
use crate::domain::{
    Cited, ComingDate, Importance, Mark, Precision, Reminders, StoredMention, Watch,
};
use crate::store::Db;
use crate::text::{ItemKind, Written};
use crate::triage::{Grader, mentioned};

/// An item with more dates than this is a table or a programme. Only an intent can pick out those
/// of them that should interrupt.
const FEW: usize = 25;

/// The nearest `limit` dates within so many `days`, as of the last [`catch_up`](super::catch_up).
pub fn coming(
    db: &Db,
    watch: &Watch,
    today: NaiveDate,
    days: Option<u32>,
    limit: Option<u32>,
) -> Result<Vec<ComingDate>> {
    let date = |it: &StoredMention| {
        Some(it.mention.day).filter(|day| *day >= today).unwrap_or(it.mention.last)
    };
    let mut mentions = each_event_once(db.standing_mentions(watch.id, today)?);
    mentions.retain(|it| days.is_none_or(|days| (date(it) - today).num_days() <= days.into()));
    mentions.sort_by_key(date);
    mentions.truncate(limit.map_or(usize::MAX, |it| it as usize));
    if mentions.is_empty() {
        return Ok(Vec::new());
    }

    let mut interest = Interest::of(db, watch)?;
    let listed = mentions.into_iter().map(|it| {
        let (date, cited) = (date(&it), it.evidence.cite());
        Ok(ComingDate {
            id: it.filed.slot.event,
            date,
            days_left: (date - today).num_days(),
            reminders: interest.reminders(&it, &cited)?,
            last: it.mention.last,
            precision: it.mention.precision,
            written: it.mention.written,
            watch: watch.spec.name.clone(),
            cited,
            filed: it.filed,
        })
    });
    listed.collect()
}

/// Leaves the oldest statement of each event's present date. A date that the user has restored
/// stands beside that.
fn each_event_once(mut mentions: Vec<StoredMention>) -> Vec<StoredMention> {
    let mut moves = HashMap::<DateId, u32>::new();
    let mut exact = HashMap::<ItemId, Vec<NaiveDate>>::new();
    for it in &mentions {
        let most = moves.entry(it.filed.slot.event).or_default();
        *most = it.filed.slot.moves.max(*most);
        if it.mention.precision != Precision::Period && it.evidence.item.kind == ItemKind::Entry {
            exact.entry(it.evidence.item.id).or_default().push(it.mention.day);
        }
    }
    // A headline gives the month, and its body the day.
    let is_rounded = |it: &StoredMention| {
        let is_within = |day: &NaiveDate| (it.mention.day..=it.mention.last).contains(day);
        it.mention.precision == Precision::Period
            && Subject::is_a_headline(&it.evidence)
            && exact.get(&it.evidence.item.id).is_some_and(|days| days.iter().any(is_within))
    };
    mentions.retain(|it| {
        (it.is_restored || moves[&it.filed.slot.event] == it.filed.slot.moves) && !is_rounded(it)
    });
    // A cell that only repeats its row's date says least of the event.
    mentions.sort_by_key(|it| {
        it.evidence.field.as_ref().is_some_and(|field| it.evidence.context.ends_with(&field.value))
    });
    let mut listed = HashSet::new();
    mentions.retain(|it| listed.insert((it.filed.slot.event, it.mention.day)));
    mentions
}

/// What the user has said they care about, from the most particular word to the least.
struct Interest<'a> {
    db: &'a Db<'a>,
    watch: &'a Watch,
    marks: Vec<Mark>,
    grader: Grader<'a>,
    events_in: HashMap<ItemId, usize>,
}

impl<'a> Interest<'a> {
    fn of(db: &'a Db<'a>, watch: &'a Watch) -> Result<Self> {
        let grader = Grader::of(db, watch)?;
        Ok(Self { db, watch, marks: db.marks(watch.id)?, grader, events_in: HashMap::new() })
    }

    fn reminders(&mut self, stored: &StoredMention, cited: &Cited) -> Result<Reminders> {
        let (spec, text) = (&self.watch.spec, format!("{}; {}", cited.item, cited.text));
        let mark = self.marks.iter().rfind(|it| it.finding.cited.claim == cited.claim);
        let reminders = match (stored.is_wanted, mark.map(|it| it.importance)) {
            (Some(false), _) => Reminders::Off,
            (Some(true), _) => Reminders::All,
            _ if mentioned(&spec.force, &text).is_some() => Reminders::All,
            _ if mentioned(&spec.mute, &text).is_some() => Reminders::None,
            (_, Some(Importance::Important)) => Reminders::All,
            (_, Some(Importance::Unimportant)) => Reminders::Digest,
            _ if self.grader.covers(&without_its_day(cited, stored), None) => Reminders::All,
            _ if self.grader.applies() => Reminders::None,
            _ if self.is_one_of_many(stored.evidence.item.id)? => Reminders::Digest,
            _ => Reminders::All,
        };
        // Nobody can say that a month is tomorrow.
        let is_vague = stored.mention.precision == Precision::Period;
        Ok(if is_vague && reminders == Reminders::All { Reminders::Digest } else { reminders })
    }

    fn is_one_of_many(&mut self, item: ItemId) -> Result<bool> {
        if !self.events_in.contains_key(&item) {
            self.events_in.insert(item, self.db.events_in(item)?);
        }
        Ok(self.events_in[&item] > FEW)
    }
}

/// The 22 of 22 April is not the version that an intent names.
fn without_its_day(cited: &Cited, StoredMention { mention, .. }: &StoredMention) -> Cited {
    let month = mention.day.format("%b %Y").to_string();
    let statement = Written::plain(&cited.statement).replace(&mention.written, &month);
    Cited { statement, ..cited.clone() }
}
