//! Corrections that only the language model has found.

use super::rulings::{Ruling, Rulings};
use crate::base::{Result, Time};
use crate::domain::{Brief, Cited, ClaimState, Finding, Judgements, Reason};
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
            && may_be_corrected(db, was, &finding.cited)?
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

/// No model overrules the user.
fn may_be_corrected(db: &Db, was: &Cited, by: &Cited) -> Result<bool> {
    if !db
        .claim(was.claim)
        .is_ok_and(|it| it.state == ClaimState::Holds && it.restored_at.is_none())
    {
        return Ok(false);
    }
    let rulings = Rulings::load(db, db.watch_of(was.claim)?.id)?;
    Ok(rulings.on([was, by].map(|it| (it.claim, it.statement.as_str()))) != Some(Ruling::BothStand))
}
