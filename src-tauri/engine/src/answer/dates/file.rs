//! Files the dates of new statements, each under the event that it is of.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use chrono::NaiveDate;

use super::read::{Reading, Statement};
use super::subject::Subject;
use crate::base::{ClaimId, Clock, Result, WatchId, short_hash};
use crate::context::Context;
use crate::domain::{Slot, Undated};
use crate::store::Db;

/// How many statements share a transaction.
const BATCH: usize = 20_000;

/// How many of a day's latest mentions a new one is compared with.
const COMPARED: usize = 100;

/// Reads the statements that have come since the last time. It writes nothing if none have.
pub fn catch_up(cx: &Context) -> Result<()> {
    let mut known = Known::default();
    while cx.store().read(|db| db.has_undated())? {
        cx.store().write(|db| {
            db.take_undated(BATCH)?.iter().try_for_each(|it| file(db, cx.clock(), &mut known, it))
        })?;
    }
    Ok(())
}

fn file(db: &Db, clock: &Clock, known: &mut Known, undated: &Undated) -> Result<()> {
    let &Undated { watch, ref evidence, since, published, ref next } = undated;
    let (seen, published) = (clock.local(since).date(), published.map(|it| clock.local(it).date()));
    let reading = Statement { evidence, next: next.as_deref(), seen, published }.read();
    if reading.coming.is_empty() {
        return Ok(());
    }
    let (subject, mut slots) = (Subject::of(evidence), inherited(db, evidence.claim, &reading)?);
    for (day, slot) in db.days_of(evidence.claim)? {
        slots.entry(day).or_insert(slot);
    }
    let mut former = reading.former.iter();
    for mention in &reading.coming {
        let mut slot = slots.get(&mention.day).copied();
        if let (None, Some(&former)) = (slot, former.next()) {
            slot = known.find(db, watch, former, &subject)?.map(moved);
        }
        let slot = match slot.or(known.find(db, watch, mention.day, &subject)?) {
            Some(slot) => slot,
            None => {
                let key = short_hash(
                    [&evidence.item.key, &evidence.text, &since.to_string()].map(String::as_str),
                );
                Slot { event: db.add_event(watch, key)?, moves: 0 }
            }
        };
        known.add(db, watch, mention.day, &subject, slot)?;
        db.mention(watch, evidence.id, mention, slot)?;
    }
    Ok(())
}

/// The events that a claim takes over from those that it corrects. A day that stays keeps its event,
/// and the others are paired in order.
fn inherited(db: &Db, claim: ClaimId, reading: &Reading) -> Result<HashMap<NaiveDate, Slot>> {
    let days = Vec::from_iter(reading.coming.iter().map(|it| it.day));
    let (mut slots, mut left) = (HashMap::new(), Vec::new());
    for corrected in db.corrected_by(claim)? {
        for (day, slot) in db.days_of(corrected)? {
            if days.contains(&day) {
                slots.entry(day).or_insert(slot);
            } else if !left.contains(&slot) {
                left.push(slot);
            }
        }
    }
    let new = Vec::from_iter(days.into_iter().filter(|day| !slots.contains_key(day)));
    slots.extend(new.into_iter().zip(left.into_iter().map(moved)));
    Ok(slots)
}

fn moved(slot: Slot) -> Slot {
    Slot { moves: slot.moves + 1, ..slot }
}

/// The latest mentions of each day, newest first. They are kept so that none is read twice.
#[derive(Default)]
struct Known(HashMap<(WatchId, NaiveDate), VecDeque<(Subject, Slot)>>);

impl Known {
    fn on(
        &mut self,
        db: &Db,
        watch: WatchId,
        day: NaiveDate,
    ) -> Result<&mut VecDeque<(Subject, Slot)>> {
        Ok(match self.0.entry((watch, day)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                let stored = db.mentions_of(watch, day, COMPARED)?;
                room.insert(stored.iter().map(|(it, slot)| (Subject::of(it), *slot)).collect())
            }
        })
    }

    fn find(
        &mut self,
        db: &Db,
        watch: WatchId,
        day: NaiveDate,
        subject: &Subject,
    ) -> Result<Option<Slot>> {
        Ok(self.on(db, watch, day)?.iter().find(|(it, _)| it.is_that_of(subject)).map(|it| it.1))
    }

    fn add(
        &mut self,
        db: &Db,
        watch: WatchId,
        day: NaiveDate,
        subject: &Subject,
        slot: Slot,
    ) -> Result<()> {
        let known = self.on(db, watch, day)?;
        known.push_front((subject.clone(), slot));
        known.truncate(COMPARED);
        Ok(())
    }
}
