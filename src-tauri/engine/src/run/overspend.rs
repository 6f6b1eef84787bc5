//! Research that would cost more than a run may. It is told without the language model, which goes
//! through it only once the user approves.

use super::{Run, order};
use crate::action::decide::Decision;
use crate::analyst::llm::Review;
use crate::base::{BriefId, EntryId, Error, Result, Time, WatchId};
use crate::context::Context;
use crate::domain::{
    AuditEvent, AuditRecord, Cause, DraftState, EntryKind, EntryState, Level, LlmFailure, notice,
};
use crate::store::Db;

pub(super) fn ask_for_approval(
    run: &Run,
    db: &Db,
    brief: BriefId,
    review: &Review,
    changes: usize,
) -> Result<()> {
    let Some(LlmFailure::OverCap { estimate, cap }) =
        review.failure.as_ref().filter(|_| changes > 0)
    else {
        return Ok(());
    };
    let entry = notice::overspend(run.watch.id, changes, *estimate, *cap);
    let is_urgent = db.brief(brief)?.1.level == Level::Major;
    db.set_overspend(brief, db.file_decision(&entry, run.cx.clock().now(), is_urgent)?)
}

/// Has the research done. `None` if the entry is about something else.
pub async fn approve(cx: &Context, id: EntryId) -> Result<Option<Decision>> {
    let decided = cx.store().write(|db| decide(db, cx.clock().now(), id, DraftState::Done, ""))?;
    let Some((watch, decision)) = decided else { return Ok(None) };
    if !decision.already_done {
        order::run_each(cx, vec![watch], Cause::User).await?;
    }
    Ok(Some(decision))
}

/// `None` if the entry is about something else.
pub fn reject(cx: &Context, id: EntryId, note: &str) -> Result<Option<Decision>> {
    let decided =
        cx.store().write(|db| decide(db, cx.clock().now(), id, DraftState::Rejected, note))?;
    Ok(decided.map(|(_, decision)| decision))
}

/// `None` if the entry is no such request. `wanted` is `Done` to approve, and else `Rejected`.
fn decide(
    db: &Db,
    now: Time,
    id: EntryId,
    wanted: DraftState,
    note: &str,
) -> Result<Option<(WatchId, Decision)>> {
    let entry = db.entry(id)?;
    let Some(watch) = entry.watch.as_deref().filter(|_| entry.kind == EntryKind::Overspend) else {
        return Ok(None);
    };
    let watch = db.watch_named(watch)?;
    let (state, event, what) = match wanted {
        DraftState::Done => (
            EntryState::Approved,
            AuditEvent::Approved,
            t!("The model researches it, within the daily budget."),
        ),
        _ => (EntryState::Rejected, AuditEvent::Rejected, t!("The brief stays as it was told.")),
    };
    if entry.state == EntryState::Pending {
        db.set_entry_state(id, state)?;
        if state == EntryState::Rejected {
            db.refuse_overspend(id)?;
        }
        let record =
            AuditRecord::of(now, event, Some(&watch), t!("the language model"), note.into());
        db.add_audit(&AuditRecord { entry: Some(id), payload: Some(entry.body), ..record })?;
    } else if entry.state != state {
        return Err(Error::conflict(t!("Entry {id} is {} already.", id, entry.state)));
    }
    let decision = Decision::new(
        id,
        wanted,
        t!("the language model").into(),
        entry.state == state,
        what.into(),
    );
    Ok(Some((watch.id, decision)))
}
