//! A folder of notes, and edits to it that may not be finished.

use std::path::PathBuf;
use std::time::Duration;

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::Time;

/// Folder sources skip files that end so. Publishing into a watched folder is then no change.
pub const PUBLISHED_ENDING: &str = ".tidings.md";

/// A folder that is never left alone, as one with a log in it is not, is read all the same after
/// this long, or after twice the time to settle if that is longer.
const PUT_OFF_FOR: TimeDelta = TimeDelta::minutes(10);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Folder {
    pub path: PathBuf,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsettled {
    /// When the edits were first left for later.
    pub since: Time,
    /// When to look again.
    pub until: Time,
}

impl Unsettled {
    /// Leaves the edits for at least `remaining`, and for longer each time. `None` once they have
    /// been left for long enough.
    pub fn after(
        before: Option<Self>,
        now: Time,
        remaining: Duration,
        settle: Duration,
    ) -> Option<Self> {
        let since = before.map_or(now, |it| it.since.min(now));
        let latest = (since + PUT_OFF_FOR).max(since + 2 * settle);
        let until = (now + remaining).max(now + (now - since)).min(latest);
        (now < latest).then_some(Self { since, until })
    }
}
