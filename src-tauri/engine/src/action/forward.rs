//! Copies of notices, alerts and digests for a webhook: for the phone, or a machine with no screen.
//!
//! Nobody is there to ask, so a copy that has certainly not arrived is tried again by itself, and
//! one that may have is left at that.

use chrono::TimeDelta;
use serde_json::json;

use super::payload::cut_to_fit;
use crate::base::{Result, Time};
use crate::context::Context;
use crate::domain::{
    Channel, DraftState, EntryKind, EntryState, NewDraft, NewEntry, Payload, StoredDraft,
};
use crate::store::Db;

/// The waits double from a minute, so these last about a day and a half.
const ATTEMPTS: u32 = 12;

/// Drafts a copy of each entry that has been filed since the last time.
pub(super) fn draft(cx: &Context) -> Result<()> {
    if !cx.store().read(|db| db.has_entries_to_forward())? {
        return Ok(());
    }
    cx.store().write(|db| {
        let (actions, entries) = (db.actions(None)?, db.take_entries_to_forward()?);
        let queries = db.queries(None)?;
        // An alert that has been read, or has ended by itself, need not reach the phone.
        for entry in entries
            .iter()
            .filter(|it| it.channel != Channel::Alert || it.state == EntryState::Unread)
        {
            let name = entry
                .watch
                .as_ref()
                .map_or(entry.title.clone(), |watch| format!("{watch}: {}", entry.title));
            let (name, body) = (queries.take_out_of(&name), queries.take_out_of(&entry.body));
            let about = entry.watch.as_deref().map(|name| db.watch_named(name)).transpose()?;
            let details =
                json!({"watch": entry.watch, "channel": entry.channel, "entry": entry.id});
            for action in &actions {
                let occasion = (&*format!("entry {}", entry.id), entry.created_at);
                let payload =
                    Payload::new(&action.target, occasion, &name, body.clone(), details.clone());
                db.add_draft(
                    &NewDraft {
                        action,
                        payload: cut_to_fit(&action.target, payload)?,
                        title: name.clone(),
                        is_urgent: false,
                        claims: vec![],
                        retired: vec![],
                        about: about.as_ref().map(|watch| watch.id),
                    },
                    cx.clock().now(),
                )?;
            }
        }
        Ok(())
    })
}

/// There is one alert for as long as a target keeps failing.
pub(super) fn note_failure(
    db: &Db,
    now: Time,
    draft: &StoredDraft,
    state: DraftState,
    cause: &str,
) -> Result<()> {
    db.set_draft_state(draft.id, state, Some(cause))?;
    let Some(action) = draft.action else { return Ok(()) };
    if state == DraftState::Failed && draft.attempts < ATTEMPTS {
        db.release_at(draft.id, now + TimeDelta::minutes(1 << draft.attempts.saturating_sub(1)))?;
    }
    if db.set_action_error(action, Some(cause))? {
        let title = t!("Cannot forward to {}", draft.target.location);
        let body = t!(
            "{cause}\n\nWhat has certainly not arrived is tried again. Everything is in the inbox anyway.",
            cause
        );
        db.file(&NewEntry::new(Channel::Alert, EntryKind::Forwarding, None, title, body), now)?;
    }
    Ok(())
}
