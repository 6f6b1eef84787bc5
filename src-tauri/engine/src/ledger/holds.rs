//! Picks the few standing claims that a reader of a correction would wonder about.
//!
//! A reversal that the analysts have missed lands on the claims that are most like the new text.
//! So likeness never earns a claim its place here, and it often costs it that.

use std::collections::HashSet;

use crate::base::{ClaimId, Result};
use crate::domain::{Brief, Cited, Evidence, Finding};
use crate::store::Db;
use crate::text::{Class, Gloss, Stake, Stance, Word, glossed};

const SHOWN: usize = 3;

/// How many corrections are looked around, and how many claims are fetched for each.
const CORRECTIONS: usize = 8;
const NEIGHBOURS: usize = 24;

/// With more findings than this, too much has moved to vouch for anything.
const FINDINGS_LIMIT: usize = 200;

/// What a run knows besides its brief.
pub struct Doubts<'a> {
    /// Claims after this one are the run's own.
    pub newest: ClaimId,
    pub doubted: &'a HashSet<ClaimId>,
    /// Whether a claim bears on the intent.
    pub is_wanted: &'a dyn Fn(&Cited) -> bool,
}

/// Claims that stand beside a corrected one, in a source that has just been seen, and on which
/// nothing in the run casts doubt. They share its heading, or else bear on the intent.
pub fn still_holding(db: &Db, brief: &Brief, doubts: &Doubts) -> Result<Vec<Cited>> {
    if brief.findings().count() > FINDINGS_LIMIT {
        return Ok(Vec::new());
    }
    let mut seen: HashSet<ClaimId> = brief.citations().map(|cited| cited.claim).collect();
    let mut found = Vec::new();
    let corrections = brief.corrected.iter().filter(|it| leaves_its_neighbours(it));
    for was in corrections.filter_map(|it| it.was.as_ref()).take(CORRECTIONS) {
        for evidence in db.standing_beside(was.claim, &was.context, NEIGHBOURS)? {
            let cited = evidence.cite();
            let (is_beside, is_wanted) = (cited.context == was.context, (doubts.is_wanted)(&cited));
            let is_sound = cited.claim <= doubts.newest && !doubts.doubted.contains(&cited.claim);
            if (is_beside || is_wanted)
                && is_sound
                && says_something(&evidence)
                && seen.insert(cited.claim)
            {
                found.push(((!is_wanted, !is_beside), evidence));
            }
        }
    }
    found.sort_by_key(|(order, _)| *order);

    let (suspect, mut holds) = (suspect_terms(brief), Vec::new());
    for (_, evidence) in found {
        let heading = glossed(&evidence.context);
        let is_suspect = |it: &Word| {
            suspect.contains(&it.term) && !heading.iter().any(|above| above.term == it.term)
        };
        if holds.len() < SHOWN
            && !telling(&evidence.text).any(|it| is_suspect(&it))
            && db.is_current(&evidence.item)?
        {
            holds.push(evidence.cite());
        }
    }
    Ok(holds)
}

/// When a thing is cancelled, put off or retracted, what stood beside it may have gone with it. And
/// an entry's teaser is reworded all day, which makes nobody wonder.
fn leaves_its_neighbours(correction: &Finding) -> bool {
    let undoes = |it: &Word| matches!(it.gloss, Gloss::Ends | Gloss::Postpones | Gloss::Retracts);
    let count = |cited: &Cited| glossed(&cited.statement).iter().filter(|it| undoes(it)).count();
    count(&correction.cited) <= correction.was.as_ref().map_or(0, count)
        && (correction.basis.stake == Stake::Value || correction.cited.link.is_none())
}

fn says_something(evidence: &Evidence) -> bool {
    let has_a_subject = !evidence.context.is_empty() || evidence.item.is_note();
    has_a_subject
        && !evidence.cite().is_technical()
        && Stance::of(&evidence.text) == Stance::Asserted
}

/// The words of all that is new and has overturned nothing, and the words that a correction took away
/// or brought.
fn suspect_terms(brief: &Brief) -> HashSet<String> {
    let terms = |cited: &Cited| {
        HashSet::<String>::from_iter(telling(&cited.statement).map(|it| it.token.term))
    };
    let mut suspect = HashSet::from_iter(brief.new.iter().flat_map(|it| terms(&it.cited)));
    for Finding { cited, was, .. } in &brief.corrected {
        suspect.extend(
            terms(cited)
                .symmetric_difference(&was.as_ref().map(terms).unwrap_or_default())
                .cloned(),
        );
    }
    suspect
}

fn telling(text: &str) -> impl Iterator<Item = Word> {
    glossed(text).into_iter().filter(|it| it.is_topical() || it.class == Class::Number)
}
