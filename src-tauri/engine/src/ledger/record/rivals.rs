//! What a new statement does to the claims of other places, as far as the user has left that open.

use super::{Claims, Recorder};
use crate::base::{ClaimId, Result};
use crate::domain::{Cited, Evidence, Finding, Observation, Relation, Rival};
use crate::ledger::rulings::Ruling;
use crate::text::Stake;

impl<C: Claims> Recorder<'_, C> {
    /// Retires each rival that `finding` overturns, and raises a conflict with each that it only
    /// disagrees with. Returns whether it has been told as a correction.
    pub(super) fn meet_rivals(&mut self, seen: &Observation, finding: &Finding) -> Result<bool> {
        let (new, mut is_told) = (&finding.cited, false);
        for Rival { evidence, relation } in &seen.rivals {
            let rival = evidence.claim;
            if rival == new.claim {
                continue;
            }
            let holds = self.claims.holds(rival)?;
            let stake = match (*relation, self.ruling(evidence, new)) {
                (Relation::Repeats, _) | (_, Some(Ruling::BothStand)) => continue,
                (Relation::Overturns(stake), _) => stake,
                (Relation::Conflicts, Some(Ruling::Keep(kept))) if kept == new.claim => {
                    Stake::Value
                }
                (Relation::Conflicts, None) if holds => {
                    let rival = Some(evidence.cite());
                    self.brief.conflicts.push(Finding { rival, ..finding.clone() });
                    continue;
                }
                (Relation::Conflicts, _) => continue,
            };
            if holds {
                self.overturn(&[rival], evidence.cite(), finding.clone(), stake)?;
                self.facts.gather(new.claim);
                is_told = true;
            } else {
                self.second(rival, new)?;
            }
        }
        Ok(is_told)
    }

    /// If this run has already corrected `claim` to what `new` says, makes `new` a part of that
    /// correction. Returns whether it did.
    pub(super) fn second(&mut self, claim: ClaimId, new: &Cited) -> Result<bool> {
        let agrees = self.facts.second(claim, new);
        if agrees {
            self.claims.second(claim, new.claim)?;
        }
        Ok(agrees)
    }

    /// The standing rival that the user kept when `new` last conflicted with it.
    pub(super) fn kept_against(&self, seen: &Observation, new: &Cited) -> Result<Option<ClaimId>> {
        for Rival { evidence, relation } in &seen.rivals {
            if *relation == Relation::Conflicts
                && evidence.claim != new.claim
                && self.ruling(evidence, new) == Some(Ruling::Keep(evidence.claim))
                && self.claims.holds(evidence.claim)?
            {
                return Ok(Some(evidence.claim));
            }
        }
        Ok(None)
    }

    fn ruling(&self, rival: &Evidence, new: &Cited) -> Option<Ruling> {
        self.rulings.on([(rival.claim, &rival.text), (new.claim, &new.statement)])
    }
}
