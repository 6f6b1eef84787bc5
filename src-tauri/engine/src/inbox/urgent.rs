//! An approval for a major brief notifies at once: its action was meant to go ahead without delay.

use super::is_quiet;
use crate::base::{Clock, EntryId, Result};
use crate::store::{Db, Store};

/// It spends no quota. It waits out quiet hours, unless its watch is critical.
pub fn announce(store: &Store, clock: &Clock) -> Result<()> {
    if store.read(|db| due(db, clock))?.is_empty() {
        return Ok(());
    }
    store.write(|db| due(db, clock)?.into_iter().try_for_each(|entry| db.announce(entry)))
}

pub fn due(db: &Db, clock: &Clock) -> Result<Vec<EntryId>> {
    let mut due = Vec::new();
    for entry in db.unannounced()? {
        let watch = entry.watch.as_deref().map(|name| db.watch_named(name)).transpose()?;
        if watch.is_some_and(|watch| watch.spec.critical) || !is_quiet(db, clock)? {
            due.push(entry.id);
        }
    }
    Ok(due)
}
