//! The entries of `notices.toml`.

use serde::Deserialize;

use crate::text::lexicon::Pattern;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Notices {
    pub events: Pattern,
    pub hints: Pattern,
    pub routine: Pattern,
    pub standing: Pattern,
    pub sentence: Pattern,
    pub own_affair: Pattern,
    pub future: Pattern,
    pub date: Pattern,
}
