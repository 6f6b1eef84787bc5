//! What became of a finding after its brief was written.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::Time;
use crate::domain::Cited;
use crate::text::clip;

/// The most characters of a statement that is quoted.
const QUOTED: usize = 240;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Afterwards {
    pub code: Fate,
    pub at: Time,
    /// A sentence or two that say so.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Corrected,
    Withdrawn,
    /// The user said that the correction was wrong.
    Reversed,
    /// The user kept one side of the conflict.
    Confirmed,
    /// The user said that both sides stand.
    Dismissed,
    /// One side of the conflict ended before the user had settled it.
    Resolved,
}

impl Afterwards {
    pub(crate) fn corrected(at: Time, by: &Cited) -> Self {
        let text = t!("This was later corrected: “{}”", quoted(by));
        Self { code: Fate::Corrected, at, text }
    }

    pub(crate) fn withdrawn(at: Time) -> Self {
        Self { code: Fate::Withdrawn, at, text: t!("This was later withdrawn.").into() }
    }

    pub(crate) fn reversed(at: Time) -> Self {
        Self { code: Fate::Reversed, at, text: t!("You reversed this correction.").into() }
    }

    pub(crate) fn confirmed(at: Time, kept: &Cited) -> Self {
        let text = t!("You confirmed the conflict, and kept “{}”", quoted(kept));
        Self { code: Fate::Confirmed, at, text }
    }

    pub(crate) fn dismissed(at: Time) -> Self {
        Self { code: Fate::Dismissed, at, text: t!("You said that both stand.").into() }
    }

    pub(crate) fn resolved(at: Time, ended: &Cited) -> Self {
        let text = t!("The conflict is over, since this no longer holds: “{}”", quoted(ended));
        Self { code: Fate::Resolved, at, text }
    }
}

fn quoted(cited: &Cited) -> String {
    clip(&cited.statement, QUOTED)
}
