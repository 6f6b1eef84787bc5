//! How much a brief matters, and then how it reaches the user. Both are pure functions.

mod delivery;
mod intent;
mod keyword;
mod level;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use delivery::{Attention, Route, route};
pub use intent::Intent;
pub use keyword::keywords_for;
pub use level::{Reason, grade, overall, weigh};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Level {
    #[default]
    None,
    Minor,
    Major,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Delivery {
    #[default]
    Silent,
    Digest,
    Notify,
}

/// Which levels may interrupt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Policy {
    #[default]
    Threshold,
    All,
    DigestOnly,
}

/// What was decided about a brief, and why.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Triage {
    pub level: Level,
    pub reason: Reason,
    pub route: Route,
}
