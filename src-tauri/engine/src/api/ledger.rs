use super::{Claim, ClaimHistory, ClaimId, Engine, LedgerQuery, NaiveDate, Passage, Result};
use crate::ledger::{query, reversal};

impl Engine {
    /// A watch's claims, oldest first.
    pub fn ledger(&self, watch: &str, query: &LedgerQuery) -> Result<Vec<Claim>> {
        query::ledger(&self.cx, watch, query)
    }

    /// The same a page at a time, for a ledger of any size.
    pub fn ledger_pages(
        &self,
        watch: &str,
        query: &LedgerQuery,
    ) -> Result<impl Iterator<Item = Result<Vec<Claim>>>> {
        query::pages(&self.cx, watch, query)
    }

    /// With `on`, as it was known at the end of that day.
    pub fn claim(&self, id: ClaimId, on: Option<NaiveDate>) -> Result<ClaimHistory> {
        query::claim(&self.cx, id, on)
    }

    /// `None` if the item no longer says it.
    pub fn passage(&self, claim: ClaimId, item: &str) -> Result<Option<Passage>> {
        query::passage(&self.cx, claim, item)
    }

    /// Says that a correction was wrong, naming either of its claims. Returns those that hold again.
    /// The correcting claim stays, since its item does say so.
    pub fn restore(&self, id: ClaimId) -> Result<Vec<Claim>> {
        let restored = reversal::restore(&self.cx, id)?;
        self.mend_answers(id, &restored).map(|()| restored)
    }

    /// Takes [`Self::restore`] back. Returns the claims that are corrected again.
    pub fn undo_restore(&self, id: ClaimId) -> Result<Vec<Claim>> {
        let corrected = reversal::undo(&self.cx, id)?;
        self.mend_answers(id, &[]).map(|()| corrected)
    }
}
