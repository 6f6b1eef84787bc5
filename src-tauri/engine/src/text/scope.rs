//! What a statement is about, as far as its place tells.
//!
//! "Costs $20" under *Acme* and under *Globex* are two claims; under *Pricing* and *Meeting
//! notes* they are one.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::lexicon::{is_generic, without_generic_chinese};
use super::token::{Class, terms, tokens};

/// The telling terms of an item's id and a statement's context, sorted and joined by spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope(pub String);

impl Scope {
    pub fn new(item: &str, context: &str) -> Self {
        // When a note was written is not what it is about.
        static DATE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)(19|20)[0-9]{2}[-_./年]?[01]?[0-9]([-_./月]?[0-3]?[0-9]日?)?|(day|week)[-_ ]?[0-9]+")
                .expect("the pattern is valid")
        });
        let extension = item.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'));
        let place = format!("{}, {context}", extension.map_or(item, |(stem, _)| stem));
        let mut tokens = tokens(&without_generic_chinese(&DATE.replace_all(&place, ",")));
        tokens.retain(|token| {
            let initial = token.class == Class::Word && token.word.len() == 1;
            !initial && token.class != Class::Month && !is_generic(&token.term)
        });
        Self(Vec::from_iter(BTreeSet::from_iter(terms(&tokens))).join(" "))
    }

    /// A headline says what happened. Only the names in it say to what.
    pub fn of_headline(context: &str) -> Self {
        let names = context.split_whitespace().filter(|word| word.contains(char::is_uppercase));
        Self::new("", &Vec::from_iter(names).join(" "))
    }

    pub fn terms(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    pub fn has(&self, term: &str) -> bool {
        self.terms().any(|own| own == term)
    }

    /// Whether each scope names something that neither the other one nor the statements, whose
    /// terms are `said`, mention.
    pub fn clashes(&self, other: &Self, said: &[String]) -> bool {
        let exceeds = |one: &Self, another: &Self| {
            one.terms().any(|term| !another.has(term) && !said.iter().any(|t| t == term))
        };
        exceeds(self, other) && exceeds(other, self)
    }
}
