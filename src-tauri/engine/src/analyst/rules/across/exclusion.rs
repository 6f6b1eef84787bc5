//! The third question: can both statements be true?
//!
//! Words mark a new value, a denial, a cancellation, a postponement and a retraction well. What they
//! leave open is for a model.

use super::pair::Pair;
use super::scope::is_confined;
use super::{figures, replacement, reversal};
use crate::text::{Gloss, LEXICON, Word};

/// From those that a model judges well to those that it misses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    /// Two figures for one event, which may be two events.
    Event,
    Replacement,
    Figure,
    Denial,
    /// The new statement gives the old value as the former one.
    Revision,
    Ending,
    Postponement,
    Retraction,
}

/// From the weakest to the firmest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exclusion {
    /// The words do not say.
    Open,
    /// The words show that it is about another part, place or time.
    Compatible,
    Likely(Ground),
    Sure(Ground),
}

impl Exclusion {
    pub fn ground(self) -> Option<Ground> {
        match self {
            Self::Likely(ground) | Self::Sure(ground) => Some(ground),
            Self::Open | Self::Compatible => None,
        }
    }
}

/// The firmest that any clause of the new statement gives.
pub fn exclusion(pair: &Pair) -> Exclusion {
    let rules = [reversal::postponement, reversal::reversal, replacement::replacement];
    let by_clause = pair.new.clauses().flat_map(|clause| rules.map(|rule| rule(pair, &clause)));
    match by_clause.fold(figures::figures(pair), Exclusion::max) {
        Exclusion::Open if only_adds(pair) => Exclusion::Compatible,
        found => found,
    }
}

/// Whether the new statement says "too", or speaks of one more place or day.
fn only_adds(pair: &Pair) -> bool {
    let Pair { old, new } = pair;
    let is_elsewhere = !new.words.is_empty() && is_confined(pair, &new.clause(new.name.start));
    (new.has(Gloss::Additive) && !pair.announces(|it| it.gloss == Gloss::Ends))
        || (old.has(Gloss::Moment) && !pair.admits_an_error())
        || (is_elsewhere
            && (!pair.announces_a_change() || new.has_one_of(&LEXICON.positions.indefinite)))
}

/// Whether the old statement is one of a kind that can be many, such as "runs on macOS", and the new
/// one takes nothing away. A model finds a contradiction in "runs on Linux".
pub fn may_add_up(pair: &Pair) -> bool {
    use Gloss::*;
    let Pair { old, new } = pair;
    let takes_away = |it: &Word| {
        matches!(it.gloss, Negation | Opposite | Ends | Postpones | Retracts | Replaces)
    };
    let changes_a_figure =
        figures::differ(pair) && (pair.announces_a_change() || pair.crosses_languages());
    old.has_one_of(&LEXICON.positions.cumulative)
        && !old.words.iter().chain(&new.words).any(takes_away)
        && !changes_a_figure
}
