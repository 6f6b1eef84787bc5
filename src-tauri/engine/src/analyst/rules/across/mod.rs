//! Finds the standing claims that a new statement repeats, overturns or conflicts with.
//!
//! Three questions are kept apart. Is it the same [`subject`] and [`scope`]? Is the new statement
//! asserted (its [`Stance`](crate::text::Stance))? Does it exclude the old one ([`exclusion`])? Only
//! a yes to all three retires a claim. A model may help with the last, and with no other.

mod choice;
mod copies;
mod exclusion;
mod figures;
mod judge;
mod name;
mod pair;
mod reader;
mod replacement;
mod reversal;
mod said;
mod scope;
mod series;
mod story;
mod subject;
mod surroundings;
mod survey;

use std::collections::HashSet;

pub use self::choice::{choose, doubted};
pub use self::exclusion::{Exclusion, Ground};
pub use self::judge::Bearing;
use self::reader::{Arrival, Reader};
pub use self::surroundings::Items;
pub use self::survey::survey;
use crate::base::{Result, WatchId};
use crate::domain::{ChangeKind, Edit, Evidence, Observation, Relation};
use crate::text::{Stake, Verdict};

/// A standing claim that a new statement may bear on.
pub struct Candidate {
    pub evidence: Evidence,
    pub relation: Option<Relation>,
    /// `None` if the new statement is the same, word for word.
    pub bearing: Option<Bearing>,
    /// The claims of the same entry that say it again, and fall with it.
    pub copies: Vec<Evidence>,
}

impl Candidate {
    pub fn overturns(&self) -> bool {
        matches!(self.relation, Some(Relation::Overturns(_)))
    }
}

/// For each observation, the claims that are related to its new statement or might be. An edit that
/// turns out to take its statement back gets the weight of that.
pub fn candidates(
    watch: WatchId,
    items: Items,
    observations: &mut [Observation],
    step: impl Fn(usize) -> Result<()>,
) -> Result<Vec<Vec<Candidate>>> {
    // A statement that is itself being revised has its successor already.
    let mut revised = HashSet::new();
    for observation in observations.iter() {
        if let Edit::Revised { old, verdict: Verdict::Overturns(_), .. } = &observation.edit {
            revised.insert((observation.from.id, old.key()));
        }
    }
    let mut reader = Reader::new(watch, items);
    let search = |(done, Observation { edit, to, kind, .. }): (usize, &mut Observation)| {
        let is_fit = |known: &Evidence| !revised.contains(&(known.item.id, known.key));
        match edit {
            // What is old overturns nothing that is newer.
            _ if *kind == ChangeKind::Backfill => Ok(Vec::new()),
            Edit::Added(new) => {
                step(done)?;
                // Another item's edit may be the same news, which is then told once.
                reader.added(&Arrival::of(to, new), |known| known.item.id != to.id || is_fit(known))
            }
            Edit::Revised { old, new, verdict, .. } if *verdict != Verdict::Same => {
                step(done)?;
                let arrival = Arrival::of(to, new);
                if let Some(found) = reader.taken_back(old, &arrival, is_fit)? {
                    *verdict = Verdict::Overturns(Stake::Value);
                    Ok(found)
                } else if *verdict == Verdict::Overturns(Stake::Value) {
                    reader.edited(&arrival, is_fit)
                } else {
                    Ok(Vec::new())
                }
            }
            _ => Ok(Vec::new()),
        }
    };
    observations.iter_mut().enumerate().map(search).collect()
}
