//! The record of every decision and action. Nothing edits or prunes it. Removing a watch leaves its
//! records with the hash of each payload, and takes the text away.

use serde::Serialize;
use ts_rs::TS;

use super::{Agency, Watch};
use crate::base::{EntryId, Time, WatchId};

#[derive(Clone, Debug, Serialize, TS)]
pub struct AuditRecord {
    pub at: Time,
    pub by: Actor,
    pub event: AuditEvent,
    /// `None` for forwarding.
    pub watch: Option<String>,
    pub agency: Option<Agency>,
    /// For a permission that was changed, the agency that it had.
    pub agency_before: Option<Agency>,
    /// It records a test or a delivery that failed.
    pub failed: bool,
    pub target: String,
    pub entry: Option<EntryId>,
    /// The very characters, until their watch is removed, and their SHA-256.
    pub payload: Option<String>,
    pub hash: Option<String>,
    /// A link, a cause or the user's note.
    pub result: String,
    /// The watch whose text the payload has, also in a forwarded copy.
    #[serde(skip)]
    pub(crate) about: Option<WatchId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Actor {
    User,
    /// Tidings, within the permission that the user has given.
    Policy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum AuditEvent {
    /// An action was added, or its permission changed.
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
        event: AuditEvent,
        watch: Option<&Watch>,
        target: &str,
        result: String,
    ) -> Self {
        Self {
            at,
            by: Actor::User,
            event,
            watch: watch.map(|watch| watch.spec.name.clone()),
            about: watch.map(|watch| watch.id),
            agency: None,
            agency_before: None,
            failed: false,
            target: target.to_owned(),
            entry: None,
            payload: None,
            hash: None,
            result,
        }
    }
}
