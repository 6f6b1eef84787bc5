//! The entries of `subjects.toml`.

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Subjects {
    pub generic: Words,
    pub broad: Words,
    pub numbered: Words,
    pub price: Words,
    pub status_fields: Words,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cues {
    pub update: Words,
    pub not_update: Words,
    pub revision: Words,
    pub formerly: Words,
    pub past: Words,
    pub not_past: Words,
    pub past_tense: Pattern,
    pub present: Words,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub timestamp: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub orders: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Series {
    pub marks: Pattern,
    pub periodicals: Words,
    pub meetings: Words,
    pub date_fields: Words,
}
