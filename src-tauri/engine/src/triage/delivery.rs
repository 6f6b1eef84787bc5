//! From a level to a delivery, within the user's budget of attention.

use serde::{Deserialize, Serialize};

use super::{Delivery, Level, Policy, Reason};
use crate::watch::WatchSpec;

/// How much more the user may be interrupted right now.
#[derive(Clone, Copy)]
pub struct Attention {
    pub quiet: bool,
    pub quota_spent: bool,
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

pub fn route(reason: &Reason, watch: &WatchSpec, attention: Attention) -> Route {
    match (reason.level(), watch.policy) {
        (Level::None, _) => Route::Silent,
        _ if *reason == Reason::Backfill => Route::Backfill,
        (_, Policy::DigestOnly) => Route::DigestOnly,
        (Level::Minor, Policy::Threshold) => Route::Minor,
        _ if watch.critical => Route::Critical,
        _ if attention.quiet => Route::QuietHours,
        _ if attention.quota_spent => Route::QuotaSpent,
        (Level::Major, _) => Route::Major,
        (Level::Minor, Policy::All) => Route::Everything,
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_policy_comes_first_and_then_the_budget() {
        use {Policy::*, Reason::*};
        for (reason, policy, critical, quiet, quota_spent, expected) in [
            (Backfill, All, true, false, false, Route::Backfill),
            (Nothing, All, true, false, false, Route::Silent),
            (News, Threshold, true, false, false, Route::Minor),
            (News, All, false, false, false, Route::Everything),
            (News, All, false, false, true, Route::QuotaSpent),
            (Alarming, Threshold, false, false, false, Route::Major),
            (Alarming, Threshold, false, true, true, Route::QuietHours),
            (Alarming, Threshold, true, true, true, Route::Critical),
            (Alarming, DigestOnly, true, false, false, Route::DigestOnly),
        ] {
            let watch = WatchSpec { policy, critical, ..WatchSpec::default() };
            assert_eq!(route(&reason, &watch, Attention { quiet, quota_spent }), expected);
        }
    }
}
