//! A draft: exactly what would go where.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Action, Actor, Agency, TargetSpec};
use crate::base::{ActionId, ClaimId, DraftId, EntryId, WatchId};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Draft {
    pub target: TargetSpec,
    pub payload: Payload,
    /// Exactly where the payload goes.
    pub destination: String,
    /// The very characters that go there.
    pub wire: String,
    pub state: DraftState,
    pub can_be_undone: bool,
    /// Why the last attempt failed, or why its outcome is unknown.
    pub error: Option<String>,
    /// The claims in it that have been corrected or withdrawn since it was drafted, or have come back.
    pub stale: Vec<String>,
    pub receipt: Option<Receipt>,
    #[serde(skip)]
    pub(crate) id: DraftId,
    /// `None` for an entry that is being forwarded.
    #[serde(skip)]
    pub(crate) watch: Option<WatchId>,
    /// The watch whose text it has, unless that may be any.
    #[serde(skip)]
    pub(crate) about: Option<WatchId>,
    #[serde(skip)]
    pub(crate) action: Option<ActionId>,
    #[serde(skip)]
    pub(crate) agency: Agency,
    /// The entry that asks for a decision on it, if one was ever needed.
    #[serde(skip)]
    pub(crate) entry: Option<EntryId>,
    #[serde(skip)]
    pub(crate) title: String,
    #[serde(skip)]
    pub(crate) is_urgent: bool,
    #[serde(skip)]
    pub(crate) attempts: u32,
}

impl Draft {
    pub(crate) fn actor(&self) -> Actor {
        if self.entry.is_some() { Actor::User } else { Actor::Policy }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum DraftState {
    Waiting,
    /// It has leave, and is carried out at the next chance.
    Released,
    Sending,
    /// It has not arrived, and may be approved again.
    Failed,
    /// It may have arrived.
    Unknown,
    Done,
    Rejected,
    /// Its action was stepped down or removed first.
    Cancelled,
    Undone,
}

pub struct NewDraft<'a> {
    pub action: &'a Action,
    pub payload: Payload,
    /// What it is about, in one line.
    pub title: String,
    pub is_urgent: bool,
    /// Those that it affirms, and those that it says are over.
    pub claims: Vec<ClaimId>,
    pub retired: Vec<ClaimId>,
    pub about: Option<WatchId>,
}

/// What is sent, as people read and edit it. A target escapes it on its way out.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Payload {
    /// A message's or an issue's title, or a file's name.
    pub name: String,
    pub content: String,
    /// The same for the same action and content, and for nothing else.
    pub key: String,
    /// Further fields for a generic webhook.
    #[ts(type = "unknown")]
    pub details: Value,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Receipt {
    pub link: Option<String>,
    /// An issue's.
    pub number: Option<u64>,
}
