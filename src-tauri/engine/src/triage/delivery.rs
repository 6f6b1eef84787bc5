//! From a level to a delivery, within the user's budget of attention.

use crate::domain::{Level, Policy, Reason, Route, WatchSpec};

/// How much more the user may be interrupted right now.
#[derive(Clone, Copy)]
pub struct Attention {
    pub quiet: bool,
    pub quota_spent: bool,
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
