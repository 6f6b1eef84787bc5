//! A draft: exactly what would go where.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::{Actor, Agency, StoredAction, TargetSpec};
use crate::base::{ActionId, ClaimId, DraftId, EntryId, Time, WatchId};
use crate::text::clip;

#[derive(Clone, Debug)]
pub struct StoredDraft {
    pub id: DraftId,
    /// `None` for an entry that is being forwarded.
    pub watch: Option<WatchId>,
    /// The watch whose text it has, unless that may be any.
    pub about: Option<WatchId>,
    pub action: Option<ActionId>,
    pub agency: Agency,
    /// The entry that asks for a decision on it, if one was ever needed.
    pub entry: Option<EntryId>,
    pub title: String,
    pub is_urgent: bool,
    pub target: TargetSpec,
    pub payload: Payload,
    pub state: DraftState,
    pub attempts: u32,
    /// Why the last attempt failed, or why its outcome is unknown.
    pub error: Option<String>,
    /// The claims in it that have been corrected or withdrawn since it was drafted, or have come back.
    pub stale: Vec<String>,
    pub receipt: Option<Receipt>,
}

impl StoredDraft {
    /// Whose decision it is that the draft goes out.
    pub fn actor(&self) -> Actor {
        if self.entry.is_some() { Actor::User } else { Actor::Policy }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum DraftState {
    Waiting,
    /// It has permission, and is carried out at the next chance.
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
    pub action: &'a StoredAction,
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

impl Payload {
    /// The same words on another `occasion` are other content, as when a price goes up again.
    pub(crate) fn new(
        target: &TargetSpec,
        occasion: (&str, Time),
        name: &str,
        content: String,
        details: Value,
    ) -> Self {
        let named = json!([target.location, occasion.0, occasion.1, name, content]).to_string();
        Self {
            name: clip(name, 200),
            content,
            key: blake3::hash(named.as_bytes()).to_hex()[..32].into(),
            details,
        }
    }

    /// The title and the text in one, for a chat that has no titles.
    pub(crate) fn as_message(&self) -> String {
        format!("{}\n\n{}", self.name, self.content)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Receipt {
    pub link: Option<String>,
    /// An issue's.
    pub number: Option<u64>,
}
