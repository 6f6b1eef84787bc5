//! A claim is an identity and a state. Its words are in its evidence, one row for each item and
//! wording that has carried it.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Earlier, ItemRef, Whereabouts};
use crate::base::{ClaimId, EvidenceId, Time};
use crate::text::in_context;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ClaimState {
    Holds,
    Corrected,
    Withdrawn,
}

/// A claim in the words of one item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Cited {
    pub claim: ClaimId,
    pub item: String,
    /// Where a web item can be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub link: Option<String>,
    /// `context › statement`, which reads on its own.
    pub text: String,
    /// The item's own characters.
    pub quote: String,
    /// The title, headings and keys above the statement.
    pub context: String,
    pub statement: String,
}

impl Cited {
    pub(crate) fn new(
        claim: ClaimId,
        item: &ItemRef,
        context: &str,
        statement: &str,
        quote: &str,
    ) -> Self {
        let text = in_context(context, statement);
        Self {
            claim,
            item: item.key.clone(),
            link: item.link.clone(),
            text,
            quote: quote.into(),
            context: context.into(),
            statement: statement.into(),
        }
    }

    /// Whether the statement is a field that is there for programs: an id, a link, a stamp, a flag,
    /// or the name that its context has already.
    pub(crate) fn is_plumbing(&self) -> bool {
        static FIELD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(\S*(_id|Id|_at|At|url|link)|id|uuid|code): \S+$|^\S+: (true|false)$")
                .expect("the pattern is valid")
        });
        let name =
            self.statement.split_once(": ").and_then(|(_, value)| self.context.strip_suffix(value));
        name.is_some_and(|rest| rest.is_empty() || rest.ends_with(' '))
            || FIELD.is_match(&self.statement)
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Claim {
    #[serde(flatten)]
    pub cited: Cited,
    pub state: ClaimState,
    pub since: Time,
    /// When it was corrected or withdrawn.
    pub until: Option<Time>,
    pub corrected_by: Option<ClaimId>,
    /// When the user said that its correction was wrong.
    pub restored_at: Option<Time>,
}

/// Which claims to list. The default is all of them.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct LedgerQuery {
    /// Words that must all occur.
    pub search: Option<String>,
    /// A local date: the ledger as it stood at the end of that day.
    pub on: Option<chrono::NaiveDate>,
    /// Only this many, the newest.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ClaimHistory {
    pub watch: String,
    /// The claims that this one corrected, itself, and those that corrected it, oldest first.
    pub timeline: Vec<Claim>,
    pub evidence: Vec<Testimony>,
}

/// A span of time over which an item carried a claim in certain words.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Testimony {
    pub source: String,
    pub item: String,
    pub quote: String,
    pub since: Time,
    pub until: Option<Time>,
}

/// A claim in a line of corrections.
pub struct PastValue {
    pub earlier: Earlier,
    pub gist: i64,
    /// The watch's count of runs when it was made.
    pub run: i64,
    pub was_a_correction: bool,
}

/// One item's statement in support of a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    pub id: EvidenceId,
    pub claim: ClaimId,
    pub item: ItemRef,
    /// The statement's key within its item.
    pub key: i64,
    pub context: String,
    pub text: String,
    pub quote: String,
}

impl Evidence {
    pub fn whereabouts(&self) -> Whereabouts<'_> {
        Whereabouts::new(&self.item, &self.context)
    }
    pub fn cite(&self) -> Cited {
        Cited::new(self.claim, &self.item, &self.context, &self.text, &self.quote)
    }
}
