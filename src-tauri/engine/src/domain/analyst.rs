//! Who does the research, what that costs, and who stands in.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Usage;
use crate::base::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum AnalystKind {
    #[default]
    Rules,
    OnDevice,
    Llm,
}

impl AnalystKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rules => t!("the rules"),
            Self::OnDevice => t!("the on-device model"),
            Self::Llm => t!("the language model"),
        }
    }
}

/// A time during which another analyst stands in for this one.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Fallback {
    pub analyst: AnalystKind,
    pub cause: String,
    pub since: Time,
}

/// What the language model cost for one watch on one local day.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Spend {
    pub day: NaiveDate,
    /// `None` for tests of the connection, and for watches that have been removed.
    pub watch: Option<String>,
    #[serde(flatten)]
    pub usage: Usage,
    /// The provider did not say for some call, so its figures are a guess.
    pub estimated: bool,
}
