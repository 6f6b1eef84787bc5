//! Two standing claims that disagree, where Tidings cannot tell which is right.

use serde::Serialize;
use ts_rs::TS;

use super::Claim;
use crate::base::{ClaimId, ConflictId, Time};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Conflict {
    pub id: ConflictId,
    /// The older one first.
    pub claims: [WatchClaim; 2],
    /// When it was found.
    pub since: Time,
}

/// A claim with the name of its watch.
#[derive(Clone, Debug, Serialize, TS)]
pub struct WatchClaim {
    #[serde(flatten)]
    pub claim: Claim,
    pub watch: String,
}

#[derive(Clone, Copy, Debug)]
pub struct StoredConflict {
    pub id: ConflictId,
    /// The older one first.
    pub claims: [ClaimId; 2],
    pub since: Time,
    pub settled_at: Option<Time>,
    /// The claim that the user said is right. A conflict that is settled without one was dismissed.
    pub kept: Option<ClaimId>,
}
