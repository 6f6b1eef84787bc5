//! What recording needs of a watch's claims, and the database's way of giving it.

use crate::base::{ClaimId, EvidenceId, ItemId, Result, SourceId, Time};
use crate::domain::{Cited, ClaimState, Evidence, PastValue, Watch, Worded};
use crate::store::Db;
use crate::text::{Scope, Statement};

/// Evidence with some gist: its id, its claim, its item and its scope.
pub type Alike = (EvidenceId, ClaimId, ItemId, Scope);

pub trait Claims {
    fn holds(&self, claim: ClaimId) -> Result<bool>;
    fn evidence(&self, id: EvidenceId) -> Result<Evidence>;
    /// The claim's newest evidence that is still there.
    fn evidence_for(&self, claim: ClaimId, limit: usize) -> Result<Vec<Evidence>>;
    /// The newest evidence with this gist that is still there, whether or not its claim holds.
    fn alike(&self, gist: i64, limit: usize) -> Result<Vec<Alike>>;
    fn source_of(&self, item: ItemId) -> Result<SourceId>;
    /// The claim in the words of its oldest evidence that is still there, or else of its last.
    fn cite(&self, claim: ClaimId) -> Result<Cited>;
    /// A corrected claim's successor and the claims that second it, oldest first.
    fn correctors(&self, claim: ClaimId) -> Result<Vec<ClaimId>>;
    /// The claims that have `claim` among their correctors, oldest first.
    fn corrected_by(&self, claim: ClaimId) -> Result<Vec<ClaimId>>;
    /// `claim` and the line of claims that it corrected, newest first.
    fn past_values(&self, claim: ClaimId, limit: usize) -> Result<Vec<PastValue>>;

    fn add_claim(&mut self) -> Result<ClaimId>;
    fn attach(&mut self, claim: ClaimId, new: &Worded) -> Result<()>;
    /// Follows a statement whose words stayed while its markup, wrapping, page or title did not.
    fn requote(&mut self, item: ItemId, statement: &Statement) -> Result<()>;
    /// The item no longer makes the statement with this key. Returns the claims that it supported.
    fn end_evidence(&mut self, item: ItemId, key: i64) -> Result<Vec<ClaimId>>;
    /// Ends a claim as corrected by `successor` or, without one, as withdrawn.
    fn retire(&mut self, claim: ClaimId, successor: Option<ClaimId>) -> Result<()>;
    /// Notes that `seconder` overturns the corrected `claim` as well.
    fn second(&mut self, claim: ClaimId, seconder: ClaimId) -> Result<()>;
    /// Makes a corrected claim hold again.
    fn restore(&mut self, claim: ClaimId) -> Result<()>;
    /// Called once, after all else.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Reads and writes the database.
pub struct Direct<'a> {
    pub db: &'a Db<'a>,
    pub watch: &'a Watch,
    pub now: Time,
    ended: Vec<EvidenceId>,
}

impl<'a> Direct<'a> {
    pub fn new(db: &'a Db<'a>, watch: &'a Watch, now: Time) -> Self {
        Self { db, watch, now, ended: Vec::new() }
    }
}

impl Claims for Direct<'_> {
    fn holds(&self, claim: ClaimId) -> Result<bool> {
        self.db.holds(claim)
    }

    fn evidence(&self, id: EvidenceId) -> Result<Evidence> {
        self.db.evidence(id)
    }

    fn evidence_for(&self, claim: ClaimId, limit: usize) -> Result<Vec<Evidence>> {
        self.db.evidence_for(claim, limit)
    }

    fn alike(&self, gist: i64, limit: usize) -> Result<Vec<Alike>> {
        self.db.alike(self.watch.id, gist, limit)
    }

    fn source_of(&self, item: ItemId) -> Result<SourceId> {
        self.db.source_of(item)
    }

    fn cite(&self, claim: ClaimId) -> Result<Cited> {
        Ok(self.db.claim(claim)?.cited)
    }

    fn correctors(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        self.db.correctors(claim)
    }

    fn corrected_by(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        self.db.corrected_by(claim)
    }

    fn past_values(&self, claim: ClaimId, limit: usize) -> Result<Vec<PastValue>> {
        self.db.past_values(claim, limit)
    }

    fn add_claim(&mut self) -> Result<ClaimId> {
        self.db.add_claim(self.watch, self.now)
    }

    fn attach(&mut self, claim: ClaimId, new: &Worded) -> Result<()> {
        self.db.add_evidence(self.watch.id, claim, new, self.now)
    }

    fn requote(&mut self, item: ItemId, statement: &Statement) -> Result<()> {
        self.db.requote(item, statement)
    }

    fn end_evidence(&mut self, item: ItemId, key: i64) -> Result<Vec<ClaimId>> {
        let (evidence, claims): (Vec<_>, _) =
            self.db.end_evidence(item, key, self.now)?.into_iter().unzip();
        self.ended.extend(evidence);
        Ok(claims)
    }

    fn retire(&mut self, claim: ClaimId, successor: Option<ClaimId>) -> Result<()> {
        let state = successor.map_or(ClaimState::Withdrawn, |_| ClaimState::Corrected);
        self.db.retire(claim, state, successor, self.now)
    }

    fn second(&mut self, claim: ClaimId, seconder: ClaimId) -> Result<()> {
        self.db.second(claim, seconder)
    }

    fn restore(&mut self, claim: ClaimId) -> Result<()> {
        self.db.restore(claim, false, self.now)
    }

    fn finish(&mut self) -> Result<()> {
        self.db.index_as_past(self.watch.id, std::mem::take(&mut self.ended))
    }
}
