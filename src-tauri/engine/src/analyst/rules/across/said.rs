//! A statement in its surroundings, taken apart for comparing it with one from elsewhere.

use std::ops::Range;

use chrono::NaiveDate;

use super::surroundings::Surroundings;
use crate::domain::ItemRef;
use crate::text::{
    Figure, Gloss, Instalment, ItemKind, LEXICON, SEPARATOR, Scope, Stance, Word, Words, glossed,
    mentions,
};

/// The most words before a sentence's verb that are taken for its subject.
const SUBJECT_LIMIT: usize = 10;

/// A sentence with more words, or Chinese characters, says too many things to be overturned as one.
const WORDS_LIMIT: usize = 70;

/// How many small words may stand between a value and the word that marks it.
const MARKS_LIMIT: usize = 3;

/// The most words of a label such as "Decision:".
const LABEL_LIMIT: usize = 4;

pub struct Said {
    pub item: ItemRef,
    pub context: String,
    pub text: String,
    pub words: Vec<Word>,
    pub figures: Vec<Figure>,
    pub is_sentence: bool,
    /// It is an entry's headline, and the entry goes on to say it in full.
    pub has_a_body: bool,
    pub is_in_a_long_item: bool,
    pub stance: Stance,
    /// The words of its title and headings, or else of its file's name.
    pub heading: Vec<Word>,
    title_length: usize,
    /// The words of the sentences before it, the nearest first.
    pub before: Vec<Vec<Word>>,
    /// What its place says that it is about, unless that only names an occasion.
    pub owner: Scope,
    /// Where it begins, after any label.
    pub opening: usize,
    /// Where its main clause begins, after any label, reason or condition.
    pub main: usize,
}

impl Said {
    pub fn new(item: &ItemRef, context: &str, text: &str, around: &Surroundings) -> Self {
        let words = glossed(text);
        let file = item.key.rsplit_once('.').map_or(&*item.key, |(stem, _)| stem);
        let heading = if context.is_empty() && item.is_note() { file } else { context };
        let steps = Vec::from_iter(heading.split(SEPARATOR).map(glossed));
        let is_a_claim =
            !text.ends_with([':', '：']) && !around.is_code && words.len() <= WORDS_LIMIT;
        let stances = [
            if is_a_claim { Stance::of(text) } else { Stance::Void },
            if around.is_quoted { Stance::Hearsay } else { Stance::Asserted },
            Stance::under(context),
            around.before.first().map_or(Stance::Asserted, |it| Stance::after(it)),
            Stance::before(&around.after),
        ];
        let opening = label_length(text).min(words.len());
        Self {
            item: item.clone(),
            context: context.into(),
            text: text.into(),
            figures: Figure::all_in(&words),
            is_sentence: around.is_sentence,
            is_in_a_long_item: around.is_in_a_long_item,
            has_a_body: item.kind == ItemKind::Entry
                && context.is_empty()
                && !around.after.is_empty(),
            stance: stances.into_iter().max().unwrap_or(Stance::Asserted),
            title_length: steps.first().map_or(0, Vec::len),
            heading: steps.concat(),
            before: around.before.iter().map(|it| glossed(it)).collect(),
            owner: owner(item, context, around.is_in_a_long_item),
            opening,
            main: main_clause(&words, opening),
            words,
        }
    }

    /// The same, for comparing two instalments of one series. Their titles and dates differ, though
    /// their subject does not.
    pub fn in_series(&self) -> Scope {
        match self.item.is_note() {
            true => Scope::new("", &Instalment::unmarked(&self.context)),
            false => Scope::new("", self.context.split_once(SEPARATOR).unwrap_or_default().1),
        }
    }

    /// The words of the clause that has the word `at`.
    pub fn clause(&self, at: usize) -> Range<usize> {
        let clause = self.words[at].clause;
        self.words.partition_point(|it| it.clause < clause)
            ..self.words.partition_point(|it| it.clause <= clause)
    }

    pub fn clauses(&self) -> impl Iterator<Item = Range<usize>> {
        let first = (!self.words.is_empty()).then(|| self.clause(0));
        std::iter::successors(first, |it| (it.end < self.words.len()).then(|| self.clause(it.end)))
    }

    /// The words up to its verb, as far as that can be told without a dictionary. It is empty where
    /// the writer or a pronoun is the subject.
    pub fn subject(&self) -> Range<usize> {
        let positions = &LEXICON.positions;
        let mut end = self.main;
        for (at, word) in self.words.iter().enumerate().skip(self.main).take(SUBJECT_LIMIT) {
            let follows_a_word = at > self.main && self.words[at - 1].gloss != Gloss::Grammar;
            let goes_on = match word.gloss {
                _ if word.clause != self.words[self.main].clause => false,
                _ if word.is_among(&positions.speakers) => false,
                _ if word.is_among(&positions.articles) => !follows_a_word,
                Gloss::Grammar => !word.is_among(&positions.auxiliaries),
                Gloss::Aside => !(follows_a_word && word.is_cjk()),
                _ => word.is_topical(),
            };
            if !goes_on {
                break;
            }
            end = at + 1;
        }
        self.main..end
    }

    pub fn has_a_pronoun(&self) -> bool {
        self.leans()
            && self.words.get(self.subject().end).is_some_and(|it| it.gloss == Gloss::Pronoun)
    }

    /// The words of its document's title, which a headline does not have.
    pub fn title(&self) -> &[Word] {
        &self.heading[..self.title_length]
    }

    /// The words of its entry's headline, after any label.
    pub fn headline(&self) -> &[Word] {
        match self.context.split(SEPARATOR).next().filter(|it| !it.is_empty()) {
            Some(title) => self.title().get(label_length(title)..).unwrap_or_default(),
            None => &self.words[self.opening..],
        }
    }

    /// Whether it leaves its subject to the sentences before it.
    pub fn leans(&self) -> bool {
        let opening = self.words.get(self.subject().end);
        let has_a_subject = self.words[self.subject()].iter().any(Word::is_topical);
        !has_a_subject && !opening.is_some_and(|it| it.is_among(&LEXICON.positions.speakers))
    }

    pub fn has(&self, gloss: Gloss) -> bool {
        self.words.iter().any(|it| it.gloss == gloss)
    }

    pub fn has_one_of(&self, words: &Words) -> bool {
        self.words.iter().any(|it| it.is_among(words))
    }

    /// Whether one of `marks` is among the small words just before the word `at`.
    pub fn is_after(&self, at: usize, marks: &Words) -> bool {
        self.marks(at).any(|it| it.is_among(marks))
    }

    /// Whether the value at `at` is given as the one that no longer holds: "from $20", "not 4,200".
    pub fn is_former(&self, at: usize) -> bool {
        let positions = &LEXICON.positions;
        self.marks(at)
            .take_while(|it| !it.is_among(&positions.towards))
            .any(|it| it.is_among(&positions.former))
    }

    fn marks(&self, at: usize) -> impl Iterator<Item = &Word> {
        let is_small = |it: &&Word| {
            !(it.is_topical() || it.gloss == Gloss::Figure)
                || it.is_among(&LEXICON.positions.former)
        };
        self.words[self.clause(at).start..at].iter().rev().take(MARKS_LIMIT).take_while(is_small)
    }

    pub fn admits_an_error(&self) -> bool {
        self.words.iter().any(Word::admits_an_error)
    }

    pub fn is_chinese(&self) -> bool {
        self.words.iter().any(|it| it.is_cjk())
    }

    /// Whether it sets a date, or says that something is to happen.
    pub fn is_pending(&self) -> bool {
        self.figures.iter().any(|it| it.date.is_some())
            || self.words.iter().any(|it| LEXICON.positions.pending.has(&it.word))
    }

    /// The date in the note's title or name.
    pub fn day(&self) -> Option<NaiveDate> {
        [&self.context, &self.item.key].into_iter().find_map(|place| {
            place.match_indices("20").find_map(|(at, _)| {
                Some(NaiveDate::parse_and_remainder(&place[at..], "%Y-%m-%d").ok()?.0)
            })
        })
    }
}

/// A title says what a note is about. Its path is asked if there is none that does, and for a long
/// document, whose first heading may be just that of a section.
fn owner(item: &ItemRef, context: &str, is_long: bool) -> Scope {
    let is_an_occasion = |place: &str| {
        mentions(place, &LEXICON.positions.occasions) || mentions(place, &LEXICON.series.meetings)
    };
    let steps = context.split(SEPARATOR).filter(|step| !is_an_occasion(step));
    let own = Scope::new("", &Vec::from_iter(steps).join(SEPARATOR));
    match item.kind {
        ItemKind::Entry => item.scope(context),
        _ if is_an_occasion(context) || is_an_occasion(&item.key) => own,
        _ if !own.is_empty() && !is_long => own,
        _ => item.scope(context),
    }
}

fn label_length(text: &str) -> usize {
    let label = text.split_once([':', '：', '】']).map(|(label, _)| glossed(label));
    let is_a_label = |it: &Vec<Word>| it.len() <= LABEL_LIMIT && !it.iter().any(Word::is_proper);
    label.filter(is_a_label).map_or(0, |it| it.len())
}

fn main_clause(words: &[Word], mut start: usize) -> usize {
    for clause in words[start..].chunk_by(|a, b| a.clause == b.clause) {
        let opens =
            clause[0].gloss == Gloss::Break || clause[0].is_among(&LEXICON.positions.openers);
        let says_nothing = !clause.iter().any(|it| it.is_topical() || it.gloss == Gloss::Pronoun);
        if !(opens || says_nothing) || start + clause.len() == words.len() {
            break;
        }
        start += clause.len();
    }
    start
}
