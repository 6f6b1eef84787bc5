//! Corrections that do not come from the rules: the language model's, and the user's reversals.

use crate::base::{ClaimId, Error, Result, Time};
use crate::context::Context;
use crate::domain::{Brief, Claim, ClaimState, Finding, Judgements, Reason};
use crate::store::Db;

/// Retires the claims that `judgements` say the findings of `brief` overturn, where the ledger
/// allows that. Returns those corrections, which must then be told.
pub fn record_corrections(
    db: &Db,
    now: Time,
    brief: &mut Brief,
    judgements: &Judgements,
) -> Result<Vec<Finding>> {
    let mut corrections = Vec::new();
    for finding in brief.corrected.iter().chain(&brief.new) {
        if let Some(was) = judgements.get(&finding.id()).and_then(|it| it.overturns.as_ref())
            && finding.reason != Reason::Backfill
            && was.claim != finding.cited.claim
            && db.holds(finding.cited.claim)?
            && db
                .claim(was.claim)
                .is_ok_and(|it| it.state == ClaimState::Holds && it.restored_at.is_none())
        {
            db.retire(was.claim, ClaimState::Corrected, Some(finding.cited.claim), now)?;
            corrections.push(finding.correcting(was.clone()));
        }
    }
    let is_overturned =
        |claim| corrections.iter().flat_map(|it| &it.was).any(|it| it.claim == claim);
    brief.holds.retain(|it| !is_overturned(it.claim));
    Ok(corrections)
}

/// Reverses the correction that the claim `id` is either side of. Returns the claims that hold again.
pub fn restore(cx: &Context, id: ClaimId) -> Result<Vec<Claim>> {
    cx.store().write(|db| {
        let wronged = if db.claim(id)?.state == ClaimState::Corrected {
            vec![id]
        } else {
            db.predecessors(id)?
        };
        if wronged.is_empty() {
            return Err(Error::conflict(t!(
                "Claim {id} is not part of a correction, so there is none to reverse.",
                id
            )));
        }
        wronged
            .into_iter()
            .map(|id| db.restore(id, cx.clock().now()).and_then(|()| db.claim(id)))
            .collect()
    })
}
