use super::{ClaimId, Engine, Importance, MarkView, Result};
use crate::setup::marks;

impl Engine {
    /// Makes findings like the one about `claim` major or minor in its watch, from now on. For a
    /// claim that was told and later withdrawn, `withdrawn` says which of the two findings is meant.
    /// Without it, the later is.
    pub fn mark(
        &self,
        claim: ClaimId,
        withdrawn: Option<bool>,
        importance: Importance,
    ) -> Result<MarkView> {
        marks::mark(&self.cx, claim, withdrawn, importance)
    }

    /// Takes a mark back. Without `withdrawn`, that is each mark on the claim.
    pub fn clear_mark(&self, claim: ClaimId, withdrawn: Option<bool>) -> Result<()> {
        marks::clear(&self.cx, claim, withdrawn)
    }

    /// Oldest first.
    pub fn marks(&self, watch: &str) -> Result<Vec<MarkView>> {
        marks::list(&self.cx, watch)
    }
}
