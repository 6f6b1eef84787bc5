//! The entries of `mail.toml`.

use serde::Deserialize;

use crate::text::lexicon::Pattern;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mail {
    pub replies: Pattern,
    pub forwards: Pattern,
    pub attributions: Pattern,
    pub originals: Pattern,
    pub footers: Pattern,
}
