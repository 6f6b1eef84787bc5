//! Which claim a statement belongs to, when it comes and when it goes.

use super::{Claims, Recorder};
use crate::base::{ClaimId, Result};
use crate::domain::{Filing, ItemRef, Whereabouts, Worded};
use crate::text::{Statement, tokens, words};

/// How many of the places that make a claim are looked at. Thousands of notes may share a line.
pub(super) const WITNESSES: usize = 8;
/// How many statements with one gist are looked at, for the same reason.
const ALIKE_LIMIT: usize = 16;

impl<C: Claims> Recorder<'_, C> {
    /// Makes `new` evidence for the claim that it repeats, or else for a fresh one, and says which.
    pub(super) fn admit(&mut self, new: &Worded) -> Result<(ClaimId, bool)> {
        let repeated = self.repeated(new)?;
        Ok((self.support(repeated, new)?, repeated.is_none()))
    }

    pub(super) fn support(&mut self, claim: Option<ClaimId>, new: &Worded) -> Result<ClaimId> {
        let claim = claim.map_or_else(|| self.claims.add_claim(), Ok)?;
        self.claims.attach(claim, new)?;
        Ok(claim)
    }

    /// The standing claim that other items make in the same words about the same subject.
    pub(super) fn repeated(&self, new: &Worded) -> Result<Option<ClaimId>> {
        let Filing { gist, subject, scope: own, context, .. } = &*new.filing;
        let alike = self.claims.alike(*gist, ALIKE_LIMIT)?;
        let mut unfit = Vec::with_capacity(alike.len());
        for &(_, claim, item, ref scope) in &alike {
            if item == new.item.id
                || !scope.may_share_claims(own, subject.as_deref())
                || new.item.is_headline_of(self.claims.source_of(item)?, context)
            {
                unfit.push(claim);
            }
        }
        let here = new.whereabouts();
        for (evidence, claim, ..) in alike {
            if unfit.contains(&claim) {
                continue;
            }
            unfit.push(claim);
            if self.claims.holds(claim)? {
                let known = self.claims.evidence(evidence)?;
                if here.shares_claims_with(&known.whereabouts(), subject.as_deref()) {
                    return Ok(Some(claim));
                }
            }
        }
        Ok(None)
    }

    /// Ends an item's support for the claims that `old` carried, and returns those that are the
    /// item's to end. One that also stands in a place for which the item does not speak stays as it
    /// is. The item then gets a claim of its own here, as a heading does, which carries none.
    pub(super) fn release_or_make(
        &mut self,
        item: &ItemRef,
        old: &Statement,
    ) -> Result<Vec<ClaimId>> {
        let mut claims = Vec::new();
        for claim in self.claims.end_evidence(item.id, old.key())? {
            if !self.claims.holds(claim)? || self.speaks_for_all(item, old, claim)? {
                claims.push(claim);
            }
        }
        if !claims.is_empty() {
            return Ok(claims);
        }
        self.support(None, &Worded::new(item, old))?;
        self.claims.end_evidence(item.id, old.key())
    }

    fn speaks_for_all(&self, item: &ItemRef, old: &Statement, claim: ClaimId) -> Result<bool> {
        let mut others = self.claims.evidence_for(claim, WITNESSES)?;
        others.retain(|other| other.item.id != item.id);
        if others.is_empty() {
            return Ok(true);
        }
        let (here, said) = (Whereabouts::new(item, &old.context()), words(&tokens(&old.text)));
        Ok(others.iter().all(|other| here.speaks_for(&other.whereabouts(), &said)))
    }
}
