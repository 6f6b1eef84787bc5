//! Two statements side by side: which words of each the other one has.

use std::ops::Range;

use super::said::Said;
use crate::text::{Gloss, LEXICON, Word, is_generic};

/// Words that begin with this many of the same letters are taken for forms of one word.
const ROOT: usize = 6;

pub struct Pair<'a> {
    pub old: Side<'a>,
    pub new: Side<'a>,
}

pub struct Side<'a> {
    pub said: &'a Said,
    /// For each word, whether the other statement has it.
    pub is_shared: Vec<bool>,
    /// The same, counting the other statement's headings too.
    pub is_known: Vec<bool>,
    /// The words that name the subject of both.
    pub name: Range<usize>,
}

impl<'a> std::ops::Deref for Side<'a> {
    type Target = Said;

    fn deref(&self) -> &Said {
        self.said
    }
}

impl<'a> Pair<'a> {
    pub fn new(old: &'a Said, new: &'a Said) -> Self {
        Self { old: Side::new(old, new), new: Side::new(new, old) }
    }

    /// Whether they have no words to share but names.
    pub fn crosses_languages(&self) -> bool {
        self.old.is_chinese() != self.new.is_chinese()
    }

    /// Whether the new statement, or its heading, has such a word of change, and the old one not.
    pub fn announces(&self, is_such: impl Fn(&Word) -> bool) -> bool {
        let is_new = |it: &Word| {
            !self.old.words.iter().chain(&self.old.heading).any(|old| old.term == it.term)
        };
        self.new.words.iter().chain(&self.new.heading).any(|it| is_such(it) && is_new(it))
    }

    pub fn announces_a_change(&self) -> bool {
        self.announces(Word::is_a_turn)
    }

    pub fn admits_an_error(&self) -> bool {
        self.announces(Word::admits_an_error)
    }

    /// Whether they differ in little but a value.
    pub fn are_nearly_the_same(&self) -> bool {
        let Self { old, new } = self;
        let common = old.common(old.all());
        common >= 1.0 && old.own(old.all()) <= common / 2.0 && new.own(new.all()) <= common + 1.0
    }

    /// Whether each has a name that the other lacks.
    pub fn swaps_names(&self) -> bool {
        [&self.old, &self.new].iter().all(|it| it.has_own_name(it.all()))
    }

    /// Where the old statement has the new one's word `at`.
    pub fn twin(&self, at: usize) -> Option<usize> {
        (0..self.old.words.len()).find(|&old| {
            self.old.is_shared[old] && are_one(&self.old.words[old], &self.new.words[at])
        })
    }
}

impl<'a> Side<'a> {
    fn new(said: &'a Said, other: &Said) -> Self {
        let (is_shared, above) =
            (shared(&said.words, &other.words), shared(&said.words, &other.heading));
        let is_known = is_shared.iter().zip(above).map(|(&a, b)| a || b).collect();
        Self { said, is_shared, is_known, name: 0..0 }
    }

    /// Whether the word says what the statement is about, other than by naming its subject. A word
    /// of change that both statements have is part of what they are about.
    pub fn tells(&self, at: usize) -> bool {
        let word = &self.words[at];
        !self.name.contains(&at) && (word.is_topical() || (word.is_a_turn() && self.is_shared[at]))
    }

    /// Whether it tells something that the other statement and its headings lack.
    pub fn is_own(&self, at: usize) -> bool {
        self.tells(at) && !self.is_known[at]
    }

    /// How many telling words of `span` the other statement has.
    pub fn common(&self, span: Range<usize>) -> f32 {
        self.weigh(span.filter(|&at| self.tells(at) && self.is_shared[at]))
    }

    /// How many it lacks.
    pub fn own(&self, span: Range<usize>) -> f32 {
        self.weigh(span.filter(|&at| self.is_own(at)))
    }

    /// The word that describes the word `at`, if the other statement lacks it.
    pub fn own_before(&self, at: usize) -> Option<usize> {
        let joins = |&at: &usize| self.words[at].is_among(&LEXICON.positions.joining);
        (self.clause(at).start..at).rev().find(|at| !joins(at)).filter(|&at| self.is_own(at))
    }

    /// The first word of `span` with one of these glosses that the other statement lacks.
    pub fn turn(&self, span: &Range<usize>, glosses: &[Gloss]) -> Option<usize> {
        span.clone().find(|&at| glosses.contains(&self.words[at].gloss) && !self.is_shared[at])
    }

    /// Where `clause` begins to speak of what the other statement does.
    pub fn first_shared(&self, clause: &Range<usize>) -> Option<usize> {
        clause.clone().find(|&at| self.name.contains(&at) || (self.tells(at) && self.is_shared[at]))
    }

    /// "Protests over Harbor" does not, since it is on the protests.
    pub fn leads_with_its_name(&self) -> bool {
        !(self.main..self.name.start).any(|at| self.words[at].is_topical())
    }

    pub fn has_own_name(&self, mut span: Range<usize>) -> bool {
        span.any(|at| self.is_own(at) && self.words[at].is_proper())
    }

    pub fn all(&self) -> Range<usize> {
        0..self.words.len()
    }

    pub fn weigh(&self, words: impl Iterator<Item = usize>) -> f32 {
        words.map(|at| if self.words[at].is_a_character() { 0.5 } else { 1.0 }).sum()
    }

    /// Whether the word is no more than a heading such as "Pricing" would say.
    pub fn is_generic(&self, at: usize) -> bool {
        is_generic(&self.words[at].term)
    }
}

/// For each of `words`, whether `others` has it. A Chinese character counts only with a neighbour,
/// unless it stands alone.
pub fn shared(words: &[Word], others: &[Word]) -> Vec<bool> {
    let is_shared = |(at, word): (usize, &Word)| {
        let beside = |words: &[Word], at: usize, by| {
            let next = words.get(at.checked_add_signed(by)?)?;
            (next.clause == words[at].clause && next.is_cjk()).then(|| next.term.clone())
        };
        let is_joined = |by| {
            at.checked_add_signed(by).and_then(|at| words.get(at)).is_some_and(|it| {
                it.is_a_character() && it.gloss == Gloss::Plain && it.clause == word.clause
            })
        };
        let needs_a_neighbour = word.is_a_character() && (is_joined(-1) || is_joined(1));
        others.iter().enumerate().any(|(there, other)| {
            let agrees =
                |by| beside(words, at, by).is_some_and(|it| Some(it) == beside(others, there, by));
            are_one(word, other) && (!needs_a_neighbour || agrees(-1) || agrees(1))
        })
    };
    words.iter().enumerate().map(is_shared).collect()
}

pub fn are_one(a: &Word, b: &Word) -> bool {
    let are_plain =
        a.gloss == Gloss::Plain && b.gloss == Gloss::Plain && !a.capitalised && !b.capitalised;
    a.term == b.term
        || (are_plain
            && !a.is_cjk()
            && a.word.get(..ROOT).is_some_and(|root| b.word.starts_with(root)))
}
