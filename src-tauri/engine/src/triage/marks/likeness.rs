//! Whether two findings are alike. That they share a heading is never enough.

use std::cmp::Ordering;
use std::collections::HashSet;

use crate::domain::{Finding, Reason, SectionKind};
use crate::text::{Class, ItemKind, LEXICON, Token, ValueType, is_generic, tokens, words};
use crate::triage::delta::{Delta, Shape};
use crate::triage::intent::Intent;
use crate::triage::weight::weigh;

/// The most tokens of a statement that is only a name, as in a list of companies.
const NAME_TOKENS: usize = 5;

/// The most tokens of a field that is a value by itself. A longer one is prose in a cell.
const VALUE_TOKENS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    /// Another row came to the same list, or left it.
    List,
    /// A field of the same name changed in the same way in another row or record.
    Field,
    /// A sentence with mostly the same words changed in the same way.
    Words,
    /// The same field or sentence, with other values.
    Same,
}

/// The greater is the closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    pub closeness: Closeness,
    /// A price that falls is more like its last fall than its last rise.
    is_the_same_change: bool,
}

/// What happened to a statement, whatever that is about.
#[derive(PartialEq, Eq)]
struct Change {
    shape: Shape,
    direction: Option<Ordering>,
    is_of_a_date: bool,
    is_of_a_value: bool,
    is_of_a_price: bool,
    is_in_prose: bool,
}

/// What findings are compared by.
pub struct Traits {
    item: String,
    item_kind: ItemKind,
    context: String,
    /// The context of the list that it came to or left. That of a source's records is empty.
    list: Option<String>,
    /// The terms of its field's name, if it has one.
    field: HashSet<String>,
    /// Those that say what it is about.
    words: HashSet<String>,
    change: Change,
    is_an_alarm: bool,
    is_a_demand: bool,
    /// Whether it has one of the intent's names, if the intent has any.
    pub is_of_a_subject: bool,
}

impl Traits {
    pub fn of(kind: SectionKind, finding: &Finding, intent: &Intent) -> Self {
        let (delta, cited) = (Delta::new(kind, finding), &finding.cited);
        // An entry is told as one, so each of its sentences goes by its headline.
        let headline = finding.headline.as_ref().filter(|_| delta.is_in_an_entry());
        let mut words = words(&tokens(headline.unwrap_or(&cited.statement)));
        words.retain(|it| !is_generic(it));
        let cause = weigh(&delta).1;
        let ends = delta.gained.iter().any(|it| it.class == Class::Ending);
        Self {
            item: cited.item.clone(),
            item_kind: finding.basis.item_kind,
            context: cited.context.clone(),
            list: list(&delta),
            field: if headline.is_some() { HashSet::new() } else { delta.wording.field.clone() },
            words: words.into_iter().collect(),
            change: Change::of(&delta),
            is_an_alarm: ends
                || matches!(cause, Reason::Alarming | Reason::Severe)
                || delta.turns(&LEXICON.weights.alarm)
                || headline.is_some_and(|it| LEXICON.weights.alarm.is_match(&it.to_lowercase())),
            is_a_demand: cause == Reason::Terms,
            is_of_a_subject: intent.has_as_a_subject(cited),
        }
    }

    pub fn likeness(&self, other: &Self) -> Option<Likeness> {
        let is_the_same_change = self.change == other.change;
        let has_the_field = !self.field.is_empty() && self.field == other.field;
        let are_fields = !self.field.is_empty() && !other.field.is_empty();
        let closeness = if (&self.item, &self.context) == (&other.item, &other.context)
            && (has_the_field || (!are_fields && self.words == other.words))
        {
            Closeness::Same
        } else if self.change.shape != other.change.shape {
            return None;
        } else if !are_fields && self.shares_most_words_with(other) {
            Closeness::Words
        } else if self.list.is_some() || other.list.is_some() {
            let is_shared =
                self.list == other.list && (self.item == other.item || self.are_listed(other));
            is_shared.then_some(Closeness::List)?
        } else {
            // Two pages are two vendors', where notes and records are rows of one table.
            let is_near = self.item == other.item
                || (self.item_kind == other.item_kind && self.item_kind != ItemKind::Page);
            (has_the_field && is_near && is_the_same_change).then_some(Closeness::Field)?
        };
        Some(Likeness { closeness, is_the_same_change })
    }

    /// Whether it has something that `other` lacks, and that nobody would want to miss by accident.
    pub fn risks_more_than(&self, other: &Self) -> bool {
        let overturns = self.change.shape == Shape::Replaced && self.change.is_of_a_value;
        (self.is_an_alarm && !other.is_an_alarm)
            || (self.is_a_demand && !other.is_a_demand)
            || (self.change.is_of_a_price && !other.change.is_of_a_price)
            || (overturns && !other.change.is_of_a_value)
    }

    /// Whether it only has other words, where `other` had another value.
    pub fn only_rewords(&self, other: &Self) -> bool {
        self.change.shape == Shape::Replaced
            && !self.change.is_of_a_value
            && other.change.is_of_a_value
    }

    fn shares_most_words_with(&self, other: &Self) -> bool {
        let shared = self.words.intersection(&other.words).count();
        shared >= 2 && 2 * shared > self.words.len().max(other.words.len())
    }

    fn are_listed(&self, other: &Self) -> bool {
        self.item_kind == other.item_kind && is_listed(self.item_kind)
    }
}

impl Change {
    fn of(delta: &Delta) -> Self {
        Self {
            shape: delta.shape,
            direction: delta.direction(),
            is_of_a_date: delta.changes_a(ValueType::Date),
            is_of_a_value: delta.changed().any(Token::is_value),
            is_of_a_price: delta.tokens.iter().flatten().any(Token::is_currency),
            is_in_prose: delta.tokens.iter().any(|it| it.len() > VALUE_TOKENS),
        }
    }
}

fn list(delta: &Delta) -> Option<String> {
    let Finding { cited, basis, row, .. } = delta.finding;
    let is_edited = delta.shape == Shape::Replaced && delta.before != delta.wording.text;
    let is_a_name = || {
        delta.changed().count() <= NAME_TOKENS
            && delta.changed().all(|it| it.class == Class::Word)
            && cited.field.is_none()
            && !cited.statement.ends_with(['.', '!', '?', '。', '！', '？'])
    };
    match basis.with_item {
        _ if is_edited => None,
        true => is_listed(basis.item_kind).then(String::new),
        false => basis
            .list
            .clone()
            .or_else(|| (row.is_some() || is_a_name()).then(|| cited.context.clone())),
    }
}

/// Whether a source's items of this kind are the rows of one list. Notes and news may be about anything.
fn is_listed(kind: ItemKind) -> bool {
    matches!(kind, ItemKind::Record | ItemKind::Part | ItemKind::Release)
}
