//! The entries of `layout.toml`.

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    pub naming_heads: Words,
    pub counting_heads: Words,
    pub dates: Pattern,
    pub pointers: Pattern,
    pub states: Pattern,
    pub assertions: Pattern,
    pub topics: Pattern,
    pub page_numbers: Pattern,
    pub unnamed_sheets: Pattern,
}
