//! The entries of `pages.toml`.

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pages {
    pub currencies: Words,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub controls: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub unfolding: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub asides: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub sponsored: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub related: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub ornaments: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Walls {
    pub bot: Pattern,
    pub portal: Pattern,
    pub login: Pattern,
    pub error: Pattern,
    pub shell: Pattern,
    pub forwarding: Pattern,
}
