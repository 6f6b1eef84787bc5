//! The entries of `keys.toml`.

use serde::Deserialize;

use crate::text::lexicon::Words;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    pub names: Words,
    pub ids: Words,
    pub subjects: Words,
    pub editions: Words,
    pub starts: Words,
    pub limits: Words,
    pub values: Words,
    pub ordinals: Words,
    pub rankings: Words,
    pub stamped: Words,
    pub stamping: Words,
    pub fillers: Words,
    pub plans: Words,
    pub created: Words,
}
