//! Where an entry waits, and whether it has popped up.

use crate::base::{EntryId, Error, Later, Result, Time};
use crate::context::Context;
use crate::domain::{Entry, EntryState, Shelf};

pub fn time_of(cx: &Context, later: Later) -> Result<Time> {
    Ok(cx.clock().later(later, cx.store().read(|db| db.settings())?.digest_time))
}

pub fn shelve(cx: &Context, id: EntryId, shelf: Shelf, until: Option<Time>) -> Result<()> {
    cx.store().write(|db| match db.entry(id)?.state {
        EntryState::Pending => {
            Err(Error::conflict(t!("A decision stays in the inbox until you have made it.")))
        }
        _ => db.shelve(id, shelf, until),
    })
}

pub fn notify(cx: &Context, mut show: impl FnMut(&Entry) -> bool) -> Result<()> {
    for entry in cx.store().read(|db| db.popping_up())? {
        if !matches!(entry.state, EntryState::Unread | EntryState::Pending) || show(&entry) {
            cx.store().write(|db| db.clear_pop_up(entry.id))?;
        }
    }
    Ok(())
}
