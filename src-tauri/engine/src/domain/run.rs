//! What a run reports while it works, and what is kept of it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Explanation, NotRead, SetAside, Skipped, WatchedSource};
use crate::base::{RunId, SourceId, Time, count};

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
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
pub struct SourceReport {
    pub source: String,
    pub outcome: Outcome,
    pub error: Option<String>,
    pub new: Vec<String>,
    pub changed: Vec<String>,
    pub gone: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// At a folder's baseline, its files of other kinds.
    pub not_read: NotRead,
    /// The differences that were not news, up to a limit.
    pub set_aside: Vec<SetAside>,
    /// How many of those there were in all.
    pub set_aside_count: usize,
    /// How many items were listed.
    pub items: usize,
    /// What else is worth knowing, such as that entries may have been missed.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) id: SourceId,
    /// It was still being edited, and has been left for later.
    #[serde(skip)]
    pub(crate) is_put_off: bool,
}

impl SourceReport {
    pub(crate) fn new(source: &WatchedSource, outcome: Outcome) -> Self {
        Self {
            source: source.name.clone(),
            outcome,
            error: None,
            new: vec![],
            changed: vec![],
            gone: vec![],
            skipped: vec![],
            not_read: NotRead::default(),
            set_aside: vec![],
            set_aside_count: 0,
            items: 0,
            notes: vec![],
            id: source.id,
            is_put_off: false,
        }
    }

    pub(crate) fn unseen(source: &WatchedSource, error: String) -> Self {
        Self { error: Some(error), ..Self::new(source, Outcome::Unseen) }
    }

    /// Such as "2 new, 1 gone".
    pub fn summary(&self) -> String {
        match self.outcome {
            Outcome::Baseline => t!("baseline of {}", count(self.items, "item")),
            Outcome::Unchanged if self.is_put_off => t!("left for later").into(),
            Outcome::Unchanged => t!("unchanged").into(),
            Outcome::Unseen => t!("unseen").into(),
            Outcome::Changed => {
                let [new, changed, gone] = [&self.new, &self.changed, &self.gone].map(Vec::len);
                let counts = [
                    (new, t!("{} new", new)),
                    (changed, t!("{} changed", changed)),
                    (gone, t!("{} gone", gone)),
                ];
                Vec::from_iter(counts.into_iter().filter(|it| it.0 > 0).map(|it| it.1))
                    .join(t!(", "))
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
    pub(crate) fn is_the_user(self) -> bool {
        !matches!(self, Self::Schedule | Self::Edit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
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
pub struct SourceDays {
    pub source: SourceId,
    pub days: Vec<(chrono::NaiveDate, Option<Outcome>)>,
}

/// A past run.
#[derive(Clone, Debug, Serialize, TS)]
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
pub enum Step {
    Scanning,
    /// Counted in the pages of sites.
    Crawling,
    Learning,
    Researching,
    Recalibrating,
    Comparing,
    /// Counted in megabytes.
    Installing,
}
