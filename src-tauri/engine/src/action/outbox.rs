//! Carries out the drafts that have permission, each at most once.
//!
//! A draft is marked as sending, durably, before anything leaves, and only by the holder of its lock.
//! One that is found so with its lock free has lost its process. The target is then asked whether
//! it arrived, and if it cannot say, the user is.

use super::{audit, forward, ladder, wording};
use crate::base::{DraftId, Guarded, Result};
use crate::context::Context;
use crate::domain::{
    Agency, AuditEvent, Channel, DraftState, EntryKind, EntryState, NewEntry, Receipt, StoredDraft,
};
use crate::inbox::{self, urgent};
use crate::store::Db;
use crate::target::{self, Courier, Form, SendError, Trace};

/// Whether [`flush`] has anything to do.
pub fn has_work(cx: &Context) -> Result<bool> {
    cx.store().read(|db| {
        Ok(db.has_entries_to_forward()?
            || !db.drafts_due(cx.clock().now())?.is_empty()
            || !urgent::due(db, cx.clock())?.is_empty())
    })
}

/// Sends every draft that has permission and that no other process is busy with. One that fails
/// goes to the user, and stops no other.
pub fn flush(cx: &Context) -> Result<()> {
    let mut tried = Vec::new();
    // A receipt, an approval or an alert from one round may have to be forwarded in the next.
    while !cx.is_stopping() {
        urgent::announce(cx.store(), cx.clock())?;
        forward::draft(cx)?;
        let due = cx.store().read(|db| db.drafts_due(cx.clock().now()))?;
        let Some(id) = due.into_iter().find(|id| !tried.contains(id)) else { break };
        tried.push(id);
        if let Some(_turn) = Guarded::Draft(id).try_lock(cx.data_dir())?
            && recover(cx, id)?.state == DraftState::Released
        {
            send(cx, id)?;
        }
    }
    Ok(())
}

/// The draft, after whatever a dead process left of it has been cleared up. Needs its lock.
pub(super) fn recover(cx: &Context, id: DraftId) -> Result<StoredDraft> {
    let draft = cx.store().read(|db| db.draft(id))?;
    match draft.state {
        // A file that is not there cannot be on its way.
        DraftState::Sending
            if target::form(&draft.target)? == Form::File
                && matches!(trace(cx, &draft), Trace::Absent) =>
        {
            cx.store().write(|db| db.set_draft_state(id, DraftState::Released, None))?;
        }
        DraftState::Sending => record(
            cx,
            &draft,
            Err(SendError::Unknown(t!("Tidings was stopped while it was sending.").into())),
        )?,
        _ => return Ok(draft),
    }
    cx.store().read(|db| db.draft(id))
}

/// Sends a released draft, and returns it as it is then. Needs its lock.
pub(super) fn send(cx: &Context, id: DraftId) -> Result<StoredDraft> {
    let (store, now) = (cx.store(), cx.clock().now());
    let draft = store.write_durably(|db| {
        let draft = db.draft(id)?;
        if draft.state == DraftState::Released && draft.entry.is_none() && !draft.stale.is_empty() {
            ladder::ask(db, now, &draft, draft.agency)?;
        } else if draft.state == DraftState::Released {
            db.begin_sending(id)?;
            audit::record(db, now, draft.actor(), AuditEvent::Sending, &draft, "")?;
        }
        db.draft(id)
    })?;
    if draft.state == DraftState::Sending {
        cx.recall_waits()?;
        let courier = Courier::new(&draft.target, cx.http(), cx.data_dir());
        let attempt = courier.map_err(SendError::from).and_then(|it| it.send(&draft.payload));
        record(cx, &draft, attempt)?;
    }
    store.read(|db| db.draft(id))
}

pub(super) fn trace(cx: &Context, draft: &StoredDraft) -> Trace {
    Courier::new(&draft.target, cx.http(), cx.data_dir())
        .map_or(Trace::CannotTell, |it| it.trace(&draft.payload))
}

/// An attempt that the target does not show yet may still be on its way, so it stays unknown.
fn record(cx: &Context, draft: &StoredDraft, attempt: Result<Receipt, SendError>) -> Result<()> {
    let (state, event, cause) = match attempt {
        Ok(receipt) => return record_arrival(cx, draft, receipt),
        Err(SendError::Unknown(_)) if let Trace::Found(receipt) = trace(cx, draft) => {
            return record_arrival(cx, draft, receipt);
        }
        Err(SendError::Unknown(cause)) => (DraftState::Unknown, AuditEvent::Unknown, cause),
        Err(SendError::Failed(cause)) => (DraftState::Failed, AuditEvent::Failed, cause),
    };
    let now = cx.clock().now();
    cx.store().write(|db| {
        db.add_waits(&cx.http().waits())?;
        audit::record(db, now, draft.actor(), event, draft, &cause)?;
        if draft.watch.is_none() {
            return forward::note_failure(db, now, draft, state, &cause);
        }
        if draft.entry.is_none() {
            ladder::ask(db, now, draft, Agency::Act)?;
        }
        db.set_draft_state(draft.id, state, Some(&cause))?;
        let lead = if state == DraftState::Unknown { t!("Outcome unknown") } else { t!("Failed") };
        let body = t!(
            "{lead}: {cause}\n\nThis is for {}:\n\n{}",
            lead,
            cause,
            target::destination(&draft.target, &draft.payload)?,
            draft.payload.content
        );
        db.reopen_decision(draft.id, &t!("{lead}. Try again? {}", lead, draft.title), &body)
    })
}

pub(super) fn record_arrival(cx: &Context, draft: &StoredDraft, receipt: Receipt) -> Result<()> {
    let now = cx.clock().now();
    cx.store().write(|db| {
        db.set_draft_state(draft.id, DraftState::Done, None)?;
        db.set_receipt(draft.id, &receipt)?;
        let draft = db.draft(draft.id)?;
        audit::record(
            db,
            now,
            draft.actor(),
            AuditEvent::Sent,
            &draft,
            receipt.link.as_deref().unwrap_or_default(),
        )?;
        if let Some(entry) = draft.entry {
            db.set_entry_state(entry, EntryState::Approved)?;
            db.retitle(entry, &draft.title)?;
        }
        match (draft.watch, draft.agency) {
            (None, _) => {
                draft.action.map_or(Ok(()), |action| db.set_action_error(action, None).map(drop))
            }
            (_, Agency::Act) => file_receipt(db, cx, &draft),
            _ => Ok(()),
        }
    })
}

/// It spends no quota, and is no news to a user who has just approved it.
fn file_receipt(db: &Db, cx: &Context, draft: &StoredDraft) -> Result<()> {
    let (title, body) = (wording::receipt_title(draft)?, wording::done(draft)?);
    let entry = NewEntry::new(Channel::Notify, EntryKind::Receipt, draft.watch, title, body);
    let pops_up = draft.entry.is_none() && !inbox::is_quiet(db, cx.clock())?;
    let entry = db.file(&NewEntry { pops_up, ..entry }, cx.clock().now())?;
    if draft.entry.is_some() {
        db.mark_read(entry)?;
    }
    db.set_receipt_entry(draft.id, entry)
}
