//! The entries of `calendar.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calendar {
    pub forms: BTreeMap<String, String>,
    pub quarters: BTreeMap<String, Words>,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub leads: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub weak_leads: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub naming: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub counting: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub through: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub ahead: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub happened: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub behind: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub moves: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub arrives: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub leaves: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub former: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub called_off: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub bounding: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub bounded: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub denials: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub resumes: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub firm: Pattern,
}
