//! A coming date is an event that one or more claims mention. The event outlasts a postponement.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Cited, Evidence};
use crate::base::{DateId, Time, WatchId};
use crate::text::{SEPARATOR, clip, in_context};

/// The most characters in a date's title.
const TITLE: usize = 160;

/// How much a source says of a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Precision {
    Day,
    /// One of two days, as 03/04 is.
    Ambiguous,
    /// Each of a few days in a row.
    Range,
    /// Some day of a month or a quarter.
    Period,
}

/// Which reminders a date gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Reminders {
    /// Two in the digest, and a notification.
    All,
    /// None of them interrupts.
    Digest,
    /// It is beside the intent.
    None,
    /// The user has turned them off.
    Off,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ComingDate {
    /// It stays when the date is postponed.
    pub id: DateId,
    /// The earliest day that it can be or, once that has passed, the last.
    pub date: NaiveDate,
    /// The end of a range or a period, or the later of two readings. Otherwise it is `date`.
    pub last: NaiveDate,
    pub precision: Precision,
    /// The source's own words for the date.
    pub written: String,
    pub days_left: i64,
    pub watch: String,
    #[serde(flatten)]
    pub cited: Cited,
    pub reminders: Reminders,
    #[serde(skip)]
    pub(crate) filed: Filed,
}

impl ComingDate {
    /// The day, or the source's words where those do not name one.
    pub fn when(&self) -> String {
        match self.precision {
            Precision::Day => self.date.to_string(),
            _ => self.written.clone(),
        }
    }

    /// The statement with enough of its place to stand alone. A sentence goes first, since a headline
    /// above it may have another date.
    pub(crate) fn title(&self) -> String {
        let Cited { context, statement, field, .. } = &self.cited;
        let steps = Vec::from_iter(context.split(SEPARATOR));
        let place = steps[steps.len().saturating_sub(2)..].join(SEPARATOR);
        let title = match field.is_some() || place.is_empty() {
            true => in_context(&clip(&place, TITLE / 2), statement),
            false => format!("{statement} · {place}"),
        };
        clip(&title, TITLE)
    }

    /// For a date that is a day off at most.
    pub(crate) fn distance(&self) -> String {
        let distance = if self.days_left == 0 { t!("Today") } else { t!("Tomorrow") };
        match self.precision {
            Precision::Ambiguous if self.date < self.last => t!("{} at the earliest", distance),
            _ => distance.into(),
        }
    }
}

/// Which dates to list. The default is all that are to come.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct DatesQuery {
    pub watch: Option<String>,
    /// Only those within this many days.
    pub days: Option<u32>,
    /// Only this many, the nearest.
    pub limit: Option<u32>,
}

/// A date as one statement gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The day that reminders count towards.
    pub day: NaiveDate,
    pub last: NaiveDate,
    pub precision: Precision,
    pub written: String,
}

/// The event that a mention is of, and how many times that had been moved by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub event: DateId,
    pub moves: u32,
}

/// A mention in the calendar, with what is known of its event.
#[derive(Clone, Debug)]
pub struct StoredMention {
    pub mention: Mention,
    pub evidence: Evidence,
    pub filed: Filed,
    /// The user's own word on its reminders.
    pub is_wanted: Option<bool>,
    /// The user has reversed a correction of its claim.
    pub is_restored: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Filed {
    pub slot: Slot,
    /// Tells the event from one with its id in another data folder.
    pub key: i64,
    /// The [`Mention::day`].
    pub day: NaiveDate,
    /// When its claim was first seen.
    pub since: Time,
    /// How many days ahead its latest reminder was due.
    pub reminded: Option<i64>,
}

/// A statement whose dates are still to be read.
pub struct Undated {
    pub watch: WatchId,
    pub evidence: Evidence,
    /// When its claim was first seen.
    pub since: Time,
    pub published: Option<Time>,
    /// The statement that follows it in its item.
    pub next: Option<String>,
}
