//! A statement's words, numbers and symbols, each reduced to a term and given a class.

mod cut;
mod phrase;

use std::collections::HashSet;

pub use self::cut::tokens;
use super::lexicon::Words;
use super::{LEXICON, is_cjk, role};
use crate::base::short_hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Filler,
    Conjunction,
    /// An address. One that has no scheme is followed by its words.
    Link,
    /// A word, or one Chinese character.
    Word,
    Number,
    Month,
    /// A unit, a magnitude or a symbol.
    Unit,
    Status,
    /// A status that takes back the rest of its sentence, such as "deprecated".
    Ending,
    Negation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub class: Class,
    /// What the token is compared by.
    pub term: String,
    /// The token as written, in lower case.
    pub word: String,
    pub capitalised: bool,
    /// It has several letters, and all are capitals.
    pub is_acronym: bool,
    /// Counts up at each comma, bracket and conjunction.
    pub clause: usize,
}

impl Token {
    /// Whether the token is part of what a statement claims.
    pub fn is_content(&self) -> bool {
        !matches!(self.class, Class::Filler | Class::Conjunction | Class::Link)
    }

    /// Whether the token is a date, number, unit, status or negation.
    pub fn is_value(&self) -> bool {
        self.is_content() && self.class != Class::Word
    }

    pub fn is_currency(&self) -> bool {
        self.class == Class::Unit && LEXICON.numbers.currencies.has(&self.term)
    }

    /// Whether the token says if something can be bought.
    fn is_availability(&self) -> bool {
        match self.class {
            Class::Status => LEXICON.classes.availability.has(&self.term),
            Class::Ending => LEXICON.classes.unavailability.has(&self.term),
            _ => false,
        }
    }

    /// Whether a list has it, as written or by its term.
    pub fn is_among(&self, words: &Words) -> bool {
        words.has(&self.word) || words.has(&self.term)
    }

    pub fn is_cjk(&self) -> bool {
        self.word.starts_with(is_cjk)
    }
}

/// The term that "in stock" and "sold out" share, so that one is seen as a version of the other.
const AVAILABILITY: &str = "stock";

/// What to search by: each word and value, and each pair of neighbouring Chinese characters.
pub fn terms(tokens: &[Token]) -> Vec<String> {
    let single = |token: &Token| {
        token.class == Class::Word && token.is_cjk() && token.word.chars().count() == 1
    };
    let mut terms = Vec::new();
    for run in tokens.chunk_by(|a, b| single(a) && single(b) && a.clause == b.clause) {
        match run {
            [token] => terms.extend(token.is_content().then(|| token.term.clone())),
            _ => {
                terms.extend(run.windows(2).map(|pair| format!("{}{}", pair[0].term, pair[1].term)))
            }
        }
    }
    terms.extend(tokens.iter().any(Token::is_availability).then(|| AVAILABILITY.to_owned()));
    terms
}

/// The distinct [`terms`] that are not values: what a statement is about, not what it says of it.
pub fn words(tokens: &[Token]) -> Vec<String> {
    let plain: Vec<Token> = tokens.iter().filter(|token| !token.is_value()).cloned().collect();
    let mut seen = HashSet::new();
    terms(&plain).into_iter().filter(|term| seen.insert(term.clone())).collect()
}

/// Equal for statements that differ only in grammar, punctuation and the spelling of numbers.
pub fn gist(tokens: &[Token]) -> i64 {
    short_hash(tokens.iter().filter_map(|token| match token.class {
        Class::Filler | Class::Conjunction => role::marked_side(token),
        _ => Some(token.term.as_str()),
    }))
}
