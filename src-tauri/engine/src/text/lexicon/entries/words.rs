//! The entries of `words.toml`, `roles.toml` and `spelling.toml`.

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
    pub availability: Words,
    pub unavailability: Words,
    pub forms: Groups,
    pub phrases: Groups,
    pub symbols: Groups,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grammar {
    pub endings: Words,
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
    pub yuan: Words,
    pub currencies: Words,
    pub rate_words: Words,
    pub singles: Words,
    pub gratis: Words,
    pub short_units: Groups,
    pub short_magnitudes: Groups,
    pub scales: BTreeMap<String, BTreeMap<String, f64>>,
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
    pub hour_marks: Words,
    pub weekdays: Words,
    pub spans: Words,
    pub mornings: Words,
    pub afternoons: Words,
    pub months: Groups,
}

/// The sides of each group of opposed words.
pub type Roles = BTreeMap<String, Groups>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spelling {
    pub vowels: String,
    pub last_letters: String,
    pub like_sounds: Words,
    pub inflections: Words,
    pub variants: Words,
    pub lookalikes: Words,
    pub surnames: Words,
}
