//! A watch: a topic, and how the user wants it kept.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{AnalystKind, Grid, Policy, Schedule};
use crate::base::{Error, Result, Time, WatchId};

const NAME_LIMIT: usize = 100;

/// What the user sets on a watch, apart from its sources and actions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct WatchSpec {
    pub name: String,
    /// What the user cares about, in plain words.
    pub intent: String,
    pub schedule: Schedule,
    /// Double the interval, up to eight times, while nothing changes.
    pub back_off: bool,
    pub policy: Policy,
    /// Interrupt even in quiet hours and beyond the daily quota.
    pub critical: bool,
    /// Keywords that make a finding major.
    pub force: Vec<String>,
    /// Keywords that silence a finding.
    pub mute: Vec<String>,
    /// In place of the one in the settings.
    pub analyst: Option<AnalystKind>,
    /// The language model's searches for background may be made of the text of the watch's notes.
    pub search_notes: bool,
}

impl WatchSpec {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The spec without stray whitespace, if it can be used.
    pub(crate) fn checked(mut self) -> Result<Self> {
        self.name = self.name.trim().to_owned();
        let length = self.name.chars().count();
        if !(1..=NAME_LIMIT).contains(&length) || self.name.contains(char::is_control) {
            return Err(Error::invalid(t!(
                "A watch needs a name of 1 to {NAME_LIMIT} characters on one line.",
                NAME_LIMIT
            )));
        }
        let (Schedule::Every(text) | Schedule::Cron(text)) = &mut self.schedule;
        *text = crate::text::narrow(text);
        self.schedule.check()?;
        if self.back_off && matches!(self.schedule, Schedule::Cron(_)) {
            return Err(Error::invalid(t!(
                "Only a watch with an interval can back off, not one with a cron expression."
            )));
        }
        for keywords in [&mut self.force, &mut self.mute] {
            *keywords =
                keywords.iter().map(|k| k.trim().to_owned()).filter(|k| !k.is_empty()).collect();
        }
        Ok(self)
    }
}

#[derive(Clone, Debug)]
pub struct Watch {
    pub id: WatchId,
    pub spec: WatchSpec,
    pub paused: bool,
    pub grid: Grid,
    /// How many runs have begun.
    pub runs: i64,
    /// At first, when the watch was added.
    pub recalibrated_at: Time,
    /// The [`STATEMENTS_VERSION`](crate::text::STATEMENTS_VERSION) that its ledger is sure to agree with.
    pub statements_version: u32,
}
