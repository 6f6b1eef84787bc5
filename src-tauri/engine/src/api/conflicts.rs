use super::{ClaimId, Conflict, ConflictId, Engine, Result};
use crate::ledger::conflicts;

impl Engine {
    /// The open ones, oldest first.
    pub fn conflicts(&self, watch: &str) -> Result<Vec<Conflict>> {
        conflicts::list(&self.cx, watch)
    }

    /// Says that the claim to `keep`, or else the newer one, is right and corrects the other.
    pub fn confirm_conflict(&self, id: ConflictId, keep: Option<ClaimId>) -> Result<Conflict> {
        let conflict = conflicts::confirm(&self.cx, id, keep)?;
        self.mend_answers(conflict.claims[0].claim.cited.claim, &[]).map(|()| conflict)
    }

    /// Says that both claims stand.
    pub fn dismiss_conflict(&self, id: ConflictId) -> Result<Conflict> {
        conflicts::dismiss(&self.cx, id)
    }
}
