//! Whether a new statement puts another value in the place of an old one's: a figure, or a name.

use std::ops::Range;

use super::exclusion::{Exclusion, Ground};
use super::pair::{Pair, Side};
use super::scope::{are_readings, is_confined};
use crate::text::{Class, Figure, Gloss, LEXICON, Word, tells_of_the_past};

/// How many small words may stand between a value and the word that marks it.
const REACH: usize = 3;

pub fn figures(pair: &Pair) -> Exclusion {
    let found = Vec::from_iter(disagreements(pair));
    let is_dated = |is_date| found.iter().any(|(old, _)| old.date.is_some() == is_date);
    // "In 2030 it costs $20" and "In 2031 it costs $35" are two facts.
    if is_dated(true) && is_dated(false) && !pair.admits_an_error() {
        return Exclusion::Compatible;
    }
    found.into_iter().map(|(old, new)| weigh(pair, old, new)).max().unwrap_or(Exclusion::Open)
}

pub fn has_other_figure(pair: &Pair) -> bool {
    disagreements(pair).next().is_some()
}

pub fn has_other_figure_in(pair: &Pair, span: &Range<usize>) -> bool {
    disagreements(pair).any(|(_, new)| span.contains(&new.span.start))
}

/// Whether the new statement still gives `figure` as the value.
pub fn is_kept(new: &Side, figure: &Figure) -> bool {
    let is_exact = |it: &Figure| {
        !new.figures.iter().any(|other| other.is_like(it) && !other.agrees_with(figure))
            || !new.words.iter().any(Word::is_a_turn)
    };
    new.figures
        .iter()
        .any(|it| it.agrees_with(figure) && !is_former(new, it.span.start) && is_exact(it))
}

/// Each old figure that the new statement does not keep, with each new one of its kind.
fn disagreements<'a>(
    Pair { old, new }: &'a Pair,
) -> impl Iterator<Item = (&'a Figure, &'a Figure)> {
    let lost = old
        .figures
        .iter()
        .filter(|it| !is_former(old, it.span.start) || old.figures.len() == 1)
        .filter(|it| !is_kept(new, it));
    lost.flat_map(move |lost| {
        let is_gained = |it: &&Figure| !old.figures.iter().any(|old| old.agrees_with(it));
        new.figures.iter().filter(is_gained).filter(|it| it.is_like(lost)).map(move |it| (lost, it))
    })
}

fn weigh(pair: &Pair, was: &Figure, now: &Figure) -> Exclusion {
    let Pair { old, new } = pair;
    let (theirs, clause) = (old.clause(was.span.start), new.clause(now.span.start));
    let first_shared =
        clause.clone().find(|&at| new.name.contains(&at) || (new.tells(at) && new.is_shared[at]));
    let from_its_subject = first_shared.unwrap_or(clause.start)..clause.end;
    let (common, own, missing) =
        (old.common(old.all()), new.own(from_its_subject), old.own(theirs));
    let (corrects, announces) = (pair.admits_an_error(), pair.announces_a_change());
    // "It was given as 48. It should read 84."
    let misprinted =
        new.before.first().filter(|_| corrects && new.leans()).map(|it| Figure::all_in(it));
    let names_the_old_one =
        new.figures.iter().chain(misprinted.iter().flatten()).any(|it| it.agrees_with(was));
    let has_a_period = now.date.is_none()
        && new.figures.iter().any(|it| {
            it.date.is_some()
                && !old.figures.iter().any(|old| old.agrees_with(it))
                && marked(new, it.span.start)
                    .any(|word| word.is_among(&LEXICON.positions.confining))
        });
    let is_inexact = |side: &Side, it: &Figure| {
        side.clause(it.span.start)
            .any(|at| side.words[at].gloss == Gloss::Bound && !side.is_shared[at])
    };
    let is_a_difference =
        marked(new, now.span.start).any(|it| it.is_among(&LEXICON.positions.difference));
    let is_alike = (missing == 0.0
        && own == 0.0
        && (common >= old.own(old.all())
            && (common > 0.0 || !old.name.is_empty() || !old.is_sentence)))
        || (announces
            && (common > 0.0 || missing == 0.0)
            && own <= common.max(1.0)
            && missing <= common
            && (now.has_a_unit() || own == 0.0 || corrects));
    match () {
        _ if are_readings(pair) || is_confined(pair, &clause) || (has_a_period && !announces) => {
            Exclusion::Compatible
        }
        _ if is_denied(new, now) => Exclusion::Open,
        _ if names_the_old_one && (announces || common > 0.0) => Exclusion::Sure(Ground::Revision),
        _ if pair.crosses_languages() => Exclusion::Open,
        _ if !is_alike && !announces && missing == 0.0 => Exclusion::Compatible,
        _ if !is_alike => Exclusion::Open,
        _ if is_inexact(old, was) || is_inexact(new, now) => {
            if announces {
                Exclusion::Likely(Ground::Figure)
            } else {
                Exclusion::Compatible
            }
        }
        // An event is not overturned by a later one.
        _ if tells_of_the_past(&old.text) && !corrects && !(announces && was.date.is_some()) => {
            match old.name.is_empty() {
                true => Exclusion::Compatible,
                false => Exclusion::Likely(Ground::Event),
            }
        }
        _ if is_a_difference && now.date.is_none() => Exclusion::Likely(Ground::Figure),
        _ => Exclusion::Sure(Ground::Figure),
    }
}

/// A name or a word has given way to another, where there can be only one.
pub fn replacement(pair: &Pair) -> Exclusion {
    let Pair { old, new } = pair;
    if old.main == old.words.len() || has_other_figure(pair) {
        return Exclusion::Open;
    }
    let clauses = new.clauses().map(|clause| replacement_in(pair, clause));
    clauses.max().unwrap_or(Exclusion::Open)
}

fn replacement_in(pair: &Pair, clause: Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    let has = |gloss| clause.clone().any(|at| new.words[at].gloss == gloss && !new.is_shared[at]);
    if has(Gloss::Negation) || has(Gloss::Ends) || new.own(clause.clone()) == 0.0 {
        return Exclusion::Open;
    }
    let replaces = has(Gloss::Replaces);
    // "From Postgres to SQLite" has the old value too.
    let twins = |at: usize| clause.clone().filter(move |&it| pair.twin(it) == Some(at));
    let is_named_as_former =
        |at: usize| replaces && new.all().any(|it| pair.twin(it) == Some(at) && is_former(new, it));
    let is_displaced = |at: usize| {
        old.tells(at)
            && (old.is_own(at)
                || is_named_as_former(at)
                || (old.is_shared[at] && old.words[at].is_proper() && twins(at).next().is_none()))
    };
    let lost = Vec::from_iter(old.clause(old.main).filter(|&at| is_displaced(at)));
    let names_the_old_one =
        lost.iter().any(|&at| is_named_as_former(at) && old.words[at].is_proper());
    let gained = Vec::from_iter(clause.clone().filter(|&at| new.is_own(at)));
    let common = new.common(clause.clone());
    let are_names =
        |side: &Side, words: &[usize]| words.iter().any(|&at| side.words[at].is_proper());
    let swaps_names = are_names(old, &lost) && are_names(new, &gained);
    let is_one_run = |words: &[usize]| words.windows(2).all(|it| it[1] - it[0] == 1);
    let neighbour = |side: &Side, at: usize| {
        (0..at)
            .rev()
            .find(|&at| side.is_shared[at] && (side.tells(at) || side.name.contains(&at)))
            .map(|at| side.words[at].term.clone())
    };
    let is_in_its_place = !lost.is_empty()
        && old.own(old.all()) <= old.weigh(lost.iter().copied()) + 1.0
        && is_one_run(&lost)
        && is_one_run(&gained)
        && neighbour(old, lost[0]) == neighbour(new, gained[0]);
    let adds_up = new.has(Gloss::Additive)
        || old.words.iter().any(|it| it.is_among(&LEXICON.positions.cumulative))
        || (swaps_names
            && clause.clone().any(|at| new.words[at].is_among(&LEXICON.positions.indefinite)));
    let is_linked = || marked(new, gained[0]).any(|it| it.is_among(&LEXICON.positions.linking));
    let is_a_version = || new.words[gained[0]].class == Class::Number;
    let is_corrected = pair.admits_an_error();
    let is_updated = (clause.start..gained[0])
        .any(|at| matches!(new.words[at].gloss, Gloss::Now | Gloss::Updates) && !new.is_shared[at]);
    match () {
        _ if names_the_old_one && old.own(old.all()) <= common => Exclusion::Sure(Ground::Revision),
        _ if names_the_old_one => Exclusion::Likely(Ground::Revision),
        _ if lost.is_empty() || common == 0.0 || pair.crosses_languages() => Exclusion::Open,
        _ if replaces
            && (is_in_its_place
                || (swaps_names && old.weigh(lost.iter().copied()) <= common + 1.0)) =>
        {
            Exclusion::Sure(Ground::Replacement)
        }
        _ if !is_in_its_place => Exclusion::Open,
        _ if is_corrected && (swaps_names || common >= 2.0) => Exclusion::Sure(Ground::Replacement),
        _ if adds_up => Exclusion::Compatible,
        _ if is_updated && swaps_names => Exclusion::Sure(Ground::Replacement),
        _ if is_updated || (swaps_names && (is_linked() || is_a_version())) => {
            Exclusion::Likely(Ground::Replacement)
        }
        _ => Exclusion::Open,
    }
}

/// The small words just before the word `at`, the nearest first.
fn marked<'a>(side: &'a Side, at: usize) -> impl Iterator<Item = &'a Word> {
    let before = side.words[side.clause(at).start..at].iter().rev();
    before.take(REACH).take_while(|it| {
        !it.is_topical() && it.gloss != Gloss::Figure || it.is_among(&LEXICON.positions.former)
    })
}

/// Whether the value at `at` is given as the one that no longer holds: "from $20", "not 4,200".
pub fn is_former(side: &Side, at: usize) -> bool {
    let mut marks = marked(side, at).take_while(|it| !it.is_among(&LEXICON.positions.towards));
    marks.any(|it| it.is_among(&LEXICON.positions.former))
}

fn is_denied(new: &Side, figure: &Figure) -> bool {
    let before = &new.words[new.clause(figure.span.start).start..figure.span.start];
    before.iter().any(|it| it.gloss == Gloss::Negation)
}
