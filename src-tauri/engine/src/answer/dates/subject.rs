//! Whether two statements with one date are about one event.
//!
//! To join two events hides one of them, which is worse than a line too many. So each statement
//! may say more than the other, but they may not say different things.

use std::collections::HashSet;

use crate::base::ItemId;
use crate::domain::Evidence;
use crate::text::{Class, Gloss, ItemKind, LEXICON, Word, Written, glossed};

#[derive(Clone)]
pub struct Subject {
    item: ItemId,
    context: String,
    text: String,
    is_a_field: bool,
    is_a_headline: bool,
    /// The date is that of its heading or row.
    is_dated_from_above: bool,
    is_an_ending: bool,
    /// Names and figures, and all other words that say what it is about.
    names: HashSet<String>,
    words: HashSet<String>,
}

impl Subject {
    pub fn is_a_headline(evidence: &Evidence) -> bool {
        evidence.item.kind == ItemKind::Entry && evidence.context.is_empty()
    }

    pub fn of(evidence: &Evidence) -> Self {
        let Evidence { item, context, text, field, .. } = evidence;
        let (own, is_dated) = undated_words(text);
        let is_a_field = field.as_ref().is_some_and(|it| !it.value.ends_with(['.', '。']));
        let stands_alone = !is_a_field && own.iter().any(Word::is_proper);
        let above = if stands_alone { Vec::new() } else { undated_words(context).0 };
        // "The library" may stand for a subject that was named before, or be one.
        let is_a_noun = |it: &Word| it.gloss == Gloss::Pronoun && it.term.contains('_');
        let is_a_name = |it: &&Word| it.is_proper() || it.class == Class::Number || is_a_noun(it);
        let is_telling = |it: &&Word| {
            it.is_topical()
                && !it.is_among(&LEXICON.positions.events)
                && !it.is_among(&LEXICON.positions.pending)
        };
        let all = || own.iter().chain(&above);
        let lower = text.to_lowercase();
        Self {
            item: item.id,
            context: context.clone(),
            text: text.clone(),
            is_a_field,
            is_a_headline: Self::is_a_headline(evidence),
            is_dated_from_above: !is_dated,
            is_an_ending: own.iter().any(|it| it.gloss == Gloss::Ends)
                || LEXICON.weights.alarm.is_match(&lower),
            names: all().filter(is_a_name).map(|it| it.term.clone()).collect(),
            words: all()
                .filter(|it| !is_a_name(it))
                .filter(is_telling)
                .map(|it| it.term.clone())
                .collect(),
        }
    }

    pub fn is_that_of(&self, other: &Self) -> bool {
        let is_one_item = self.item == other.item;
        if is_one_item && self.is_a_field && other.is_a_field {
            return self.context == other.context
                && (self.is_dated_from_above
                    || other.is_dated_from_above
                    || self.words == other.words);
        }
        // The ledger has found that the same words are about two things here.
        if self.text == other.text && !self.is_a_headline && !other.is_a_headline {
            return self.context == other.context && is_one_item;
        }
        let [own_names, other_names, own_words, other_words] = [
            (&self.names, other),
            (&other.names, self),
            (&self.words, other),
            (&other.words, self),
        ]
        .map(|(terms, side)| terms.iter().any(|term| !side.has(term)));
        let shared = self.names.iter().chain(&self.words).filter(|it| other.has(it)).count();
        let is_within = !(own_names || own_words) || !(other_names || other_words);
        match (own_names && other_names, shared) {
            (true, _) | (_, 0) => false,
            _ if is_one_item && self.is_a_headline != other.is_a_headline => true,
            _ if self.is_an_ending != other.is_an_ending => is_within && shared > 1,
            _ => is_within || (shared > 1 && !(own_words && other_words)),
        }
    }

    fn has(&self, term: &str) -> bool {
        self.names.contains(term) || self.words.contains(term)
    }
}

/// The words of `text` apart from its dates, and whether it has any.
fn undated_words(text: &str) -> (Vec<Word>, bool) {
    let mut text = Written::plain(text).into_owned();
    let dates = Written::all_in(&text);
    // An article keeps the "on" before a date from reading as a state.
    let article = format!(" {} ", LEXICON.positions.definite.iter().next().unwrap_or_default());
    dates.iter().rev().for_each(|date| text.replace_range(date.span.clone(), &article));
    (glossed(&text), !dates.is_empty())
}
