//! The entries of `pages.toml`.

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pages {
    pub currencies: Words,
    pub stock: Pattern,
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
