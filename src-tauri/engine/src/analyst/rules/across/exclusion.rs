//! The third question: can both statements be true?
//!
//! Words mark a new figure, a denial, a cancellation, a postponement and a retraction well. What
//! they leave open is for a model.

use std::ops::Range;

use super::pair::{Pair, Side};
use super::scope::{are_readings, is_confined};
use super::values;
use crate::text::{Gloss, LEXICON, Word, tells_of_the_past};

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

pub fn exclusion(pair: &Pair) -> Exclusion {
    let clauses = pair.new.clauses().flat_map(|it| [postponement(pair, &it), reversal(pair, &it)]);
    let found = clauses.chain([values::figures(pair), values::replacement(pair)]).max();
    let is_confined =
        || pair.new.clauses().any(|it| it.contains(&pair.new.name.start) && is_confined(pair, &it));
    match found.unwrap_or(Exclusion::Open) {
        Exclusion::Open
            if pair.new.has(Gloss::Additive) && !pair.announces(|it| it.gloss == Gloss::Ends)
                || are_readings(pair) && pair.old.has(Gloss::Moment) =>
        {
            Exclusion::Compatible
        }
        Exclusion::Open
            if is_confined()
                && (!pair.announces_a_change()
                    || pair
                        .new
                        .words
                        .iter()
                        .any(|it| it.is_among(&LEXICON.positions.indefinite))) =>
        {
            Exclusion::Compatible
        }
        // Two things may have happened, one after the other.
        Exclusion::Sure(Ground::Replacement)
            if tells_of_the_past(&pair.old.text)
                && !pair.announces(|it| it.gloss == Gloss::Replaces)
                && !pair.admits_an_error() =>
        {
            Exclusion::Open
        }
        found => found,
    }
}

/// Whether the old statement is one of a kind that can be many, such as "runs on macOS", and the new
/// one takes nothing away. A model finds a contradiction in "runs on Linux".
pub fn may_add_up(pair: &Pair) -> bool {
    use Gloss::*;
    let Pair { old, new } = pair;
    let takes_away = |it: &Word| {
        matches!(it.gloss, Negation | Opposite | Ends | Postpones | Retracts | Replaces)
    };
    old.words.iter().any(|it| it.is_among(&LEXICON.positions.cumulative))
        && !old.words.iter().chain(&new.words).any(takes_away)
        && !(values::has_other_figure(pair)
            && (pair.announces_a_change() || pair.crosses_languages()))
}

/// The first word of `clause` with one of these glosses that the old statement lacks.
fn turn(new: &Side, clause: &Range<usize>, glosses: &[Gloss]) -> Option<usize> {
    clause.clone().find(|&at| glosses.contains(&new.words[at].gloss) && !new.is_shared[at])
}

/// Whether a clause denies or ends what its words are about. Two such words undo each other, but
/// "neither … nor" is one.
fn is_negative(side: &Side, clause: Range<usize>) -> bool {
    let has = |gloss| side.words[clause.clone()].iter().any(|it| it.gloss == gloss);
    let ends = |is_shared| {
        clause
            .clone()
            .any(|at| side.words[at].gloss == Gloss::Ends && side.is_shared[at] == is_shared)
    };
    let opposes =
        clause.clone().any(|at| side.words[at].gloss == Gloss::Opposite && side.is_shared[at]);
    has(Gloss::Negation) ^ ends(true) ^ ends(false) ^ opposes
}

/// The part of `clause` that says what the turn `at` is done to. Whoever does it is left out,
/// unless that is the subject.
fn object(new: &Side, clause: &Range<usize>, at: usize) -> Range<usize> {
    let is_active = (at + 1..clause.end)
        .find(|&at| !matches!(new.words[at].gloss, Gloss::Aside))
        .is_some_and(|next| {
            let word = &new.words[next];
            word.is_topical()
                || word.is_among(&LEXICON.positions.articles)
                || word.gloss == Gloss::Pronoun
                || word.is_cjk()
        });
    let first_shared =
        clause.clone().find(|&at| new.name.contains(&at) || (new.tells(at) && new.is_shared[at]));
    let start = first_shared.map_or(if is_active { at } else { clause.start }, |it| it.min(at));
    start..clause.end
}

fn postponement(pair: &Pair, clause: &Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    let Some(at) = turn(new, clause, &[Gloss::Postpones]) else { return Exclusion::Open };
    let Some(date) = old.figures.iter().find(|it| it.date.is_some()) else {
        return Exclusion::Open;
    };
    if is_negative(new, clause.start..at) || values::is_kept(new, date) {
        return Exclusion::Compatible;
    }
    let object = object(new, clause, at);
    let is_an_event = |&at: &usize| new.words[at].is_among(&LEXICON.positions.events);
    let common = new.common(object.clone());
    let own = new.weigh(object.clone().filter(|&at| new.is_own(at)).filter(|at| !is_an_event(at)));
    let has_its_subject = object.contains(&new.name.start) && !new.name.is_empty() || new.leans();
    match () {
        _ if is_confined(pair, clause) => Exclusion::Compatible,
        _ if pair.crosses_languages() => Exclusion::Sure(Ground::Postponement),
        _ if own == 0.0 && (common > 0.0 || has_its_subject) => {
            Exclusion::Sure(Ground::Postponement)
        }
        _ if common == 0.0 => Exclusion::Compatible,
        _ if own <= common && !new.has_own_name(object) => Exclusion::Sure(Ground::Postponement),
        _ => Exclusion::Likely(Ground::Postponement),
    }
}

/// One statement denies, ends or retracts what the other says.
fn reversal(pair: &Pair, clause: &Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    // A clause is compared with the one that it has most in common with.
    let has_twin_in = |theirs: &Range<usize>| {
        new.weigh(clause.clone().filter(|&at| {
            new.tells(at)
                && new.is_shared[at]
                && pair.twin(at).is_some_and(|it| theirs.contains(&it))
        }))
    };
    let main = (old.main < old.words.len()).then(|| old.clause(old.main));
    let theirs = old
        .clauses()
        .filter(|it| has_twin_in(it) > 0.0)
        .max_by(|a, b| has_twin_in(a).total_cmp(&has_twin_in(b)));
    let Some(theirs) = theirs.or(main) else { return Exclusion::Open };

    // "The price has not changed" denies only the change.
    let negation = clause.clone().find(|&at| new.words[at].gloss == Gloss::Negation);
    let changes = Vec::from_iter(
        [Gloss::Postpones, Gloss::Replaces, Gloss::Updates].into_iter().filter(|&it| !old.has(it)),
    );
    if negation.is_some_and(|at| turn(new, &(at..clause.end.min(at + 3)), &changes).is_some())
        && !pair.crosses_languages()
    {
        return Exclusion::Compatible;
    }
    let retracts = turn(new, clause, &[Gloss::Retracts])
        .filter(|_| !values::has_other_figure(pair) && !is_negative(new, clause.clone()));
    let turned = retracts.or_else(|| turn(new, clause, &[Gloss::Ends]));
    let denies = || {
        clause.clone().find(|&at| matches!(new.words[at].gloss, Gloss::Negation | Gloss::Opposite))
    };
    if retracts.is_none() && is_negative(new, clause.clone()) == is_negative(old, theirs.clone()) {
        return Exclusion::Open;
    }
    let Some(at) =
        turned.or_else(denies).filter(|_| retracts.is_some() || is_negative(new, clause.clone()))
    else {
        return affirmation(pair, clause);
    };
    let is_a_study = |at: usize| new.words[at].is_among(&LEXICON.positions.studies);
    let ground = match new.words[at].gloss {
        Gloss::Retracts => Ground::Retraction,
        Gloss::Ends if clause.clone().any(is_a_study) => Ground::Retraction,
        Gloss::Ends => Ground::Ending,
        _ => Ground::Denial,
    };
    let object = match ground {
        Ground::Denial => {
            new.subject().start.clamp(clause.start, at).max(object(new, clause, at).start)
                ..clause.end
        }
        _ => object(new, clause, at),
    };
    let is_own = |&at: &usize| {
        new.is_own(at) && !(ground == Ground::Retraction && (is_a_study(at) || new.is_generic(at)))
    };
    let (common, own) = (new.common(object.clone()), new.weigh(object.clone().filter(is_own)));
    let has_its_subject = object.contains(&new.name.start) && !new.name.is_empty()
        || (new.leans() && clause.contains(&new.main));
    let is_swapped = new.has_own_name(object.clone()) && old.has_own_name(old.all());
    let has_other_figure = values::has_other_figure_in(pair, &object);
    let is_of_another = !new.name.is_empty()
        && !clause.contains(&new.name.start)
        && new.own(clause.start..at) > 0.0;
    // A word or two in common with a long clause are chance.
    let is_slight = old.own(theirs)
        > if ground == Ground::Denial { common } else { 2.0 * common + 1.0 }
        && !pair.crosses_languages();
    match () {
        _ if is_confined(pair, clause) || is_swapped => Exclusion::Compatible,
        _ if is_of_another || (ground == Ground::Denial && has_other_figure) => Exclusion::Open,
        _ if common == 0.0 && own == 0.0 => match has_its_subject
            && ground != Ground::Denial
            && stands_or_falls_with_it(old, ground)
        {
            true => Exclusion::Sure(ground),
            false => Exclusion::Open,
        },
        _ if common == 0.0 || is_slight => Exclusion::Open,
        _ if own == 0.0 => Exclusion::Sure(ground),
        _ if pair.crosses_languages() && ground == Ground::Denial => Exclusion::Open,
        _ if pair.crosses_languages() => Exclusion::Likely(ground),
        _ if goes_another_way(pair, &object) => Exclusion::Compatible,
        _ if new.has_own_name(object.clone()) || !has_its_head(new, at, &object) => Exclusion::Open,
        _ if own * 2.0 <= common => Exclusion::Sure(ground),
        _ if own <= common => Exclusion::Likely(ground),
        _ => Exclusion::Open,
    }
}

/// The old statement denied or ended something, and the new one says it.
fn affirmation(pair: &Pair, clause: &Range<usize>) -> Exclusion {
    let Pair { old, new } = pair;
    let (common, own) = (new.common(clause.clone()), new.own(clause.clone()));
    let restores = pair.announces_a_change() || !tells_of_the_past(&old.text);
    match () {
        _ if common == 0.0
            || old.own(old.all()) > 0.0
            || (common < 2.0 && !clause.contains(&new.name.start))
            || !restores =>
        {
            Exclusion::Open
        }
        _ if is_confined(pair, clause) => Exclusion::Compatible,
        _ if own == 0.0 && (pair.announces_a_change() || !old.has(Gloss::Ends)) => {
            Exclusion::Sure(Ground::Denial)
        }
        _ if own * 2.0 <= common && pair.announces_a_change() => Exclusion::Likely(Ground::Denial),
        _ => Exclusion::Open,
    }
}

/// When a thing as a whole is cancelled, its plans fall. When a study is retracted, its findings do.
fn stands_or_falls_with_it(old: &Side, ground: Ground) -> bool {
    match ground {
        Ground::Retraction => {
            let positions = &LEXICON.positions;
            old.words.windows(2).any(|it| {
                it[1].is_among(&positions.findings) && !it[0].is_among(&positions.linking)
            })
        }
        _ => old.is_pending() && !old.name.is_empty() && !tells_of_the_past(&old.text),
    }
}

/// Whether one verb has another object in each: "offers delivery" and "no longer offers wrapping".
fn goes_another_way(pair: &Pair, object: &Range<usize>) -> bool {
    let Pair { old, new } = pair;
    let next = |side: &Side, at: usize| (at + 1..side.clause(at).end).find(|&at| side.tells(at));
    let Some(verb) = object.clone().find(|&at| {
        new.tells(at)
            && new.is_shared[at]
            && new.words[at].gloss == Gloss::Plain
            && new.words[at].is_among(&LEXICON.positions.cumulative)
    }) else {
        return false;
    };
    let differs = |side: &Side, at| next(side, at).is_some_and(|at| side.is_own(at));
    differs(new, verb) && pair.twin(verb).is_some_and(|twin| differs(old, twin))
}

/// Whether the old statement has the very thing that is ended. To end a delivery fee ends no delivery.
fn has_its_head(new: &Side, turn: usize, object: &Range<usize>) -> bool {
    let is_part = |word: &Word| word.is_topical() || word.is_cjk();
    let rest = (turn + 1..object.end).skip_while(|&at| !new.tells(at));
    let head = rest.take_while(|&at| is_part(&new.words[at])).filter(|&at| new.tells(at)).last();
    head.is_none_or(|at| {
        new.is_known[at] || at == 0 || !new.is_shared[at - 1] && !new.words[at].is_cjk()
    })
}
