//! Conflicts are kept until the user settles them, or one of their claims ends.

use super::rulings::{Ruling, Rulings};
use crate::base::{ClaimId, ConflictId, Error, Result, Time, WatchId};
use crate::context::Context;
use crate::domain::{Brief, ClaimState, Conflict, StoredConflict, WatchClaim};
use crate::store::Db;

/// Keeps the conflicts of a brief, and takes out of it those that are not new.
pub fn keep_new_conflicts(db: &Db, watch: WatchId, now: Time, brief: &mut Brief) -> Result<()> {
    for finding in std::mem::take(&mut brief.conflicts) {
        if let Some(rival) = &finding.rival
            && note_conflict(db, watch, now, rival.claim, finding.cited.claim)?
        {
            brief.conflicts.push(finding);
        }
    }
    Ok(())
}

/// Keeps a conflict between two standing claims, and returns whether it is new.
///
/// It is not if the pair is known, or if the user has settled or reversed these two statements
/// before. If they kept one of the two then, it corrects the other now.
pub(super) fn note_conflict(
    db: &Db,
    watch: WatchId,
    now: Time,
    older: ClaimId,
    newer: ClaimId,
) -> Result<bool> {
    let claims = [older, newer];
    if older == newer || !both_hold(db, claims)? || db.conflict_between(claims)?.is_some() {
        return Ok(false);
    }
    let texts = [db.last_evidence(older)?.text, db.last_evidence(newer)?.text];
    let ruling = Rulings::load(db, watch)?.on([(older, &texts[0]), (newer, &texts[1])]);
    match ruling {
        None => db.add_conflict(watch, claims, now)?,
        Some(Ruling::Keep(kept)) => correct_the_other(db, claims, kept, now)?,
        Some(Ruling::BothStand | Ruling::Similar) => {}
    }
    Ok(ruling.is_none())
}

pub fn list(cx: &Context, watch: &str) -> Result<Vec<Conflict>> {
    cx.store().read(|db| {
        let open = db.open_conflicts(db.watch_named(watch)?.id)?;
        open.into_iter().map(|conflict| with_claims(db, conflict)).collect()
    })
}

/// Has the claim to `keep`, or else the newer one, correct the other.
pub fn confirm(cx: &Context, id: ConflictId, keep: Option<ClaimId>) -> Result<Conflict> {
    cx.store().write(|db| {
        let (conflict, now) = (open(db, id)?, cx.clock().now());
        let [older, newer] = conflict.claims;
        let kept = keep.unwrap_or(newer);
        if !conflict.claims.contains(&kept) {
            return Err(Error::invalid(t!(
                "Conflict {id} is between claims {older} and {newer}. Keep one of those.",
                id,
                older,
                newer
            )));
        }
        db.settle_conflict(id, Some(kept), now)?;
        correct_the_other(db, conflict.claims, kept, now)?;
        with_claims(db, conflict)
    })
}

pub fn dismiss(cx: &Context, id: ConflictId) -> Result<Conflict> {
    cx.store().write(|db| {
        let conflict = open(db, id)?;
        db.settle_conflict(id, None, cx.clock().now())?;
        with_claims(db, conflict)
    })
}

fn open(db: &Db, id: ConflictId) -> Result<StoredConflict> {
    let conflict = db.conflict(id)?;
    Err(Error::conflict(match (conflict.settled_at, conflict.kept) {
        (Some(_), Some(kept)) => {
            t!("Conflict {id} is settled already: you kept claim {kept}.", id, kept)
        }
        (Some(_), None) => t!("Conflict {id} is settled already: you said that both stand.", id),
        _ if both_hold(db, conflict.claims)? => return Ok(conflict),
        _ => t!("Conflict {id} is over: one of its claims no longer holds.", id),
    }))
}

pub(super) fn both_hold(db: &Db, [older, newer]: [ClaimId; 2]) -> Result<bool> {
    Ok(db.holds(older)? && db.holds(newer)?)
}

fn correct_the_other(
    db: &Db,
    [older, newer]: [ClaimId; 2],
    kept: ClaimId,
    now: Time,
) -> Result<()> {
    db.retire(if kept == older { newer } else { older }, ClaimState::Corrected, Some(kept), now)
}

fn with_claims(db: &Db, conflict: StoredConflict) -> Result<Conflict> {
    let StoredConflict { id, claims: [older, newer], since, .. } = conflict;
    let watch = db.watch_of(older)?.spec.name;
    let claim = |id| db.claim(id).map(|claim| WatchClaim { claim, watch: watch.clone() });
    Ok(Conflict { id, claims: [claim(older)?, claim(newer)?], since })
}
