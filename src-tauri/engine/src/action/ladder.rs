//! Asking for permission, and moving on the ladder. Only the user ever steps up.

use super::{audit, wording};
use crate::base::{Result, Time};
use crate::domain::{
    Actor, Agency, AuditEvent, Channel, DraftState, EntryKind, EntryState, NewEntry, StoredAction,
    StoredDraft,
};
use crate::store::Db;
use crate::target;

/// After this many approvals in a row without an edit, stepping up is suggested, once.
const TRUSTED_AFTER: u32 = 5;

/// Whether the action goes ahead without a decision.
pub(super) fn goes_alone(StoredAction { target, permission, .. }: &StoredAction) -> bool {
    permission.agency == Agency::Act && (target::can_be_undone(target) || permission.waive_approval)
}

/// Holds a draft back, and files the entry that decides on it.
pub(super) fn ask(db: &Db, now: Time, draft: &StoredDraft, agency: Agency) -> Result<()> {
    let can_be_undone = target::can_be_undone(&draft.target);
    let (channel, caution) = match agency {
        Agency::Act if !can_be_undone => (Channel::Approval, t!(" It cannot be undone.")),
        Agency::Act => (Channel::Approval, ""),
        _ => (Channel::Proposal, ""),
    };
    let (question, body) = (wording::question(draft)?, wording::proposal(draft, caution)?);
    let entry = NewEntry::new(channel, EntryKind::Draft, draft.watch, question, body);
    db.set_draft_entry(draft.id, db.file_decision(&entry, now, draft.is_urgent)?)?;
    db.set_draft_state(draft.id, DraftState::Waiting, None)
}

/// Makes what is queued obey the action as it is now, or its removal.
pub fn cover_queue(db: &Db, now: Time, action: &StoredAction, is_removed: bool) -> Result<()> {
    for draft in db.unsent_drafts(action.id)? {
        if is_removed || action.permission.agency == Agency::Notify {
            db.set_draft_state(draft.id, DraftState::Cancelled, None)?;
            draft
                .entry
                .map(|entry| db.set_entry_state(entry, EntryState::Cancelled))
                .transpose()?;
            audit::record(db, now, Actor::User, AuditEvent::Cancelled, &draft, "")?;
        } else if draft.entry.is_none() && !goes_alone(action) {
            ask(db, now, &draft, action.permission.agency)?;
        }
    }
    Ok(())
}

/// Counts a decision on one of an action's drafts towards the suggestion to step up.
pub(super) fn note_decision(
    db: &Db,
    now: Time,
    draft: &StoredDraft,
    approved_as_drafted: bool,
) -> Result<()> {
    let Some(action) = draft.action else { return Ok(()) };
    if db.count_approval(action, approved_as_drafted)? == TRUSTED_AFTER
        && !goes_alone(&db.action(action)?)
        && db.suggest_once(action)?
    {
        let title = t!(
            "You have approved {TRUSTED_AFTER} drafts in a row for {} as they were",
            TRUSTED_AFTER,
            draft.target.location
        );
        let waiver =
            if target::can_be_undone(&draft.target) { "" } else { t!(" and waive the approval") };
        let body = t!(
            "To have them sent without asking, set the action to act{waiver}. Nothing changes unless you do.",
            waiver
        );
        db.file(
            &NewEntry::new(Channel::Digest, EntryKind::Suggestion, draft.watch, title, body),
            now,
        )?;
    }
    Ok(())
}
