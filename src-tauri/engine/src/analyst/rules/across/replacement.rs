//! Whether a name or a word has given way to another, where there can be only one.

use std::ops::Range;

use super::exclusion::{Exclusion, Ground};
use super::figures;
use super::pair::{Pair, Side};
use crate::text::{Class, Gloss, LEXICON, tells_of_the_past};

pub fn replacement(pair: &Pair, clause: &Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    let gained = Vec::from_iter(clause.clone().filter(|&at| new.is_own(at)));
    let is_negative = new.turn(clause, &[Gloss::Negation, Gloss::Ends]).is_some();
    if gained.is_empty() || is_negative || old.main == old.words.len() || figures::differ(pair) {
        return Exclusion::Open;
    }
    let replaces = new.turn(clause, &[Gloss::Replaces]).is_some();
    let (common, lost) = (new.common(clause.clone()), lost(pair, clause, replaces));
    // "From Postgres to SQLite" has the old value too.
    if replaces && lost.iter().any(|&at| old.words[at].is_proper() && is_given_as_former(pair, at))
    {
        let is_about_it = old.own(old.all()) <= common;
        return if is_about_it {
            Exclusion::Sure(Ground::Revision)
        } else {
            Exclusion::Likely(Ground::Revision)
        };
    }
    if lost.is_empty() || common == 0.0 || pair.crosses_languages() {
        return Exclusion::Open;
    }

    let (positions, sure) = (&LEXICON.positions, Exclusion::Sure(Ground::Replacement));
    let has_a_name =
        |side: &Side, words: &[usize]| words.iter().any(|&at| side.words[at].is_proper());
    let swaps_names = has_a_name(old, &lost) && has_a_name(new, &gained);
    let is_in_its_place = is_in_its_place(pair, &lost, &gained);
    let adds_up = new.has(Gloss::Additive)
        || old.has_one_of(&positions.cumulative)
        || (swaps_names && clause.clone().any(|at| new.words[at].is_among(&positions.indefinite)));
    let is_updated = new.turn(&(clause.start..gained[0]), &[Gloss::Now, Gloss::Updates]).is_some();
    let is_a_value =
        new.is_after(gained[0], &positions.linking) || new.words[gained[0]].class == Class::Number;

    if replaces
        && (is_in_its_place || (swaps_names && old.weigh(lost.iter().copied()) <= common + 1.0))
    {
        sure
    } else if !is_in_its_place {
        Exclusion::Open
    } else if pair.admits_an_error() && (swaps_names || common >= 2.0) {
        sure
    } else if adds_up {
        Exclusion::Compatible
    } else if is_updated && swaps_names && !tells_of_the_past(&old.text) {
        sure
    } else if is_updated || (swaps_names && is_a_value) {
        Exclusion::Likely(Ground::Replacement)
    } else {
        Exclusion::Open
    }
}

/// The words of the old statement's main clause that `clause` no longer has as its value.
fn lost(pair: &Pair, clause: &Range<usize>, replaces: bool) -> Vec<usize> {
    let old = &pair.old;
    let is_elsewhere = |at: usize| {
        old.is_shared[at]
            && old.words[at].is_proper()
            && !clause.clone().any(|it| pair.twin(it) == Some(at))
    };
    let is_lost = |&at: &usize| {
        old.is_own(at) || is_elsewhere(at) || (replaces && is_given_as_former(pair, at))
    };
    old.clause(old.main).filter(|&at| old.tells(at)).filter(is_lost).collect()
}

fn is_given_as_former(pair: &Pair, old: usize) -> bool {
    pair.new.all().any(|at| pair.twin(at) == Some(old) && pair.new.is_former(at))
}

/// Whether each side is one run of words after the same word, and little else differs.
fn is_in_its_place(Pair { old, new }: &Pair, lost: &[usize], gained: &[usize]) -> bool {
    let is_one_run = |words: &[usize]| words.windows(2).all(|it| it[1] - it[0] == 1);
    let anchor = |side: &Side, at: usize| {
        let at = (0..at)
            .rev()
            .find(|&at| side.is_shared[at] && (side.tells(at) || side.name.contains(&at)))?;
        Some(side.words[at].term.clone())
    };
    is_one_run(lost)
        && is_one_run(gained)
        && anchor(old, lost[0]) == anchor(new, gained[0])
        && old.own(old.all()) <= old.weigh(lost.iter().copied()) + 1.0
}
