//! What a finding's level rests on: its weight, and its relevance to the intent.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Cited;
use crate::text::{ItemKind, Stake};

/// How much a finding changes by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Weight {
    /// A ticked task, or a document's own date.
    None,
    /// Other words, or a patch version. It counts only if the intent asks for it by name.
    #[default]
    Light,
    /// A fact or a row that comes or goes. It counts if the intent covers it.
    Notable,
    /// A value that is overturned, a ban, a duty or a shutdown. It counts without an intent too.
    Heavy,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", tag = "code", content = "words")]
pub enum Relevance {
    /// There is no intent.
    #[default]
    Open,
    /// No part of the intent can be applied to this source.
    Undecided,
    /// These words of the intent cover it.
    Matches(String),
    /// The on-device model finds it near to these words in meaning.
    Near(String),
    Beside,
}

impl Relevance {
    pub fn explain(&self) -> Option<String> {
        match self {
            Self::Open => None,
            Self::Undecided => Some(
                t!("No part of the intent applies to this source, so weight alone decided.").into(),
            ),
            Self::Matches(words) => Some(t!("It matches “{words}” in the intent.", words)),
            Self::Near(words) => {
                Some(t!("It is near in meaning to “{words}” in the intent.", words))
            }
            Self::Beside => Some(t!("No part of the intent matches it.").into()),
        }
    }
}

/// What the analysts saw of a finding that its words do not show. With this a stored finding can be
/// graded again.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Basis {
    /// What kind of thing it overturns.
    pub stake: Stake,
    pub item_kind: ItemKind,
    /// If it came, went or moved with a row that has a name, the context of that row's list.
    pub list: Option<String>,
    /// It came or went with its whole item.
    pub with_item: bool,
    /// For a statement that has gained words, what it was before.
    pub extends: Option<String>,
    /// The value moves all the time, as a counter does.
    pub is_counter: bool,
    /// How near to the intent the on-device model found it.
    pub meaning: Option<f32>,
}

/// What a watch's sources say, as far as an intent has to be read against that.
#[derive(Default)]
pub struct Background {
    /// Statements from all over the ledger.
    pub sample: Vec<Cited>,
    /// Statements, past and present, that have one of the intent's words.
    pub related: Vec<Cited>,
}
