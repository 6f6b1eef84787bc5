//! The entries of `layout.toml`.

use serde::Deserialize;

use crate::text::lexicon::Words;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    pub naming_heads: Words,
    pub heading_numerals: Words,
}
