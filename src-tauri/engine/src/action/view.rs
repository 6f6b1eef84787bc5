//! Actions and drafts as they are shown: what is stored, and what the target makes of it.

use serde::Serialize;
use ts_rs::TS;

use crate::base::{ActionId, Error, Result};
use crate::domain::{
    DraftState, Payload, Permission, Receipt, StoredAction, StoredDraft, TargetSpec,
};
use crate::target::{self, Form};
use crate::text::unescape_markdown;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Action {
    pub id: ActionId,
    pub target: TargetSpec,
    #[serde(flatten)]
    pub permission: Permission,
    pub can_be_undone: bool,
    /// For forwarding: why the last attempt failed.
    pub error: Option<String>,
}

/// An action of an unknown kind is shown too, so that it can be removed.
impl From<StoredAction> for Action {
    fn from(StoredAction { id, target, permission, error, .. }: StoredAction) -> Self {
        Self { can_be_undone: target::can_be_undone(&target), id, target, permission, error }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Draft {
    pub target: TargetSpec,
    pub payload: Payload,
    /// The payload's text as it will be read there.
    pub preview: String,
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
}

impl TryFrom<StoredDraft> for Draft {
    type Error = Error;

    fn try_from(stored: StoredDraft) -> Result<Self> {
        let StoredDraft { target, payload, state, error, stale, receipt, .. } = stored;
        Ok(Self {
            preview: match target::form(&target)? {
                Form::Issue | Form::File => unescape_markdown(&payload.content),
                Form::Message | Form::Data => payload.content.clone(),
            },
            destination: target::destination(&target, &payload)?,
            wire: target::wire(&target, &payload)?,
            can_be_undone: target::can_be_undone(&target),
            target,
            payload,
            state,
            error,
            stale,
            receipt,
        })
    }
}
