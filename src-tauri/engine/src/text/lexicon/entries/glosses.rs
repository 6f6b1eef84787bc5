//! The entries of `glosses.toml`.

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Positions {
    pub articles: Words,
    pub indefinite: Words,
    pub auxiliaries: Words,
    pub linking: Words,
    pub definite: Words,
    pub openers: Words,
    pub towards: Words,
    pub acronyms: Words,
    pub firms: Words,
    pub common_endings: Words,
    pub offices: Words,
    pub before_a_verb: Words,
    pub verb_endings: Words,
    pub narrow_negations: Words,
    pub selves: Words,
    pub speakers: Words,
    pub confining: Words,
    pub idioms: Words,
    pub joining: Words,
    pub former: Words,
    pub difference: Words,
    pub pending: Words,
    pub cumulative: Words,
    pub tiers: Words,
    pub events: Words,
    pub findings: Words,
    pub studies: Words,
    pub editions: Words,
    pub occasions: Words,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stances {
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub open: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub disowned: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub bygone: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub hearsay: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub plain: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub frames: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub refuted: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub unconfirmed: Pattern,
}
