//! What a run reports while it works, when it ends, and afterwards.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::action::Draft;
use crate::brief::Brief;
use crate::clock::Time;
use crate::id::{EntryId, RunId, SourceId};
use crate::inbox::Told;
use crate::inbox::why::Explanation;
use crate::language::count;
use crate::researcher::Report;
use crate::source::{Skipped, Source};
use crate::triage::{Delivery, Level};

#[derive(Clone, Debug, Default, Serialize, TS)]
#[non_exhaustive]
pub struct RunReport {
    pub watch: String,
    pub sources: Vec<SourceReport>,
    /// `None` when nothing was researched.
    pub brief: Option<Brief>,
    pub level: Level,
    pub delivery: Delivery,
    /// The entry that tells of the brief, or has the report that was asked for.
    pub entry: Option<EntryId>,
    /// The report that this run wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub report: Option<Report>,
    /// Changes that the watch's analyst has yet to research, even if a fallback has told them.
    pub pending: usize,
    pub usage: Usage,
    /// The ledger was also checked against the sources in full: all of each could be read.
    pub recalibrated: bool,
    /// It was checked, but only against what could be read.
    pub recalibrated_in_part: bool,
    /// For a scheduled run, the shifts that were skipped before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub missed: Option<u32>,
    /// What became of the actions that followed the brief.
    pub actions: Vec<Draft>,
    /// Why the run did not finish.
    pub error: Option<String>,
}

impl RunReport {
    /// Whether a folder was still being edited, and has been left for later.
    pub(crate) fn is_put_off(&self) -> bool {
        self.sources.iter().any(|source| source.is_put_off)
    }

    /// Takes in the run that went on with what this one had put off.
    pub(crate) fn follow_with(&mut self, later: Self) {
        for source in &mut self.sources {
            let again = later.sources.iter().find(|it| it.id == source.id);
            if let Some(again) =
                again.filter(|it| source.is_put_off || it.outcome == Outcome::Changed)
            {
                *source = again.clone();
            }
        }
        if let Some(brief) = later.brief {
            self.add(brief, later.level, later.delivery, later.entry);
        }
        self.actions.extend(later.actions);
        self.usage += later.usage;
        (self.pending, self.error) = (later.pending, later.error);
    }

    pub(super) fn include(&mut self, brief: Brief, told: &Told) {
        self.add(brief, told.triage.level, told.triage.route.delivery(), told.entry);
    }

    fn add(&mut self, brief: Brief, level: Level, delivery: Delivery, entry: Option<EntryId>) {
        self.brief.get_or_insert_default().append(brief);
        self.level = self.level.max(level);
        if delivery >= self.delivery {
            (self.delivery, self.entry) = (delivery, entry);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
#[non_exhaustive]
pub struct Usage {
    /// Calls to the language model, failed ones too, and questions put to the on-device one.
    pub calls: usize,
    pub input_tokens: usize,
    pub output_tokens: usize,
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        self.calls += more.calls;
        self.input_tokens += more.input_tokens;
        self.output_tokens += more.output_tokens;
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct SourceReport {
    pub source: String,
    pub outcome: Outcome,
    pub error: Option<String>,
    pub new: Vec<String>,
    pub changed: Vec<String>,
    pub gone: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// How many items were listed.
    pub items: usize,
    /// What else is worth knowing, such as that entries may have been missed.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) id: SourceId,
    /// It was still being edited, and has been left for later.
    #[serde(skip)]
    pub(super) is_put_off: bool,
}

impl SourceReport {
    pub(super) fn new(source: &Source, outcome: Outcome) -> Self {
        Self {
            source: source.name.clone(),
            outcome,
            error: None,
            new: vec![],
            changed: vec![],
            gone: vec![],
            skipped: vec![],
            items: 0,
            notes: vec![],
            id: source.id,
            is_put_off: false,
        }
    }

    pub(super) fn unseen(source: &Source, error: String) -> Self {
        Self { error: Some(error), ..Self::new(source, Outcome::Unseen) }
    }

    /// Such as "2 new, 1 gone".
    pub fn summary(&self) -> String {
        match self.outcome {
            Outcome::Baseline => format!("baseline of {}", count(self.items, "item")),
            Outcome::Unchanged if self.is_put_off => "left for later".into(),
            Outcome::Unchanged | Outcome::Unseen => self.outcome.to_string(),
            Outcome::Changed => {
                let lists = [("new", &self.new), ("changed", &self.changed), ("gone", &self.gone)];
                let counts = lists.iter().filter(|(_, list)| !list.is_empty());
                counts
                    .map(|(word, list)| format!("{} {word}", list.len()))
                    .collect::<Vec<_>>()
                    .join(", ")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    Baseline,
    Unchanged,
    Changed,
    Unseen,
}

/// What started a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    Schedule,
    /// File events that have settled.
    Edit,
    User,
    /// The user, who also vouches that a source in doubt is really so.
    Accept,
    /// The user, who also wants a recalibration.
    Recalibrate,
    /// The user, who also wants a report.
    Report,
}

impl Cause {
    pub(super) fn is_the_user(self) -> bool {
        !matches!(self, Self::Schedule | Self::Edit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum RunState {
    Running,
    Done,
    /// Stopped or killed on the way. The next tick goes on with its work.
    Parked,
    Failed,
    /// A shift that met its running predecessor.
    Skipped,
}

/// A source's last days, oldest first. `None` is a day on which it was not watched.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct SourceDays {
    pub source: SourceId,
    pub days: Vec<(chrono::NaiveDate, Option<Outcome>)>,
}

/// A past run.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct RunRecord {
    pub id: RunId,
    pub started_at: Time,
    pub cause: Cause,
    pub state: RunState,
    pub missed: u32,
    /// Each source's name and outcome.
    pub outcomes: Vec<(String, Outcome)>,
    pub error: Option<String>,
    pub why: Explanation,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Progress {
    /// A watch's name, or the model.
    pub subject: String,
    pub step: Step,
    pub done: usize,
    /// Zero while it is not known.
    pub total: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Step {
    Scanning,
    Learning,
    Researching,
    Recalibrating,
    /// Counted in megabytes.
    Installing,
}
