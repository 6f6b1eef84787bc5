//! The entries that a lexicon may have. The files say what each one is for.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Pattern, Words};

/// Words, by what they stand for.
type Groups = BTreeMap<String, Words>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lexicon {
    pub classes: Classes,
    pub grammar: Grammar,
    pub numbers: Numbers,
    pub dates: Dates,
    pub subjects: Subjects,
    pub cues: Cues,
    pub intents: Intents,
    pub pages: Pages,
    pub walls: Walls,
}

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
    pub heading_numerals: Words,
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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Subjects {
    pub generic: Words,
    pub broad: Words,
    pub numbered: Words,
    pub price: Words,
    pub naming_heads: Words,
    pub status_fields: Words,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cues {
    pub update: Words,
    pub formerly: Words,
    pub past: Words,
    pub not_past: Words,
    pub past_tense: Pattern,
    pub present: Words,
    pub hedge: Words,
    pub not_hedge: Words,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub timestamp: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub orders: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Intents {
    pub asking: Words,
    pub shutdown: Alarm,
    pub vulnerability: Alarm,
    pub price_change: Alarm,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Alarm {
    pub reports: Pattern,
    pub asks: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pages {
    pub currencies: Words,
    pub stock: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub volatile: Pattern,
    pub posted: Words,
    pub recent_days: Words,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Walls {
    pub bot: Pattern,
    pub portal: Pattern,
    pub login: Pattern,
    pub error: Pattern,
    pub shell: Pattern,
}
