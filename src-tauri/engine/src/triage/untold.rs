//! Accounts for each edit that has passed the filters and still does not reach the user.

use std::collections::HashMap;

use crate::domain::{
    AsideReason, Brief, ChangeKind, Edit, FindingId, Level, NewSetAside, Observation, Reason,
};
use crate::text::Verdict;

/// The observations that have no finding in the graded `brief`, or a silent one.
pub fn untold(observations: &[Observation], brief: &Brief) -> Vec<NewSetAside> {
    let mut reasons: HashMap<FindingId, &Reason> = HashMap::new();
    for finding in brief.findings() {
        let reason = reasons.entry(finding.id()).or_insert(&finding.reason);
        if finding.level != Level::None {
            *reason = &finding.reason;
        }
    }
    let set_aside = |seen: &Observation| {
        let ((item, _), id) = (seen.subject()?, seen.finding()?);
        let reason = match reasons.get(&id) {
            None => without_a_finding(&seen.edit),
            Some(reason) if reason.level() != Level::None => return None,
            Some(Reason::Flip) => AsideReason::Flip,
            Some(Reason::Muted(_)) => AsideReason::Muted,
            Some(_) => AsideReason::Wording,
        };
        NewSetAside::of(item, &seen.edit, reason)
    };
    let is_open = |seen: &&Observation| seen.kind != ChangeKind::Quiet && seen.edit.is_visible();
    observations.iter().filter(is_open).filter_map(set_aside).collect()
}

fn without_a_finding(edit: &Edit) -> AsideReason {
    match edit {
        Edit::Revised { old, new, verdict: Verdict::Same, .. } if old.text == new.text => {
            AsideReason::Moved
        }
        Edit::Revised { verdict: Verdict::Same, .. } => AsideReason::Wording,
        Edit::Learned(_) | Edit::Forgotten(_) => AsideReason::Layout,
        _ => AsideReason::Known,
    }
}
