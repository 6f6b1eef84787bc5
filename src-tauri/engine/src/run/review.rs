//! Takes a model's review into a brief and the ledger.

use crate::analyst::llm::Review;
use crate::base::{Result, Time};
use crate::domain::{AnalystKind, Brief, ClaimState, Finding, Judgement, Level, Reason};
use crate::store::Db;
use crate::triage;

/// A finding that the model finds irrelevant is minor, unless `may_silence` says otherwise. Returns
/// the corrections that only the model has found. Their claims are retired, so they must be told.
pub fn take_review(
    db: &Db,
    now: Time,
    brief: &mut Brief,
    review: &Review,
    may_silence: impl Fn(&Judgement) -> bool,
) -> Result<Vec<Finding>> {
    for list in [&mut brief.corrected, &mut brief.withdrawn, &mut brief.conflicts, &mut brief.new] {
        for finding in list.iter_mut().filter(|finding| finding.analyst != AnalystKind::Llm) {
            let Some(verdict) = review.verdicts.get(&finding.id()) else { continue };
            let floor = if may_silence(verdict) { Level::None } else { Level::Minor };
            finding.reason =
                triage::weigh(&finding.reason, verdict.level.max(floor), &verdict.reason);
            finding.level = finding.reason.level();
            (finding.analyst, finding.opinion) = (AnalystKind::Llm, verdict.opinion.clone());
        }
    }
    // The model has seen both sides of a possible conflict, and has named the claim or not.
    brief.conflicts.retain(|finding| finding.analyst != AnalystKind::Llm);

    let mut corrections = Vec::new();
    for finding in brief.corrected.iter().chain(&brief.new) {
        if let Some(was) = review.verdicts.get(&finding.id()).and_then(|it| it.overturns.as_ref())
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
