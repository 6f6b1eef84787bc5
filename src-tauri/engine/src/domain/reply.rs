//! What the ledger says to a question that is asked once.

use serde::Serialize;
use ts_rs::TS;

use super::{Claim, WatchClaim};

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Reply {
    /// The text of the best claim or of a conclusion, or nothing if the ledger does not know.
    pub answer: Option<String>,
    /// The language model that wrote the answer, if one did.
    pub model: Option<String>,
    /// Best first.
    pub claims: Vec<Support>,
}

/// A claim that bears on a question.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Support {
    #[serde(flatten)]
    pub claim: WatchClaim,
    /// The name of the source that its item is in.
    pub source: String,
    /// The claim that it corrected.
    pub was: Option<Claim>,
}
