//! The audit record of each step that a draft takes.

use crate::base::{Result, Time};
use crate::domain::{Actor, AuditEvent, AuditRecord, StoredDraft};
use crate::store::Db;
use crate::target;

pub fn record(
    db: &Db,
    at: Time,
    by: Actor,
    event: AuditEvent,
    draft: &StoredDraft,
    result: &str,
) -> Result<()> {
    let watch = draft.watch.map(|watch| db.watch(watch)).transpose()?;
    let destination = target::destination(&draft.target, &draft.payload)?;
    db.add_audit(&AuditRecord {
        about: draft.about,
        by,
        agency: Some(draft.agency),
        entry: draft.entry,
        payload: Some(target::wire(&draft.target, &draft.payload)?),
        ..AuditRecord::of(at, event, watch.as_ref(), &destination, result.into())
    })
}
