//! Whether a clause of the new statement denies, ends, retracts or postpones what the old one says.
//!
//! The test is what the word of change is done to. All of that must be in the old statement: "drops
//! Linux" takes nothing from "supports Windows".

use std::ops::Range;

use super::exclusion::{Exclusion, Ground};
use super::figures;
use super::pair::{Pair, Side};
use super::scope::is_confined;
use crate::text::{Gloss, LEXICON, tells_of_the_past};

/// How many words after a negation a word of change is what it denies.
const DENIED_WITHIN: usize = 3;

pub fn postponement(pair: &Pair, clause: &Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    let date = old.figures.iter().find(|it| it.date.is_some());
    let Some((at, date)) = new.turn(clause, &[Gloss::Postpones]).zip(date) else {
        return Exclusion::Open;
    };
    if is_negative(new, clause.start..at)
        || figures::is_kept(new, date)
        || is_confined(pair, clause)
    {
        return Exclusion::Compatible;
    }
    let object = object(new, clause, at);
    let is_own = |&at: &usize| new.is_own(at) && !new.words[at].is_among(&LEXICON.positions.events);
    let (common, own) = (new.common(object.clone()), new.weigh(object.clone().filter(is_own)));
    let is_all_of_it = own == 0.0 && is_done_to_the_subject(new, &object);
    if pair.crosses_languages()
        || is_all_of_it
        || (common >= own.max(0.5) && !new.has_own_name(object))
    {
        Exclusion::Sure(Ground::Postponement)
    } else if common > 0.0 {
        Exclusion::Likely(Ground::Postponement)
    } else {
        Exclusion::Compatible
    }
}

pub fn reversal(pair: &Pair, clause: &Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    let Some(theirs) = counterpart(pair, clause) else { return Exclusion::Open };
    if denies_a_change(pair, clause) {
        return Exclusion::Compatible;
    }
    let denies = is_negative(new, clause.clone());
    let retracts =
        new.turn(clause, &[Gloss::Retracts]).filter(|_| !denies && !figures::differ(pair));
    let is_a_denial =
        |&at: &usize| matches!(new.words[at].gloss, Gloss::Negation | Gloss::Opposite);
    let turn = new.turn(clause, &[Gloss::Ends]).or_else(|| clause.clone().find(is_a_denial));
    match (retracts, turn, denies, is_negative(old, theirs.clone())) {
        (Some(at), ..) | (_, Some(at), true, false) => undoing(pair, clause, at, theirs),
        (_, _, false, true) => affirmation(pair, clause),
        _ => Exclusion::Open,
    }
}

/// The word `at` of the new statement takes something back. Is it what `theirs` says in the old one?
fn undoing(pair: &Pair, clause: &Range<usize>, at: usize, theirs: Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    let is_a_study = |at: usize| new.words[at].is_among(&LEXICON.positions.studies);
    let ground = match new.words[at].gloss {
        Gloss::Ends if !clause.clone().any(is_a_study) => Ground::Ending,
        Gloss::Ends | Gloss::Retracts => Ground::Retraction,
        _ => Ground::Denial,
    };
    let (object, is_a_denial) = (object(new, clause, at), ground == Ground::Denial);
    if is_confined(pair, clause)
        || (new.has_own_name(object.clone()) && old.has_own_name(old.all()))
    {
        return Exclusion::Compatible;
    }
    let has_another_subject = !new.name.is_empty()
        && !clause.contains(&new.name.start)
        && new.own(clause.start..at) > 0.0;
    // Each clause has a subject of its own: "… but cafes must close" and "… and banks will not close".
    let opens_alone = |side: &Side, clause: &Range<usize>| {
        let before = clause.start..side.first_shared(clause).unwrap_or(clause.start);
        !clause.contains(&side.main) && side.own(before) > 0.0
    };
    let is_of_another = opens_alone(old, &theirs) && opens_alone(new, clause);
    if has_another_subject || (is_a_denial && (is_of_another || figures::differ_in(pair, &object)))
    {
        return Exclusion::Open;
    }

    // To drop the plan for a thing, or to retract the paper on it, is to take back the thing.
    let only_carries_it = |at: usize| match ground {
        Ground::Retraction => is_a_study(at) || new.is_generic(at),
        _ => !is_a_denial && new.words[at].is_among(&LEXICON.positions.events),
    };
    let own = new.weigh(object.clone().filter(|&at| new.is_own(at) && !only_carries_it(at)));
    let common = new.common(object.clone());
    // A word or two in common with a long statement are chance.
    let is_slight =
        (is_a_denial && old.own(theirs) > common) || old.own(old.all()) > 2.0 * common + 2.0;
    match (common > 0.0, own > 0.0) {
        (false, false)
            if !is_a_denial
                && is_done_to_the_subject(new, &object)
                && falls_with_its_subject(old, ground) =>
        {
            Exclusion::Sure(ground)
        }
        (false, _) => Exclusion::Open,
        (true, true) if pair.crosses_languages() && is_a_denial => Exclusion::Open,
        (true, true) if pair.crosses_languages() => Exclusion::Likely(ground),
        _ if is_slight && !pair.crosses_languages() => Exclusion::Open,
        (true, false) => Exclusion::Sure(ground),
        _ if goes_another_way(pair, &object) => Exclusion::Compatible,
        _ if new.has_own_name(object.clone()) || !has_its_head(new, at, &object) => Exclusion::Open,
        _ if 2.0 * own <= common => Exclusion::Sure(ground),
        _ if own <= common => Exclusion::Likely(ground),
        _ => Exclusion::Open,
    }
}

/// The old statement denied or ended something, and the new one says it.
fn affirmation(pair: &Pair, clause: &Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    let (common, own, announces) =
        (new.common(clause.clone()), new.own(clause.clone()), pair.announces_a_change());
    let is_the_same = old.own(old.all()) == 0.0
        && (common >= 2.0 || (common > 0.0 && clause.contains(&new.name.start)));
    // That something was ended does not rule out a note that still describes it.
    let is_an_event = tells_of_the_past(&old.text) || old.has(Gloss::Ends);
    if !is_the_same || (is_an_event && !announces) {
        Exclusion::Open
    } else if is_confined(pair, clause) {
        Exclusion::Compatible
    } else if own == 0.0 {
        Exclusion::Sure(Ground::Denial)
    } else if 2.0 * own <= common && announces {
        Exclusion::Likely(Ground::Denial)
    } else {
        Exclusion::Open
    }
}

/// The clause of the old statement that `clause` has most in common with, or else its main one.
fn counterpart(pair: &Pair, clause: &Range<usize>) -> Option<Range<usize>> {
    let Pair { old, new } = pair;
    let twins = Vec::from_iter(
        clause
            .clone()
            .filter(|&at| new.tells(at) && new.is_shared[at])
            .filter_map(|at| pair.twin(at)),
    );
    let count = |theirs: &Range<usize>| twins.iter().filter(|it| theirs.contains(it)).count();
    old.clauses().max_by_key(|it| (count(it), it.contains(&old.main)))
}

/// "The price has not changed" denies only the change.
fn denies_a_change(pair: &Pair, clause: &Range<usize>) -> bool {
    let Pair { old, new } = pair;
    let changes = [Gloss::Postpones, Gloss::Replaces, Gloss::Updates];
    let changes = Vec::from_iter(changes.into_iter().filter(|&it| !old.has(it)));
    let negation = clause.clone().find(|&at| new.words[at].gloss == Gloss::Negation);
    !pair.crosses_languages()
        && negation.is_some_and(|at| {
            new.turn(&(at..clause.end.min(at + DENIED_WITHIN)), &changes).is_some()
        })
}

/// Whether a clause denies or ends what its words are about. Two such words undo each other, as in
/// "lifts the ban", but "neither … nor" is one.
fn is_negative(side: &Side, clause: Range<usize>) -> bool {
    let has = |gloss, is_shared| {
        clause.clone().any(|at| side.words[at].gloss == gloss && side.is_shared[at] == is_shared)
    };
    (has(Gloss::Negation, true) || has(Gloss::Negation, false))
        ^ has(Gloss::Ends, true)
        ^ has(Gloss::Ends, false)
        ^ has(Gloss::Opposite, true)
}

/// The part of `clause` that says what the word `at` is done to. Whoever does it is left out, unless
/// that is the subject.
fn object(new: &Side, clause: &Range<usize>, at: usize) -> Range<usize> {
    let next = new.words[at + 1..clause.end].iter().find(|it| it.gloss != Gloss::Aside);
    let is_active = next.is_some_and(|it| {
        it.is_topical()
            || it.is_cjk()
            || it.gloss == Gloss::Pronoun
            || it.is_among(&LEXICON.positions.articles)
    });
    let otherwise = if is_active { at } else { clause.start };
    new.first_shared(clause).map_or(otherwise, |it| it.min(at))..clause.end
}

fn is_done_to_the_subject(new: &Side, object: &Range<usize>) -> bool {
    if new.name.is_empty() {
        new.leans() && new.clause(object.start).contains(&new.main)
    } else {
        object.contains(&new.name.start)
    }
}

/// When a thing as a whole is cancelled, its plans fall. When a study is retracted, its findings do.
fn falls_with_its_subject(old: &Side, ground: Ground) -> bool {
    let positions = &LEXICON.positions;
    let reports = || {
        old.words
            .windows(2)
            .any(|it| it[1].is_among(&positions.findings) && !it[0].is_among(&positions.linking))
    };
    match ground {
        Ground::Retraction => reports(),
        _ => old.is_pending() && !old.name.is_empty() && !tells_of_the_past(&old.text),
    }
}

/// Whether one verb has another object in each: "offers delivery" and "no longer offers wrapping".
fn goes_another_way(pair: &Pair, object: &Range<usize>) -> bool {
    let Pair { old, new } = pair;
    let is_the_verb = |&at: &usize| {
        new.is_shared[at]
            && new.words[at].gloss == Gloss::Plain
            && new.words[at].is_among(&LEXICON.positions.cumulative)
    };
    let goes_on_alone = |side: &Side, at: usize| {
        (at + 1..side.clause(at).end).find(|&at| side.tells(at)).is_some_and(|at| side.is_own(at))
    };
    object.clone().find(is_the_verb).is_some_and(|verb| {
        goes_on_alone(new, verb) && pair.twin(verb).is_some_and(|twin| goes_on_alone(old, twin))
    })
}

/// Whether the old statement has the very thing that is ended. To end a delivery fee ends no delivery.
fn has_its_head(new: &Side, turn: usize, object: &Range<usize>) -> bool {
    let is_part = |&at: &usize| new.words[at].is_topical() || new.words[at].is_cjk();
    let phrase = (turn + 1..object.end).skip_while(|&at| !new.tells(at)).take_while(is_part);
    let head = phrase.filter(|&at| new.tells(at)).last();
    head.is_none_or(|at| new.is_known[at] || !(new.is_shared[at - 1] || new.words[at].is_cjk()))
}
