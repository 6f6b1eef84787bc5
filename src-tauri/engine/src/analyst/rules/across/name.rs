//! The name of what a statement is about, and where another statement mentions it.

use std::ops::Range;

use super::pair::{are_one, shared};
use super::said::Said;
use crate::text::{Class, Gloss, LEXICON, Word, is_generic};

/// The fewest Chinese characters that are a name if they open a title, and if they stand elsewhere in
/// the headings.
const SHORTEST: usize = 2;
const SHORTEST_WITHIN: usize = 4;

pub struct Name<'a> {
    pub words: &'a [Word],
    /// Where the statement has it. That is nowhere if it leaves it to a pronoun.
    pub span: Range<usize>,
    said: &'a Said,
}

pub enum Mention {
    At(Range<usize>),
    /// A name that only begins or ends alike: a sister company, or another version.
    Namesake,
    None,
}

impl<'a> Name<'a> {
    pub fn of(said: &'a Said) -> Option<Self> {
        if said.has_a_pronoun() {
            let mut places = said.before.iter().chain([&said.heading]);
            let words = places.find_map(|it| Some(&it[first_in(it, 0..it.len(), said)?]))?;
            return Some(Self { words, span: 0..0, said });
        }
        let span = first_in(&said.words, said.subject(), said)?;
        Some(Self { words: &said.words[span.clone()], span, said })
    }

    pub fn is_in(&self, words: &[Word]) -> bool {
        matches!(self.mention_in(words), Mention::At(_))
    }

    /// A note is on what its title opens with or its file is called: "Zopfli in Rust" is not on Rust.
    /// In a long one, the title may be that of a section, such as "Supported Rust versions".
    pub fn is_the_title_of(&self, said: &Said) -> bool {
        let is_first = |it: &Word| it.term == self.words[0].term;
        let opens = |it: &&Word| match said.is_in_a_long_item {
            true => it.gloss != Gloss::Grammar,
            false => is_first(it) || (it.is_topical() && it.capitalised && !is_generic(&it.term)),
        };
        let leads = || {
            said.title().iter().find(opens).is_none_or(is_first)
                || said.item.scope("").has(&self.words[0].term)
        };
        said.title().iter().any(is_first)
            && self.is_in(said.title())
            && (!said.item.is_note() || leads())
    }

    /// Finds it whole, cut short, or by its initials. The first mention decides, so that "Thorne
    /// Marine, part of Thorne Group" is about the former.
    pub fn mention_in(&self, words: &[Word]) -> Mention {
        let at = |at| {
            if self.words[0].is_cjk() { self.chinese(words, at) } else { self.latin(words, at) }
        };
        (0..words.len()).map(at).find(|it| !matches!(it, Mention::None)).unwrap_or(Mention::None)
    }

    fn latin(&self, words: &[Word], at: usize) -> Mention {
        let (word, length) = (&words[at], self.prefix_of(&words[at..]));
        let initials = String::from_iter(self.words.iter().filter_map(|it| it.word.chars().next()));
        let is_part = word.capitalised && word.class == Class::Word && self.has(word);
        if length == 0 && !is_part && !(word.is_acronym && word.word == initials) {
            return Mention::None;
        }
        let before = words[..at].iter().rev().take_while(|it| goes_on(it, word)).count();
        let span = at - before..end_of_name(words, at).max(at + length);
        let fits = |it: &Word| {
            self.knows(it) || it.word == initials || it.is_among(&LEXICON.positions.firms)
        };
        if words[span.clone()].iter().all(fits) { Mention::At(span) } else { Mention::Namesake }
    }

    /// A short form is the start of the name, and must not run on into another one.
    fn chinese(&self, words: &[Word], at: usize) -> Mention {
        let (word, length, positions) =
            (&words[at], self.prefix_of(&words[at..]), &LEXICON.positions);
        // "框架 X" may also be cut to its Latin part, where nothing else stands before that.
        let opens = at == 0 || words[at - 1].clause != word.clause;
        if length == 0 && opens && word.gloss == Gloss::Name && self.has(word) {
            return self.latin(words, at);
        }
        let rest = &words[at + length..];
        let is_own = |it: &Word| it.is_a_character() && it.gloss == Gloss::Plain && !self.knows(it);
        let ends_it = |it: &Word| {
            !it.is_a_character()
                || it.gloss == Gloss::Negation
                || it.is_among(&positions.joining)
                || it.is_among(&positions.auxiliaries)
        };
        match rest.first().filter(|it| it.clause == word.clause) {
            _ if length < SHORTEST => Mention::None,
            // "三号线" and "五号线".
            Some(next)
                if [Some(next), self.words.get(length)]
                    .iter()
                    .all(|it| it.is_some_and(|it| it.gloss == Gloss::Figure)) =>
            {
                Mention::Namesake
            }
            Some(next) if next.gloss == Gloss::Name && !self.knows(next) => Mention::Namesake,
            Some(next)
                if length < self.words.len()
                    && (is_own(next) || (!ends_it(next) && rest.get(1).is_some_and(is_own))) =>
            {
                Mention::Namesake
            }
            _ => Mention::At(at..at + length),
        }
    }

    fn prefix_of(&self, words: &[Word]) -> usize {
        self.words.iter().zip(words).take_while(|(a, b)| a.term == b.term).count()
    }

    fn has(&self, word: &Word) -> bool {
        self.words.iter().any(|it| it.term == word.term)
    }

    /// Whether the statement that has this name has the word too.
    fn knows(&self, word: &Word) -> bool {
        self.said
            .words
            .iter()
            .chain(&self.said.heading)
            .chain(self.words)
            .any(|it| are_one(it, word))
    }
}

/// The first name within `span` of `words`, which are those of `said` or of something beside it.
fn first_in(words: &[Word], span: Range<usize>, said: &Said) -> Option<Range<usize>> {
    let positions = &LEXICON.positions;
    let opens = span.clone().find(|&at| words[at].is_topical())?;
    let leads_the_title = |at: usize| {
        said.title().iter().find(|it| it.is_topical()).is_some_and(|it| it.term == words[at].term)
    };
    // Chinese has no capitals, so there a name is what the headings have too.
    let is_above = shared(words, &said.heading);
    if words[opens].is_cjk() && is_above[opens] {
        let is_part = |&at: &usize| {
            is_above[at]
                && words[at].clause == words[opens].clause
                && (words[at].is_a_character() || words[at].gloss == Gloss::Name)
        };
        let length = (opens..words.len()).take_while(is_part).count();
        return (length >= if leads_the_title(opens) { SHORTEST } else { SHORTEST_WITHIN })
            .then_some(opens..opens + length);
    }
    // A sentence's first word has its capital anyway, and so may the first after a label.
    let follows_the_label = |at: usize| {
        let is_alone = !words.get(at + 1).is_some_and(|it| goes_on(it, &words[at]));
        let is_a_word = words[at].gloss == Gloss::Name && !words[at].is_acronym;
        at > 0 && at == span.start && at == said.opening && is_a_word && is_alone
    };
    let may_be_plain = |at: usize| words[at].gloss == Gloss::Plain || follows_the_label(at);
    let is_a_name = |at: usize| match &words[at] {
        word if !may_be_plain(at) || !word.capitalised => word.gloss == Gloss::Name,
        word if is_generic(&word.term) => false,
        word => {
            leads_the_title(at)
                || (!positions.common_endings.has_ending_of(&word.word)
                    && words.get(at + 1).is_some_and(may_be_a_verb))
        }
    };
    let is_telling = |it: &Word| {
        it.class == Class::Word
            && !it.is_among(&positions.tiers)
            && !it.is_among(&positions.acronyms)
    };
    let starts = span.clone().filter(|&at| is_a_name(at) && (at == 0 || !is_a_name(at - 1)));
    starts
        .map(|at| at..end_of_name(words, at))
        .find(|run| words[run.clone()].iter().any(is_telling))
}

/// Whether the word may follow a subject, as "is" and "runs" may and "the" may not.
fn may_be_a_verb(word: &Word) -> bool {
    let positions = &LEXICON.positions;
    match word.gloss {
        Gloss::Grammar => word.is_among(&positions.auxiliaries),
        Gloss::Plain => positions.common_endings.has_ending_of(&word.word),
        gloss => gloss != Gloss::Figure,
    }
}

fn end_of_name(words: &[Word], at: usize) -> usize {
    at + 1 + words[at + 1..].iter().take_while(|it| goes_on(it, &words[at])).count()
}

fn goes_on(word: &Word, name: &Word) -> bool {
    word.gloss == Gloss::Name && word.clause == name.clause
}
