//! One reminder for a decision that waits. No timer ever takes the decision.

use chrono::TimeDelta;

use super::is_quiet;
use crate::base::{Clock, Result, count};
use crate::domain::{Channel, EntryKind, NewEntry};
use crate::store::{Db, Store};

/// How long a decision about a major brief waits for its reminder, and how long any other.
const URGENT_AFTER: TimeDelta = TimeDelta::hours(12);
const AFTER: TimeDelta = TimeDelta::days(3);

const NAMED: usize = 10;

/// Decisions that are due together share a reminder. It spends no quota, and waits out quiet hours.
pub fn remind(store: &Store, clock: &Clock) -> Result<()> {
    let now = clock.now();
    let due = |db: &Db| {
        if is_quiet(db, clock)? {
            Ok(Vec::new())
        } else {
            db.unreminded(now - URGENT_AFTER, now - AFTER)
        }
    };
    if store.read(due)?.is_empty() {
        return Ok(());
    }
    store.write(|db| {
        let entries = due(db)?;
        entries.iter().try_for_each(|entry| db.set_reminded(entry.id))?;
        let title = match &entries[..] {
            [] => return Ok(()),
            [one] => t!("Still waiting for you: {}", one.title),
            many => t!("{} are still waiting for you", count(many.len(), "decision")),
        };
        let lines = entries
            .iter()
            .take(NAMED)
            .map(|it| t!("Entry {}, since {}: {}\n", it.id, clock.show(it.created_at), it.title));
        let body = t!(
            "{}\nNothing happens until you decide, and this is the only reminder.",
            String::from_iter(lines)
        );
        db.file(
            &NewEntry {
                pops_up: true,
                ..NewEntry::new(Channel::Notify, EntryKind::Reminder, None, title, body)
            },
            now,
        )
        .map(drop)
    })
}
