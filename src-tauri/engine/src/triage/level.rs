//! A level and a reason for each finding. When in doubt, minor.

use super::Intent;
use super::keyword::by_keyword;
use super::routine::is_routine;
use crate::domain::{AnalystKind, Brief, Finding, Level, Reason, SectionKind, WatchSpec};
use crate::text::Weight;

/// Sets each finding's level, as `analyst` has found it.
pub fn grade(brief: &mut Brief, watch: &WatchSpec, analyst: AnalystKind) {
    let intent = Intent::new(&watch.intent);
    let lists = [
        (SectionKind::Corrected, &mut brief.corrected),
        (SectionKind::Withdrawn, &mut brief.withdrawn),
        (SectionKind::Conflicts, &mut brief.conflicts),
        (SectionKind::New, &mut brief.new),
    ];
    for (kind, findings) in lists {
        for finding in findings {
            finding.reason = match (by_keyword(finding, watch), &finding.reason) {
                (Some(reason), _) => reason,
                (None, damped @ (Reason::Backfill | Reason::Flip)) => damped.clone(),
                (None, _) => by_rule(kind, finding, &intent),
            };
            (finding.level, finding.analyst) = (finding.reason.level(), analyst);
        }
    }
}

/// A finding's reason once the language model has given it `level`. The user's keywords come
/// first, and no model can silence a value that the rules saw overturned.
pub fn weigh(before: &Reason, level: Level, reason: &str) -> Reason {
    match before {
        Reason::Forced(_) | Reason::Muted(_) | Reason::Backfill => before.clone(),
        Reason::ValueCorrected | Reason::ValueWithdrawn => {
            Reason::Judged(level.max(Level::Minor), reason.into())
        }
        _ => Reason::Judged(level, reason.into()),
    }
}

/// The reason of the first finding at the highest level.
pub fn overall(brief: &Brief) -> Reason {
    let first_highest = brief
        .findings()
        .min_by_key(|it| (std::cmp::Reverse(it.level), it.reason == Reason::Backfill));
    first_highest.map_or(Reason::Nothing, |finding| finding.reason.clone())
}

fn by_rule(kind: SectionKind, finding: &Finding, intent: &Intent) -> Reason {
    match (kind, finding.weight) {
        (SectionKind::Corrected, _) if finding.is_counter => Reason::Counter,
        (SectionKind::Corrected, _) if is_routine(finding) => Reason::Routine,
        (SectionKind::Corrected | SectionKind::New, _) if is_severe(finding) => Reason::Severe,
        (SectionKind::Corrected, Weight::Value) => Reason::ValueCorrected,
        (SectionKind::Withdrawn, Weight::Value) => Reason::ValueWithdrawn,
        (SectionKind::Corrected | SectionKind::Withdrawn, Weight::Wording) => Reason::Wording,
        (SectionKind::Conflicts, _) => Reason::Conflict,
        (SectionKind::New, _)
            if finding.summary.is_none() && intent.is_alarmed_by(&finding.cited) =>
        {
            Reason::Alarming
        }
        (SectionKind::New, _) => Reason::News,
    }
}

/// A record's own field, such as an incident's `impact: critical`.
fn is_severe(finding: &Finding) -> bool {
    finding.cited.field.as_ref().is_some_and(|field| {
        field.quoted
            && matches!(field.name.as_str(), "impact" | "severity")
            && matches!(field.value.to_lowercase().as_str(), "major" | "critical")
    })
}
