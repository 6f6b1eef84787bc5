//! The user's decisions on drafts. Each holds the draft's lock, so that racing ones have one effect.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{audit, ladder, outbox, wording};
use crate::base::{EntryId, Error, ErrorCode, Guarded, Result};
use crate::context::Context;
use crate::domain::{Actor, AuditEvent, DraftState, EntryState, Payload, StoredDraft};
use crate::target::{self, Courier, Form, Trace};

/// What goes with an approval. The default approves a sound draft as it is.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct Approval {
    /// In place of the draft's title. A file keeps its name.
    pub name: Option<String>,
    pub content: Option<String>,
    /// Although claims in it have been corrected since.
    pub even_if_stale: bool,
    /// Although it may have arrived already.
    pub resend: bool,
}

impl Approval {
    /// The text of a file that the user has written, for `content`.
    pub fn text_of(path: &Path) -> Result<String> {
        crate::base::file::read_text(path)
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Decision {
    pub id: EntryId,
    pub state: DraftState,
    pub destination: String,
    /// The same had been decided before, and this time nothing happened.
    pub already_done: bool,
    /// What has come of it, for people.
    pub message: String,
}

impl Decision {
    pub(crate) fn new(
        id: EntryId,
        state: DraftState,
        destination: String,
        already_done: bool,
        what: String,
    ) -> Self {
        let message = if already_done { t!("This was already done: {what}", what) } else { what };
        Self { id, state, destination, already_done, message }
    }
}

pub fn approve(cx: &Context, entry: EntryId, approval: &Approval) -> Result<Decision> {
    decide(cx, entry, DraftState::Done, |draft| {
        if matches!(draft.state, DraftState::Rejected | DraftState::Cancelled | DraftState::Undone)
        {
            return Err(Error::conflict(t!(
                "Entry {entry} was rejected, cancelled or undone, and cannot be approved any more.",
                entry
            )));
        }
        if !draft.stale.is_empty() && !approval.even_if_stale {
            return Err(Error::conflict(t!(
                "The draft is stale: what it says of “{}” no longer holds. Reject it, or approve it with --even-if-stale.",
                draft.stale[0]
            )));
        }
        let edited = edited(&draft, approval)?;
        if draft.attempts > 0 {
            match outbox::trace(cx, &draft) {
                Trace::Found(receipt) => return outbox::record_arrival(cx, &draft, receipt),
                Trace::CannotTell if draft.state == DraftState::Unknown && !approval.resend => {
                    return Err(Error::conflict(t!(
                        "The outcome of the last attempt is unknown. Look at the target: if it arrived, reject this; if not, approve it with --resend."
                    )));
                }
                _ => {}
            }
        }

        let now = cx.clock().now();
        let draft = cx.store().write(|db| {
            if db.draft(draft.id)?.state != draft.state {
                return Err(Error::conflict(t!(
                    "The draft's action has just been given less agency."
                )));
            }
            if let Some(payload) = &edited {
                db.set_payload(draft.id, payload)?;
                audit::record(db, now, Actor::User, AuditEvent::Edited, &db.draft(draft.id)?, "")?;
            }
            db.set_entry_state(entry, EntryState::Approved)?;
            db.set_draft_state(draft.id, DraftState::Released, None)?;
            if draft.state == DraftState::Waiting {
                ladder::note_decision(db, now, &draft, edited.is_none())?;
            }
            let draft = db.draft(draft.id)?;
            audit::record(
                db,
                now,
                Actor::User,
                AuditEvent::Approved,
                &draft,
                if draft.stale.is_empty() { "" } else { t!("though stale") },
            )?;
            Ok(draft)
        })?;
        match outbox::send(cx, draft.id)? {
            StoredDraft { state: DraftState::Done, .. } => Ok(()),
            StoredDraft { state, error, .. } => {
                let lead = if state == DraftState::Unknown {
                    t!("The outcome is unknown.")
                } else {
                    t!("It was not sent.")
                };
                Err(Error::new(ErrorCode::Action, format!("{lead} {}", error.unwrap_or_default())))
            }
        }
    })
}

/// The payload as the user has changed it, if they have. The data beside the text would no longer
/// agree with it, and may be what they took out, so it goes.
fn edited(draft: &StoredDraft, approval: &Approval) -> Result<Option<Payload>> {
    let Payload { name, content, key, .. } = &draft.payload;
    let target = target::of(&draft.target.kind)?;
    let new_name =
        approval.name.as_ref().filter(|_| target.about().form != Form::File).unwrap_or(name);
    let new_content = approval.content.as_ref().unwrap_or(content);
    if (new_name, new_content) == (name, content) {
        return Ok(None);
    }
    let payload = Payload::new(
        &draft.target,
        (key, <_>::default()),
        new_name,
        new_content.clone(),
        <_>::default(),
    );
    if payload.name.is_empty() || payload.content.trim().is_empty() {
        return Err(Error::invalid(t!("The edited title or text is empty.")));
    }
    if !target.fits(&payload) {
        return Err(Error::invalid(t!("The edited text is too long for {}.", draft.target.kind)));
    }
    Ok(Some(payload))
}

pub fn reject(cx: &Context, entry: EntryId, note: &str) -> Result<Decision> {
    decide(cx, entry, DraftState::Rejected, |draft| match draft.state {
        DraftState::Done | DraftState::Undone => {
            Err(Error::conflict(t!("Entry {entry} has been carried out already.", entry)))
        }
        _ => cx.store().write(|db| {
            db.set_entry_state(entry, EntryState::Rejected)?;
            db.set_draft_state(draft.id, DraftState::Rejected, None)?;
            ladder::note_decision(db, cx.clock().now(), &draft, false)?;
            audit::record(db, cx.clock().now(), Actor::User, AuditEvent::Rejected, &draft, note)
        }),
    })
}

pub fn undo(cx: &Context, entry: EntryId) -> Result<Decision> {
    decide(cx, entry, DraftState::Undone, |draft| {
        if draft.state == DraftState::Unknown {
            return Err(Error::conflict(t!(
                "The outcome is unknown, so there is nothing that Tidings could undo. Look at the target."
            )));
        }
        let Some(receipt) = draft.receipt.as_ref().filter(|_| draft.state == DraftState::Done)
        else {
            return Err(Error::conflict(t!(
                "Entry {entry} has not been carried out, so there is nothing to undo.",
                entry
            )));
        };
        Courier::new(&draft.target, cx.http(), cx.data_dir())?
            .take_back(&draft.payload, receipt)?;
        cx.store().write(|db| {
            db.set_draft_state(draft.id, DraftState::Undone, None)?;
            audit::record(db, cx.clock().now(), Actor::User, AuditEvent::Undone, &draft, "")
        })
    })
}

/// Calls `act` with the draft's lock held, unless the draft is in the `wanted` state already.
fn decide(
    cx: &Context,
    entry: EntryId,
    wanted: DraftState,
    act: impl FnOnce(StoredDraft) -> Result<()>,
) -> Result<Decision> {
    let draft = cx.store().read(|db| db.entry(entry).and_then(|_| db.draft_of(entry)))?;
    let id = draft.map(|draft| draft.id).ok_or_else(|| {
        Error::conflict(t!(
            "Entry {entry} is not about an action. Look for a proposal or an approval.",
            entry
        ))
    })?;
    let _turn = Guarded::Draft(id).lock(cx.data_dir())?;
    let draft = outbox::recover(cx, id)?;
    let already_done = draft.state == wanted;
    if !already_done {
        act(draft)?;
    }
    let draft = cx.store().read(|db| db.draft(id))?;
    let what = match wanted {
        DraftState::Done => wording::done(&draft)?,
        DraftState::Undone => wording::undone(&draft)?,
        _ => t!("Rejected. Nothing more is sent.").into(),
    };
    let destination = target::destination(&draft.target, &draft.payload)?;
    Ok(Decision::new(entry, wanted, destination, already_done, what))
}
