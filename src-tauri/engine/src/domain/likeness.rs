//! Recognises a statement that comes back under another claim, in the same words or nearly.

use std::collections::BTreeSet;

use crate::text::{gist, tokens, words};

/// What a statement is recognised by.
pub struct Likeness {
    gist: i64,
    /// Its dates, numbers, units, statuses and negations.
    pub values: BTreeSet<String>,
    words: Vec<String>,
}

impl Likeness {
    pub fn of(statement: &str) -> Self {
        let tokens = tokens(statement);
        let values = tokens.iter().filter(|it| it.is_value()).map(|it| it.term.clone()).collect();
        Self { gist: gist(&tokens), values, words: words(&tokens) }
    }

    /// Whether they differ only in grammar and punctuation.
    pub fn is_same(&self, other: &Self) -> bool {
        self.gist == other.gist
    }

    /// Whether they are the same, or give the same values with half the words of the shorter one.
    pub fn resembles(&self, other: &Self) -> bool {
        let shared = || self.words.iter().filter(|word| other.words.contains(word)).count();
        self.is_same(other)
            || (!self.values.is_empty()
                && self.values == other.values
                && shared() * 2 >= self.words.len().min(other.words.len()))
    }
}
