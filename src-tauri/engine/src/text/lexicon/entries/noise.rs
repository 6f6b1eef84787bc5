//! The entries of `noise.toml`.

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Noise {
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub clocks: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub counters: Pattern,
    pub posted: Words,
    pub recent_days: Words,
}
