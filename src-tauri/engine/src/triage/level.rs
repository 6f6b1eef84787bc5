//! A level and a reason for each finding. When in doubt, minor.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::keyword::by_keyword;
use super::{Intent, Level};
use crate::brief::{Brief, Finding, SectionKind};
use crate::research::{Analyst, Stake};
use crate::watch::WatchSpec;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", tag = "code", content = "detail")]
#[non_exhaustive]
pub enum Reason {
    Forced(String),
    /// The language model's level and reason.
    Judged(Level, String),
    ValueCorrected,
    ValueWithdrawn,
    Alarming,
    Severe,
    Restless,
    Routine,
    Wording,
    Conflict,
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
            | Self::ValueCorrected
            | Self::ValueWithdrawn
            | Self::Alarming
            | Self::Severe => Level::Major,
            Self::Restless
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
            Self::Forced(keyword) => return f.write_str(&t!("it mentions your keyword “{keyword}”", keyword)),
            Self::Judged(_, reason) => return f.write_str(&t!("the model says “{reason}”", reason)),
            Self::Muted(keyword) => return f.write_str(&t!("you muted “{keyword}”", keyword)),
            Self::ValueCorrected => t!("it corrects a date, number, status or negation"),
            Self::ValueWithdrawn => t!("it withdraws a date, number, status or negation"),
            Self::Alarming => t!("it is about a shutdown, deprecation, vulnerability or price change, and matches the watch's intent"),
            Self::Severe => t!("its source rates it major or critical"),
            Self::Restless => t!("this value moves all the time, as a counter does"),
            Self::Routine => t!("it is a note's own timestamp, or a task being ticked"),
            Self::Wording => t!("no date, number, status or negation is overturned"),
            Self::Conflict => t!("the two claims may be about different things"),
            Self::News => t!("it is new, but overturns nothing"),
            Self::Backfill => t!("it is an old entry that the source has only now listed"),
            Self::Flip => t!("the source keeps going back and forth between versions that you have heard of"),
            Self::Nothing => t!("only the wording or layout changed, or it was known already"),
        })
    }
}

/// Sets each finding's level, as `analyst` has found it.
pub fn grade(brief: &mut Brief, watch: &WatchSpec, analyst: Analyst) {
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
    match (kind, finding.stake) {
        (SectionKind::Corrected, _) if finding.restless => Reason::Restless,
        (SectionKind::Corrected, _) if is_routine(finding) => Reason::Routine,
        (SectionKind::Corrected | SectionKind::New, _) if is_severe(finding) => Reason::Severe,
        (SectionKind::Corrected, Stake::Value) => Reason::ValueCorrected,
        (SectionKind::Withdrawn, Stake::Value) => Reason::ValueWithdrawn,
        (SectionKind::Corrected | SectionKind::Withdrawn, Stake::Wording) => Reason::Wording,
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
    let field =
        finding.cited.statement.split_once(": ").filter(|_| finding.cited.quote.starts_with('"'));
    field.is_some_and(|(name, value)| {
        matches!(name, "impact" | "severity")
            && matches!(value.to_lowercase().as_str(), "major" | "critical")
    })
}

fn is_routine(finding: &Finding) -> bool {
    static TIMESTAMP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^((last|date)[ _-]?)?(updated|modified|edited|mod)([ _-]?(at|on))?:? [0-9a-z ,:./+-]{4,30}$|^(最后|最近)?(更新|修改)(时间|日期|于)")
            .expect("the pattern is valid")
    });
    let (now, boxes) = (&finding.cited.statement, ['☐', '☑']);
    let task = now.strip_prefix(boxes);
    let ticked = task.is_some()
        && finding.was.as_ref().is_some_and(|was| was.statement.strip_prefix(boxes) == task);
    ticked || TIMESTAMP.is_match(now)
}
