//! The rest of the first question: do both statements hold for the same region, group, version and
//! period? A price in India leaves the price elsewhere as it was.

use std::ops::Range;

use super::pair::{Pair, Side};
use crate::text::{Class, Gloss, LEXICON, Period, Word};

/// Whether either statement opens with a limit that the other lacks, or stands under one.
pub fn is_set_apart(pair: &Pair) -> bool {
    let Pair { old, new } = pair;
    let opens_with_one = |side: &Side| {
        limits(side).any(|it| it.start <= side.subject().start && is_foreign(pair, side, it))
    };
    let is_under_one = |own: &Side, other: &Side| {
        let is_said = |word: &Word| {
            [&own.words, &other.words, &other.heading]
                .into_iter()
                .flatten()
                .any(|it| it.term == word.term)
        };
        own.item.is_note()
            && own
                .heading
                .iter()
                .any(|it| matches!(it.gloss, Gloss::Place | Gloss::Group) && !is_said(it))
    };
    // "夏季，…" and "冬季，…" need no preposition.
    let opens_with_a_word = |side: &Side| {
        side.clauses().next().is_some_and(|it| {
            it.end < side.words.len() && it.len() <= 3 && it.clone().all(|at| side.is_own(at))
        })
    };
    (opens_with_a_word(old) && opens_with_a_word(new) && !pair.crosses_languages())
        || opens_with_one(old)
        || opens_with_one(new)
        || is_under_one(new, old)
        || (is_under_one(old, new) && !pair.announces_a_change())
}

/// Whether the new statement's `clause` is confined in a way that the old statement is not.
pub fn is_confined(pair: &Pair, clause: &Range<usize>) -> bool {
    limits(&pair.new).any(|it| clause.contains(&it.start) && is_foreign(pair, &pair.new, it))
}

/// Whether each is a reading of its own day, month or quarter.
pub fn are_readings(pair: &Pair) -> bool {
    let Pair { old, new } = pair;
    let [then, now] = [old, new]
        .map(|it| Period::new(if it.item.is_note() { &it.item.key } else { "" }, &it.context));
    let are_of_periods = then.differs(&now) && !then.is_stamp && !now.is_stamp;
    let announces = new.all().any(|at| new.words[at].is_a_turn() && !new.is_shared[at]);
    !pair.admits_an_error()
        && (old.has(Gloss::Moment) || ((are_of_periods || new.has(Gloss::Moment)) && !announces))
}

/// Across languages only regions and names can be compared. Any other limit is foreign if the other
/// statement has none.
fn is_foreign(pair: &Pair, side: &Side, mut limit: Range<usize>) -> bool {
    let other = if std::ptr::eq(side, &pair.new) { &pair.old } else { &pair.new };
    let is_comparable = |word: &Word| {
        !pair.crosses_languages() || word.gloss == Gloss::Place || limits(other).next().is_none()
    };
    limit.any(|at| {
        let word = &side.words[at];
        (side.tells(at) || word.gloss == Gloss::Figure) && !side.is_known[at] && is_comparable(word)
    })
}

/// The stretches that confine a statement: "in India", "for students", "国际版".
fn limits<'a>(side: &'a Side) -> impl Iterator<Item = Range<usize>> + 'a {
    let positions = &LEXICON.positions;
    side.all().filter(|at| !side.name.contains(at)).filter_map(move |at| {
        let word = &side.words[at];
        if matches!(word.gloss, Gloss::Place | Gloss::Group) {
            Some(at..at + 1)
        } else if word.is_among(&positions.editions)
            && at > side.clause(at).start
            && side.tells(at - 1)
        {
            Some(at - 1..at)
        } else if positions.confining.has(&word.word) {
            phrase_after(side, at)
        } else {
            None
        }
    })
}

fn phrase_after(side: &Side, preposition: usize) -> Option<Range<usize>> {
    let positions = &LEXICON.positions;
    let rest = &side.words[preposition + 1..side.clause(preposition).end];
    let is_definite = rest.first()?.is_among(&positions.definite);
    let rest = &rest[usize::from(is_definite)..];
    let phrase =
        &rest[..rest.iter().take_while(|it| it.is_topical() || it.gloss == Gloss::Figure).count()];
    let (last, opens) = (phrase.last()?, preposition <= side.subject().start);
    let has = |test: fn(&Word) -> bool| phrase.iter().any(test);
    let is_plural = last.word.ends_with('s') && !last.word.ends_with("ss");
    let confines = match () {
        _ if rest.iter().take(phrase.len() + 1).any(|it| it.is_among(&positions.idioms)) => false,
        // A date is the business of the figures, but "on Sundays" is none.
        _ if has(|it| it.gloss == Gloss::Figure) && !has(Word::is_topical) => {
            last.class == Class::Unit && is_plural && phrase.len() == 1
        }
        _ if last.is_cjk() => opens || has(Word::is_proper),
        _ => opens || has(Word::is_proper) || (is_plural && !is_definite),
    };
    let end = preposition + 1 + usize::from(is_definite) + phrase.len();
    confines.then_some(preposition..end)
}
