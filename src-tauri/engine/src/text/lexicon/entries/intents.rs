//! The entries of `intents.toml`.

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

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
