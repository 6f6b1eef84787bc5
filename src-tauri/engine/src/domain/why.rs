//! Why something was told, or was not.

use serde::Serialize;
use ts_rs::TS;

use super::{Brief, Entry, EntryKind, Level, Outcome, RunState, Triage};
use crate::base::count;

/// The most findings that an explanation goes through.
const FINDING_LIMIT: usize = 50;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Explanation {
    /// A sentence or two.
    pub reason: String,
    pub level: Option<Level>,
    /// The major findings, then the muted ones, then the rest.
    pub findings: Vec<Graded>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Graded {
    pub text: String,
    pub level: Level,
    pub reason: String,
    /// A sentence on the part of the intent that matched, or that none did. `None` without an intent.
    pub relevance: Option<String>,
}

impl Explanation {
    fn plain(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), level: None, findings: Vec::new() }
    }

    pub(crate) fn of_brief(brief: &Brief, triage: &Triage) -> Self {
        let mut findings = Vec::from_iter(brief.findings());
        findings.sort_by_key(|finding| finding.order());
        let nearest = findings.iter().find(|it| it.is_relevant()).or(findings.first());
        let relevance = nearest.and_then(|it| it.relevance.explain());
        findings.sort_by_key(|finding| finding.level == Level::Minor);
        let graded = findings.into_iter().take(FINDING_LIMIT).map(|finding| Graded {
            text: finding.line(),
            level: finding.level,
            reason: finding.reason.to_string(),
            relevance: finding.relevance.explain(),
        });
        let level = match triage.level {
            Level::None => t!("Not news"),
            Level::Minor => t!("Minor"),
            Level::Major => t!("Major"),
        };
        let route = triage.route.explain();
        let rest = relevance.map_or(route.to_owned(), |it| t!("{} {}", it, route));
        let reason = t!("{}: {}. {}", level, triage.reason, rest);
        Self { reason, level: Some(triage.level), findings: graded.collect() }
    }

    /// For a run without a brief.
    pub(crate) fn of_silence(
        state: RunState,
        outcomes: &[(String, Outcome)],
        error: Option<&str>,
        put_off: bool,
    ) -> Self {
        let any = |wanted| outcomes.iter().any(|(_, outcome)| *outcome == wanted);
        Self::plain(match state {
            RunState::Running => t!("It is still running."),
            RunState::Parked => t!("It was stopped on the way, and left its work to the next run."),
            RunState::Skipped => t!("It was skipped, because the run before it was still going."),
            RunState::Failed => error.unwrap_or_default(),
            RunState::Done if any(Outcome::Unseen) => {
                t!("A source could not be read, so nothing was concluded from it.")
            }
            RunState::Done if put_off => {
                t!("A folder was still being edited, so its changes were left for a later run.")
            }
            RunState::Done if any(Outcome::Baseline) => t!("The first run only learns a source."),
            RunState::Done => t!("Every source was read, and no content had changed."),
        })
    }

    pub(crate) fn note_set_aside(&mut self, differences: usize) {
        if differences > 0 {
            self.reason =
                t!("{} Tidings set aside {}.", self.reason, count(differences, "difference"));
        }
    }

    /// For an entry that is not a brief.
    pub(crate) fn of_notice(entry: &Entry) -> Self {
        Self::plain(match entry.kind {
            EntryKind::Brief => t!("The watch found changes."),
            EntryKind::Baseline => {
                t!("The first run only learns a source, so it leaves one note in the digest.")
            }
            EntryKind::Digest => {
                t!("A digest gathers everything that did not interrupt since the last one.")
            }
            EntryKind::Draft => {
                t!("The watch has an action, and this one does not go ahead without your approval.")
            }
            EntryKind::ProposedWatch => {
                t!("An assistant can propose a watch, and only you can start it.")
            }
            EntryKind::Receipt => {
                t!("The watch has an action that may act alone. This is its record.")
            }
            EntryKind::Outage => {
                t!(
                    "Silence would suggest that nothing changed. There is one alert for each outage."
                )
            }
            EntryKind::Recovery => t!("An outage ends with one note, which does not interrupt."),
            EntryKind::Skipped => {
                t!("Changes to what cannot be read would go unnoticed. Each item is reported once.")
            }
            EntryKind::Overspend => {
                t!(
                    "The estimate is above budget.run-tokens, and nothing that costly is done without your approval."
                )
            }
            EntryKind::Reminder => {
                t!(
                    "A decision gets one reminder: after 12 hours if its brief is major, and else after 3 days."
                )
            }
            EntryKind::Date => {
                t!(
                    "A coming date gets a reminder 30 days, 7 days and one day before, unless it is beside the intent. You can turn them off for each date."
                )
            }
            EntryKind::Suggestion => {
                t!("Tidings suggests more agency once, and never gives itself any.")
            }
            EntryKind::Forwarding => {
                t!("There is one alert for as long as a target keeps failing.")
            }
            EntryKind::Report => t!("You asked for it."),
            EntryKind::Fallback => {
                t!(
                    "Briefs are less thorough meanwhile. There is one alert for as long as that lasts."
                )
            }
            EntryKind::Offline => {
                t!("No web source could be reached, so there is one alert for all of them.")
            }
            EntryKind::Gap => t!("Silence would suggest that nothing was missed."),
            EntryKind::Flips => {
                t!(
                    "A source that alternates is told once each way. After that, each digest says where it stands."
                )
            }
            EntryKind::Downtime => t!("A watch was overdue by more than a day."),
            EntryKind::Failure => {
                t!("A run ended in an error. The same error is not reported again while it lasts.")
            }
        })
    }
}
