//! The user says that a correction is wrong, or takes that back.

use std::collections::{BTreeSet, HashSet};

use super::succession::{is_overturned, standing_corrector};
use crate::base::{ClaimId, Error, Result};
use crate::context::Context;
use crate::domain::{Claim, ClaimState};
use crate::store::Db;

/// Reverses the correction that the claim `id` is either side of. Returns the claims that hold again.
///
/// If no item makes such a claim any more, the user has taken its correction for a rewording. It
/// then rests on the words that stand in its place, and ends with those.
pub fn restore(cx: &Context, id: ClaimId) -> Result<Vec<Claim>> {
    cx.store().write(|db| {
        let (mut restorable, now) = (Vec::new(), cx.clock().now());
        for claim in wronged(db, id)? {
            if db.is_made(claim)? {
                restorable.push((claim, None));
            } else if let Some(heir) = standing_corrector(db, claim)? {
                restorable.push((claim, Some(heir)));
            }
        }
        if restorable.is_empty() {
            return Err(Error::conflict(t!(
                "No item makes the corrected claim any more, nor its correction."
            )));
        }
        let restore = |(claim, heir): (ClaimId, Option<ClaimId>)| {
            db.restore(claim, true, now)?;
            heir.map_or(Ok(()), |heir| db.rest_on(claim, heir))?;
            db.claim(claim)
        };
        restorable.into_iter().map(restore).collect()
    })
}

/// Takes back the reversal that the claim `id` is either side of. Returns the claims that are
/// corrected again.
pub fn undo(cx: &Context, id: ClaimId) -> Result<Vec<Claim>> {
    cx.store().write(|db| {
        db.claim(id)?;
        let (reversed, now) = (db.last_reversal(id)?, cx.clock().now());
        if reversed.is_empty() {
            return Err(Error::conflict(t!(
                "Claim {id} is not part of a reversed correction, so there is nothing to undo.",
                id
            )));
        }
        let correct_again = |reversal: &_| {
            db.set_undone(reversal, now)?;
            db.retire(reversal.claim, ClaimState::Corrected, reversal.corrected_by, now)?;
            // The error leaves the transaction, and so undoes the writes.
            if !is_overturned(db, reversal.claim)? {
                return Err(Error::conflict(t!(
                    "What corrected claim {} no longer holds, so the claim stays.",
                    reversal.claim
                )));
            }
            db.claim(reversal.claim)
        };
        reversed.iter().map(correct_again).collect()
    })
}

/// The claims that `id` corrected or, if it is corrected itself, it. Each comes with its copies.
fn wronged(db: &Db, id: ClaimId) -> Result<BTreeSet<ClaimId>> {
    let is_corrected = db.claim(id)?.state == ClaimState::Corrected;
    let mut open = if is_corrected { vec![id] } else { db.corrected_by(id)? };
    if open.is_empty() {
        return Err(Error::conflict(t!(
            "Claim {id} is not part of a correction, so there is none to reverse.",
            id
        )));
    }
    let (mut wronged, mut searched) = (BTreeSet::from_iter(open.clone()), HashSet::new());
    while let Some(claim) = open.pop() {
        // Copies are what the same claims corrected at the same moment.
        let until = db.claim(claim)?.until;
        for corrector in db.correctors(claim)? {
            if !searched.insert((corrector, until)) {
                continue;
            }
            for copy in db.corrected_by(corrector)? {
                if db.claim(copy)?.until == until && wronged.insert(copy) {
                    open.push(copy);
                }
            }
        }
    }
    Ok(wronged)
}
