//! The entries of `questions.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::text::lexicon::{Pattern, Words};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Questions {
    pub framing: Pattern,
    pub latest: Pattern,
    pub amounts: Words,
    pub kinds: BTreeMap<Sought, Pattern>,
}

/// The kind of value that a question asks for. Of two that match, the earlier one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sought {
    Whether,
    When,
    Duration,
    Price,
    Amount,
    Who,
    Place,
}
