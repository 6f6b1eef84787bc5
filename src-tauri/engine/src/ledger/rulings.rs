//! The user's word on pairs of claims: settled conflicts and reversed corrections.
//!
//! It is given on two statements, and so outlasts their claims. A note that is deleted and put back,
//! or rewritten, makes a new claim of the same statement.

use crate::base::{ClaimId, Result, WatchId};
use crate::domain::Likeness;
use crate::store::Db;

/// How many of a claim's wordings it is recognised by.
const WORDINGS: usize = 16;

/// What the user has said of two statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    BothStand,
    /// This one is right, and corrects the other.
    Keep(ClaimId),
    /// They have settled nearly these words. That is no reason to ask again, nor to retire a claim.
    Similar,
}

/// A claim, with its words in some item.
pub type Said<'a> = (ClaimId, &'a str);

pub struct Rulings(Vec<Precedent>);

struct Precedent {
    sides: [Side; 2],
    kept: Option<ClaimId>,
}

struct Side {
    claim: ClaimId,
    holds: bool,
    wordings: Vec<Likeness>,
}

/// How a statement compares with one that it is like.
struct Match {
    in_the_same_words: bool,
    /// It is that claim or has taken its place, and does not just say the same of something else.
    is_the_same_claim: bool,
}

impl Rulings {
    pub fn load(db: &Db, watch: WatchId) -> Result<Self> {
        // Reversals come first, since one of a confirmation overrules it.
        let reversed = db.reversals(watch)?.into_iter().map(|claims| (claims, None));
        let settled = db.settled_conflicts(watch)?.into_iter().map(|it| (it.claims, it.kept));
        let side = |claim| -> Result<Side> {
            let wordings =
                db.wordings(claim, WORDINGS)?.iter().map(|it| Likeness::of(it)).collect();
            Ok(Side { claim, holds: db.holds(claim)?, wordings })
        };
        let precedent = |([first, second], kept): ([ClaimId; 2], _)| {
            Ok(Precedent { sides: [side(first)?, side(second)?], kept })
        };
        reversed.chain(settled).map(precedent).collect::<Result<_>>().map(Self)
    }

    /// The order of the two does not matter.
    pub fn on(&self, pair: [Said; 2]) -> Option<Ruling> {
        if self.0.is_empty() {
            return None;
        }
        let [first, second] = pair.map(|(claim, text)| (claim, Likeness::of(text)));
        let rulings = self
            .0
            .iter()
            .flat_map(|it| [[&first, &second], [&second, &first]].map(|pair| it.on(pair)));
        rulings.flatten().min_by_key(|ruling| *ruling == Ruling::Similar)
    }
}

impl Precedent {
    fn on(&self, pair: [&(ClaimId, Likeness); 2]) -> Option<Ruling> {
        let newest = self.sides[0].claim.max(self.sides[1].claim);
        let [first, second] = [0, 1].map(|at| self.sides[at].compare(pair[at], newest));
        let matches = [first?, second?];
        if !matches.iter().any(|it| it.is_the_same_claim) {
            return None;
        }
        let is_exact = matches.iter().all(|it| it.in_the_same_words);
        Some(match self.sides.iter().position(|side| Some(side.claim) == self.kept) {
            None if is_exact => Ruling::BothStand,
            Some(kept) if is_exact && matches[1 - kept].is_the_same_claim => {
                Ruling::Keep(pair[kept].0)
            }
            _ => Ruling::Similar,
        })
    }
}

impl Side {
    /// Only a claim after `newest`, the later one of the precedent, can have taken this one's place.
    fn compare(&self, (claim, said): &(ClaimId, Likeness), newest: ClaimId) -> Option<Match> {
        let is_itself = *claim == self.claim;
        (is_itself || self.wordings.iter().any(|it| it.resembles(said))).then(|| Match {
            in_the_same_words: is_itself || self.wordings.iter().any(|it| it.is_same(said)),
            is_the_same_claim: is_itself || (!self.holds && *claim > newest),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRICE: &str = "The terminal costs $1,200 a month.";
    const RUMOUR: &str = "The terminal reportedly costs $2,000 a month.";

    /// On claims 3 and 4, of which only the first still holds.
    fn ruling(kept: Option<i64>, pair: [(i64, &str); 2]) -> Option<Ruling> {
        let side = |claim, text, holds| Side {
            claim: ClaimId(claim),
            holds,
            wordings: vec![Likeness::of(text)],
        };
        let sides = [side(3, PRICE, true), side(4, RUMOUR, false)];
        Rulings(vec![Precedent { sides, kept: kept.map(ClaimId) }])
            .on(pair.map(|(claim, text)| (ClaimId(claim), text)))
    }

    #[test]
    fn a_statement_that_comes_back_gets_the_same_ruling() {
        assert_eq!(ruling(None, [(9, RUMOUR), (3, PRICE)]), Some(Ruling::BothStand));
        assert_eq!(ruling(Some(3), [(3, PRICE), (9, RUMOUR)]), Some(Ruling::Keep(ClaimId(3))));
        assert_eq!(ruling(Some(4), [(3, PRICE), (9, RUMOUR)]), Some(Ruling::Keep(ClaimId(9))));
    }

    #[test]
    fn other_words_retire_nothing_and_another_value_is_another_question() {
        let reworded = "Traders say that the terminal costs $2,000 a month.";
        assert_eq!(ruling(Some(3), [(3, PRICE), (9, reworded)]), Some(Ruling::Similar));
        assert_eq!(ruling(None, [(3, PRICE), (9, &RUMOUR.replace('2', "3"))]), None);
    }

    #[test]
    fn the_same_words_about_something_else_are_not_ruled_on() {
        assert_eq!(ruling(Some(4), [(1, PRICE), (2, RUMOUR)]), None);
        assert_eq!(ruling(Some(4), [(1, PRICE), (9, RUMOUR)]), Some(Ruling::Similar));
    }
}
