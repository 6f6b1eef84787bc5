//! Whether the new statement gives another date or amount for the same thing.

use std::ops::Range;

use super::exclusion::{Exclusion, Ground};
use super::pair::{Pair, Side};
use super::scope::{are_readings, is_confined};
use crate::text::{Figure, Gloss, LEXICON, Word, tells_of_the_past};

pub fn figures(pair: &Pair) -> Exclusion {
    let found = Vec::from_iter(disagreements(pair));
    let has = |is_a_date| found.iter().any(|(was, _)| was.date.is_some() == is_a_date);
    // "In 2030 it costs $20" and "In 2031 it costs $35" are two facts.
    if has(true) && has(false) && !pair.admits_an_error() {
        return Exclusion::Compatible;
    }
    found.into_iter().map(|(was, now)| weigh(pair, was, now)).max().unwrap_or(Exclusion::Open)
}

pub fn differ(pair: &Pair) -> bool {
    disagreements(pair).next().is_some()
}

/// The same, for one stretch of the new statement.
pub fn differ_in(pair: &Pair, span: &Range<usize>) -> bool {
    disagreements(pair).any(|(_, now)| span.contains(&now.span.start))
}

/// Whether the new statement still gives `figure` as the value. One that announces a change and has
/// a second value of that kind does not.
pub fn is_kept(new: &Side, figure: &Figure) -> bool {
    let has_another = new.figures.iter().any(|it| it.is_like(figure) && !it.agrees_with(figure));
    new.figures.iter().any(|it| it.agrees_with(figure) && !new.is_former(it.span.start))
        && !(has_another && new.words.iter().any(Word::is_a_turn))
}

/// Each old figure that the new statement does not keep, with each new one of its kind.
fn disagreements<'a>(
    Pair { old, new }: &'a Pair,
) -> impl Iterator<Item = (&'a Figure, &'a Figure)> {
    let is_current = |it: &Figure| old.figures.len() == 1 || !old.is_former(it.span.start);
    let lost = old.figures.iter().filter(move |it| is_current(it) && !is_kept(new, it));
    lost.flat_map(move |was| {
        let is_gained = |it: &Figure| !old.figures.iter().any(|old| old.agrees_with(it));
        new.figures
            .iter()
            .filter(move |it| it.is_like(was) && is_gained(it))
            .map(move |it| (was, it))
    })
}

fn weigh(pair: &Pair, was: &Figure, now: &Figure) -> Exclusion {
    let Pair { old, new } = pair;
    let (clause, announces) = (new.clause(now.span.start), pair.announces_a_change());
    let is_denied =
        new.words[clause.start..now.span.start].iter().any(|it| it.gloss == Gloss::Negation);
    let is_inexact = |side: &Side, it: &Figure| {
        side.clause(it.span.start)
            .any(|at| side.words[at].gloss == Gloss::Bound && !side.is_shared[at])
    };
    let is_a_difference =
        now.date.is_none() && new.is_after(now.span.start, &LEXICON.positions.difference);
    // An event is not overturned by a later one.
    let is_an_event = tells_of_the_past(&old.text)
        && !pair.admits_an_error()
        && !(announces && was.date.is_some());

    if are_readings(pair) || is_confined(pair, &clause) || (!announces && is_of_a_period(pair, now))
    {
        Exclusion::Compatible
    } else if is_denied {
        Exclusion::Open
    } else if names_the_old_one(pair, was) && (announces || old.common(old.all()) > 0.0) {
        Exclusion::Sure(Ground::Revision)
    } else if pair.crosses_languages() {
        Exclusion::Open
    } else if !measure_one_thing(pair, was, now) {
        // It has all the old words and more: "140 people in its lab".
        let is_a_part = !announces && old.own(old.clause(was.span.start)) == 0.0;
        if is_a_part { Exclusion::Compatible } else { Exclusion::Open }
    } else if is_inexact(old, was) || is_inexact(new, now) || is_a_difference {
        if announces { Exclusion::Likely(Ground::Figure) } else { Exclusion::Compatible }
    } else if is_an_event {
        if old.name.is_empty() { Exclusion::Compatible } else { Exclusion::Likely(Ground::Event) }
    } else {
        Exclusion::Sure(Ground::Figure)
    }
}

/// Whether the words around the two figures agree: exactly, or mostly if a change is announced.
fn measure_one_thing(pair: &Pair, was: &Figure, now: &Figure) -> bool {
    let Pair { old, new } = pair;
    let clause = new.clause(now.span.start);
    let own = new.own(new.first_shared(&clause).unwrap_or(clause.start)..clause.end);
    let (common, missing) = (old.common(old.all()), old.own(old.clause(was.span.start)));
    let says_what = common > 0.0 || !old.name.is_empty() || !old.is_sentence;
    let are_the_same = missing == 0.0 && own == 0.0 && common >= old.own(old.all());
    let is_plain = now.has_a_unit() || own == 0.0 || pair.admits_an_error();
    // A cell's label is often left unsaid.
    let are_alike = missing <= common.max(if old.is_sentence { 0.0 } else { 1.0 })
        && own <= common.max(1.0)
        && is_plain;
    says_what && (are_the_same || (are_alike && pair.announces_a_change()))
}

/// "From $20 to $35", or "It was given as 48. It should read 84."
fn names_the_old_one(pair: &Pair, was: &Figure) -> bool {
    let new = &pair.new;
    let before = new.before.first().filter(|_| pair.admits_an_error() && new.leans());
    let misprinted = before.map(|it| Figure::all_in(it)).unwrap_or_default();
    new.figures.iter().chain(&misprinted).any(|it| it.agrees_with(was))
}

/// Whether the amount `now` is given for a year or a month that the old statement does not name.
fn is_of_a_period(Pair { old, new }: &Pair, now: &Figure) -> bool {
    let mut dates = new.figures.iter().filter(|it| it.date.is_some());
    now.date.is_none()
        && dates.any(|it| {
            new.is_after(it.span.start, &LEXICON.positions.confining)
                && !old.figures.iter().any(|old| old.agrees_with(it))
        })
}
