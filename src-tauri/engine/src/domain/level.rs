//! How much a finding matters, how a brief reaches the user, and why.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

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

impl Level {
    /// For people.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => t!("none"),
            Self::Minor => t!("minor"),
            Self::Major => t!("major"),
        }
    }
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", tag = "code", content = "detail")]
pub enum Reason {
    Forced(String),
    /// Each has the words of the marked finding that this one is like.
    MarkedImportant(String),
    MarkedUnimportant(String),
    /// The language model's level and reason.
    Judged(Level, String),
    /// Of a whole brief: it moves the answer to a question of the user's.
    Answered,
    ValueCorrected,
    ValueWithdrawn,
    Alarming,
    Severe,
    Terms,
    /// It has weight only because the intent covers it.
    Asked,
    /// It has weight, and the intent does not cover it.
    Beside,
    Patch,
    #[serde(rename = "restless")]
    Counter,
    Routine,
    Wording,
    Conflict,
    /// A conflict that the intent covers.
    Disputed,
    News,
    Backfill,
    Flip,
    Muted(String),
    Nothing,
}

impl Reason {
    pub(crate) fn level(&self) -> Level {
        match self {
            Self::Judged(level, _) => *level,
            Self::Forced(_)
            | Self::MarkedImportant(_)
            | Self::Answered
            | Self::ValueCorrected
            | Self::ValueWithdrawn
            | Self::Alarming
            | Self::Severe
            | Self::Terms
            | Self::Asked
            | Self::Disputed => Level::Major,
            Self::MarkedUnimportant(_)
            | Self::Beside
            | Self::Patch
            | Self::Counter
            | Self::Routine
            | Self::Wording
            | Self::Conflict
            | Self::News
            | Self::Backfill => Level::Minor,
            Self::Flip | Self::Muted(_) | Self::Nothing => Level::None,
        }
    }
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Forced(keyword) => {
                return f.write_str(&t!("it mentions your keyword “{keyword}”", keyword));
            }
            Self::MarkedImportant(finding) => {
                return f.write_str(&t!(
                    "it is like “{finding}”, which you marked as important",
                    finding
                ));
            }
            Self::MarkedUnimportant(finding) => {
                return f.write_str(&t!(
                    "it is like “{finding}”, which you marked as not important",
                    finding
                ));
            }
            Self::Judged(_, reason) => {
                return f.write_str(&t!("the model says “{reason}”", reason));
            }
            Self::Muted(keyword) => return f.write_str(&t!("you muted “{keyword}”", keyword)),
            Self::Answered => t!("it moves the answer to one of your questions"),
            Self::ValueCorrected => t!("it corrects a date, number, status or negation"),
            Self::ValueWithdrawn => t!("it withdraws a date, number, status or negation"),
            Self::Alarming => {
                t!("it is about a shutdown, deprecation, vulnerability or price change")
            }
            Self::Terms => t!("it changes a right, a duty or a ban"),
            Self::Asked => t!("the watch's intent asks for this kind of change"),
            Self::Beside => t!("it has weight, but is beside the watch's intent"),
            Self::Patch => t!("only the later part of a version number has changed"),
            Self::Severe => t!("its source rates it major or critical"),
            Self::Counter => t!("this value moves all the time, as a counter does"),
            Self::Routine => t!("it is a document's own date, or a task being ticked"),
            Self::Wording => t!("no date, number, status or negation is overturned"),
            Self::Conflict => t!("two claims disagree, and Tidings cannot tell which is right"),
            Self::Disputed => t!("two claims disagree on something that the watch's intent covers"),
            Self::News => t!("it is new, but overturns nothing"),
            Self::Backfill => t!("it is an old entry that the source has only now listed"),
            Self::Flip => {
                t!("the source keeps going back and forth between versions that you have heard of")
            }
            Self::Nothing => t!("only the wording or layout changed, or it was known already"),
        })
    }
}

/// A delivery, named by its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Route {
    Silent,
    Minor,
    Backfill,
    DigestOnly,
    QuietHours,
    QuotaSpent,
    Major,
    Everything,
    Critical,
}

impl Route {
    pub fn delivery(self) -> Delivery {
        match self {
            Self::Silent => Delivery::Silent,
            Self::Minor
            | Self::Backfill
            | Self::DigestOnly
            | Self::QuietHours
            | Self::QuotaSpent => Delivery::Digest,
            Self::Major | Self::Everything | Self::Critical => Delivery::Notify,
        }
    }

    pub fn is_held_back(self) -> bool {
        matches!(self, Self::QuietHours | Self::QuotaSpent)
    }

    pub fn spends_quota(self) -> bool {
        matches!(self, Self::Major | Self::Everything)
    }

    pub fn explain(self) -> &'static str {
        match self {
            Self::Silent => t!("With nothing to tell, no entry was made."),
            Self::Minor => {
                t!("It went to the digest, because this watch interrupts only for major findings.")
            }
            Self::Backfill => t!("It went to the digest, because what is old never interrupts."),
            Self::DigestOnly => {
                t!("It went to the digest, because this watch's policy is digest-only.")
            }
            Self::QuietHours => {
                t!("It was held back for the digest, because it came in quiet hours.")
            }
            Self::QuotaSpent => {
                t!(
                    "It was held back for the digest, because the day's quota of interruptions was spent."
                )
            }
            Self::Major => {
                t!("You were notified, because it is major and the day's quota allowed it.")
            }
            Self::Everything => {
                t!("You were notified, because this watch's policy is to tell all.")
            }
            Self::Critical => {
                t!(
                    "You were notified, because this watch is critical: neither the quota nor quiet hours apply."
                )
            }
        }
    }
}
