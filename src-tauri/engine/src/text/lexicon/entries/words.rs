//! The entries of `words.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::text::lexicon::Words;

/// Words, by what they stand for.
type Groups = BTreeMap<String, Words>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Classes {
    pub filler: Words,
    pub conjunction: Words,
    pub ending: Words,
    pub status: Words,
    pub quantity: Words,
    pub plain: Words,
    pub negation: Words,
    pub forms: Groups,
    pub symbols: Groups,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grammar {
    pub articles: Words,
    pub pronouns: Words,
    pub acronyms: Words,
    pub clitics: Words,
    pub bound_clitics: Words,
    pub negating_endings: Words,
    pub negating_prefixes: Words,
    pub closing_states: Words,
    pub linked_states: Words,
    pub linking: Words,
    pub unlinking: Words,
    pub abbreviations: Words,
    pub number_abbreviations: Words,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Numbers {
    pub ordinal_endings: Words,
    pub tens_endings: Words,
    pub units: Words,
    pub words: Groups,
    pub loose: Groups,
    pub magnitudes: BTreeMap<String, usize>,
    pub characters: BTreeMap<char, u64>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dates {
    pub doubtful_months: Words,
    pub rhythm_endings: Words,
    pub numbered_periods: Words,
    pub year_marks: Words,
    pub month_marks: Words,
    pub day_marks: Words,
    pub title_day_marks: Words,
    pub months: Groups,
}
