//! Asking for leave, and moving on the ladder. Only the user ever steps up.

use crate::base::{Result, Time};
use crate::domain::{
    Action, Actor, Agency, AuditEvent, Channel, Draft, DraftState, EntryKind, EntryState, NewEntry,
    TargetKind,
};
use crate::store::Db;

/// After this many approvals in a row without an edit, stepping up is suggested, once.
const TRUSTED_AFTER: u32 = 5;

/// Holds a draft back, and files the entry that decides on it.
pub(super) fn ask(db: &Db, now: Time, draft: &Draft, agency: Agency) -> Result<()> {
    let (channel, caution) = match agency {
        Agency::Act if !draft.can_be_undone => (Channel::Approval, t!(" It cannot be undone.")),
        Agency::Act => (Channel::Approval, ""),
        _ => (Channel::Proposal, ""),
    };
    let Draft { target, title, .. } = draft;
    let question = match target.kind {
        TargetKind::Folder => t!("Publish this brief? {title}", title),
        TargetKind::Github => t!("Open an issue in {}? {title}", target.location, title),
        kind => t!("Send this brief to {kind}? {title}", kind, title),
    };
    let name = if draft.target.kind == TargetKind::Folder {
        String::new()
    } else {
        format!("{}\n\n", draft.payload.name)
    };
    let body = t!(
        "Approving sends this to {}.{caution}\n\n{name}{}",
        draft.destination,
        caution,
        name,
        draft.payload.content
    );
    let entry = NewEntry::new(channel, EntryKind::Draft, draft.watch, question, body);
    db.set_draft_entry(draft.id, db.file_decision(&entry, now, draft.is_urgent)?)?;
    db.set_draft_state(draft.id, DraftState::Waiting, None)
}

/// Makes what is queued obey the action as it is now, or its removal.
pub fn cover_queue(db: &Db, now: Time, action: &Action, is_removed: bool) -> Result<()> {
    for draft in db.unsent_drafts(action.id)? {
        if is_removed || action.permission.agency == Agency::Notify {
            db.set_draft_state(draft.id, DraftState::Cancelled, None)?;
            draft
                .entry
                .map(|entry| db.set_entry_state(entry, EntryState::Cancelled))
                .transpose()?;
            db.audit(now, Actor::User, AuditEvent::Cancelled, &draft, "")?;
        } else if draft.entry.is_none() && !action.goes_alone() {
            ask(db, now, &draft, action.permission.agency)?;
        }
    }
    Ok(())
}

/// Counts a decision on one of an action's drafts towards the suggestion to step up.
pub(super) fn note_decision(
    db: &Db,
    now: Time,
    draft: &Draft,
    approved_as_drafted: bool,
) -> Result<()> {
    let Some(action) = draft.action else { return Ok(()) };
    if db.count_approval(action, approved_as_drafted)? == TRUSTED_AFTER
        && !db.action(action)?.goes_alone()
        && db.suggest_once(action)?
    {
        let title = t!(
            "You have approved {TRUSTED_AFTER} drafts in a row for {} as they were",
            TRUSTED_AFTER,
            draft.target.location
        );
        let waiver = if draft.can_be_undone { "" } else { t!(" and waive the approval") };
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
