//! Decisions on drafts, and the carrying out of those that have leave.
//!
//! One process at a time holds the outbox, and sending is safe to repeat. So neither a race nor a
//! crash between sending and recording does anything twice.

use serde::Serialize;
use ts_rs::TS;

use super::{Draft, DraftState};
use crate::api::Engine;
use crate::error::{Error, Result};
use crate::id::EntryId;
use crate::inbox::{self, Channel, EntryKind, EntryState, NewEntry};
use crate::lock::Guarded;
use crate::store::Db;

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Decision {
    pub id: EntryId,
    pub state: DraftState,
    pub destination: String,
    /// The same had been decided before, and this time nothing happened.
    pub already_done: bool,
}

pub fn approve(engine: &Engine, entry: EntryId) -> Result<Decision> {
    decide(engine, entry, DraftState::Done, |draft| match draft.state {
        DraftState::Waiting | DraftState::Released => {
            engine.store().write(|db| {
                db.set_entry_state(entry, EntryState::Approved)?;
                db.set_draft_state(draft.id, DraftState::Released, None)
            })?;
            send(engine, draft)?
        }
        _ => Err(Error::conflict(format!(
            "Entry {entry} was rejected or undone, and cannot be approved any more."
        ))),
    })
}

pub fn reject(engine: &Engine, entry: EntryId) -> Result<Decision> {
    decide(engine, entry, DraftState::Rejected, |draft| match draft.state {
        DraftState::Waiting => engine.store().write(|db| {
            db.set_entry_state(entry, EntryState::Rejected)?;
            db.set_draft_state(draft.id, DraftState::Rejected, None)
        }),
        _ => Err(Error::conflict(format!(
            "Entry {entry} has been carried out already. Undo it instead."
        ))),
    })
}

pub fn undo(engine: &Engine, entry: EntryId) -> Result<Decision> {
    decide(engine, entry, DraftState::Undone, |draft| match draft.state {
        DraftState::Done => {
            draft.target.take_back(&draft.payload)?;
            engine.store().write(|db| db.set_draft_state(draft.id, DraftState::Undone, None))
        }
        _ => Err(Error::conflict(format!(
            "Entry {entry} has not been carried out, so there is nothing to undo."
        ))),
    })
}

/// Calls `act` with the outbox held, unless the entry's draft is in the `wanted` state already.
fn decide(
    engine: &Engine,
    entry: EntryId,
    wanted: DraftState,
    act: impl FnOnce(&Draft) -> Result<()>,
) -> Result<Decision> {
    let _outbox = Guarded::Outbox.lock(engine.data_dir())?;
    let draft = engine.store().read(|db| db.entry(entry).and_then(|_| db.draft_of(entry)))?;
    let draft = draft.ok_or_else(|| {
        Error::conflict(format!(
            "Entry {entry} is not about an action. Look for a proposal or an approval."
        ))
    })?;
    let already_done = draft.state == wanted;
    if !already_done {
        act(&draft)?;
    }
    Ok(Decision { id: entry, state: wanted, destination: draft.destination, already_done })
}

/// Sends every draft that has leave. One that fails goes to the user, and stops no other.
pub fn flush(engine: &Engine) -> Result<()> {
    if engine.store().read(|db| db.released_drafts())?.is_empty() {
        return Ok(());
    }
    let _outbox = Guarded::Outbox.lock(engine.data_dir())?;
    for draft in engine.store().read(|db| db.released_drafts())? {
        if let Err(error) = send(engine, &draft)? {
            tracing::warn!("an action failed: {error}");
        }
    }
    Ok(())
}

/// The inner result is the target's answer; the outer one is whether that could be recorded.
fn send(engine: &Engine, draft: &Draft) -> Result<Result<()>> {
    let sent = draft.target.send(&draft.payload);
    let file = |db: &Db, entry: NewEntry| {
        db.set_draft_entry(draft.id, db.file(&entry, engine.clock().now())?)
    };
    let entry =
        |channel, kind, title, body| NewEntry::new(channel, kind, Some(draft.watch), title, body);
    engine.store().write(|db| {
        match (&sent, draft.entry) {
            (Ok(()), Some(_)) => {}
            (Ok(()), None) => {
                let (title, body) = (
                    format!("Published {}", draft.payload.name),
                    format!("Wrote {}.", draft.destination),
                );
                let pops_up = !inbox::is_quiet(db, engine.clock())?;
                file(
                    db,
                    NewEntry { pops_up, ..entry(Channel::Notify, EntryKind::Receipt, title, body) },
                )?;
            }
            (Err(_), Some(entry)) => db.set_entry_state(entry, EntryState::Pending)?,
            (Err(error), None) => {
                let title = format!("Could not publish {}. Try again?", draft.payload.name);
                file(db, entry(Channel::Approval, EntryKind::Draft, title, error.to_string()))?;
            }
        }
        let error = sent.as_ref().err().map(Error::to_string);
        db.set_draft_state(
            draft.id,
            if sent.is_ok() { DraftState::Done } else { DraftState::Waiting },
            error.as_deref(),
        )
    })?;
    Ok(sent)
}
