//! The record of every decision and action. Nothing edits or prunes it, not even removing a watch.

use serde::Serialize;
use ts_rs::TS;

use super::Agency;
use crate::clock::Time;
use crate::id::EntryId;

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct AuditRecord {
    pub at: Time,
    pub by: Actor,
    pub event: Event,
    /// `None` for forwarding.
    pub watch: Option<String>,
    pub agency: Option<Agency>,
    pub target: String,
    pub entry: Option<EntryId>,
    /// The very characters, and their SHA-256.
    pub payload: Option<String>,
    pub hash: Option<String>,
    /// A link, a cause or the user's note.
    pub result: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Actor {
    User,
    /// Tidings, within the leave that the user has given.
    Policy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[ts(rename = "AuditEvent")]
#[non_exhaustive]
pub enum Event {
    /// An action was added, or its leave changed.
    Set,
    Removed,
    Tested,
    Drafted,
    Edited,
    Approved,
    Rejected,
    Cancelled,
    Sending,
    Sent,
    Failed,
    Unknown,
    Undone,
}

impl AuditRecord {
    /// For what concerns no draft.
    pub(crate) fn of(
        at: Time,
        event: Event,
        watch: Option<&str>,
        target: &str,
        result: String,
    ) -> Self {
        let (watch, target) = (watch.map(str::to_owned), target.to_owned());
        Self {
            at,
            by: Actor::User,
            event,
            watch,
            agency: None,
            target,
            entry: None,
            payload: None,
            hash: None,
            result,
        }
    }
}
