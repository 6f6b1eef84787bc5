//! The entries of `intents.toml`, `concepts.toml` and `weights.toml`.

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Intents {
    pub framing: Words,
    pub wish: Pattern,
    pub own_affair: Pattern,
    pub declining: Pattern,
    pub between: Pattern,
    pub kinds: Kinds,
    pub bounds: Bounds,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kinds {
    pub added: Pattern,
    pub removed: Pattern,
    pub changed: Pattern,
    pub up: Pattern,
    pub down: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bounds {
    pub below: Pattern,
    pub above: Pattern,
    pub at_most: Pattern,
    pub at_least: Pattern,
    pub or_less: Pattern,
    pub or_more: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Aspect {
    pub value: Option<ValueType>,
    pub asks: Pattern,
    pub says: Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ValueType {
    Figure,
    Date,
    Name,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    pub alarm: Pattern,
    pub denial: Pattern,
    pub own_end: Pattern,
    pub demand: Pattern,
    pub dateline: Pattern,
    pub signpost: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub reference: Pattern,
}
