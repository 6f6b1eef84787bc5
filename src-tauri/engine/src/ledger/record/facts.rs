//! Which of a run's findings tell of the same correction.
//!
//! Claims that one statement overturns are copies of one fact, and statements that overturn one
//! claim are copies of one correction.

use std::collections::{BTreeSet, HashMap};

use crate::base::ClaimId;
use crate::domain::{Brief, Cited};
use crate::text::{Class, tokens};

#[derive(Default)]
pub struct Facts {
    /// The claims that this run has corrected, each with the claim and the statement that did it.
    fallen: HashMap<ClaimId, (ClaimId, String)>,
    /// The correcting claims that have to do with other places, as a tree for each fact. A root is
    /// its own parent.
    parents: HashMap<ClaimId, ClaimId>,
}

impl Facts {
    pub fn fall(&mut self, claim: ClaimId, by: &Cited) {
        self.fallen.insert(claim, (by.claim, by.statement.clone()));
    }

    pub fn has_fallen(&self, claim: ClaimId) -> bool {
        self.fallen.contains_key(&claim)
    }

    /// All the findings of `claim` are about one fact.
    pub fn gather(&mut self, claim: ClaimId) {
        self.parents.entry(claim).or_insert(claim);
    }

    /// Joins `new` to the correction of `claim`, if this run has made one and `new` has no other
    /// figures than that. Returns whether it did.
    pub fn second(&mut self, claim: ClaimId, new: &Cited) -> bool {
        let Some(&(first, ref statement)) = self.fallen.get(&claim) else { return false };
        let (ours, theirs) = (figures(&new.statement), figures(statement));
        let agrees = ours.is_subset(&theirs) || theirs.is_subset(&ours);
        if agrees {
            let [one, other] = [first, new.claim].map(|it| self.root(it).unwrap_or(it));
            self.parents.extend([one, other].map(|root| (root, one.min(other))));
        }
        agrees
    }

    /// Gives the findings of each fact the same label.
    pub fn label(&mut self, brief: &mut Brief) {
        for finding in brief.corrected.iter_mut().chain(&mut brief.new) {
            finding.fact = self.root(finding.cited.claim);
        }
    }

    fn root(&mut self, mut claim: ClaimId) -> Option<ClaimId> {
        loop {
            let parent = *self.parents.get(&claim)?;
            if parent == claim {
                return Some(claim);
            }
            // Each visit halves the path.
            let above = self.parents[&parent];
            self.parents.insert(claim, above);
            claim = above;
        }
    }
}

fn figures(statement: &str) -> BTreeSet<String> {
    let tokens = tokens(statement).into_iter();
    tokens.filter(|it| matches!(it.class, Class::Number | Class::Month)).map(|it| it.term).collect()
}
