//! Edits that may not be finished. A note that is caught while it is being saved is empty, cut short
//! or missing, and text that is being moved is in neither note.

use std::time::Duration;

use chrono::{DurationRound, TimeDelta};
use serde::{Deserialize, Serialize};

use super::Folder;
use crate::clock::Time;

/// A folder that is never left alone, as one with a log in it is not, is read all the same after
/// this long, or after twice the time to settle if that is longer.
const PUT_OFF_FOR: TimeDelta = TimeDelta::minutes(10);

/// The engine counts whole seconds, and some file systems two.
const COARSENESS: TimeDelta = TimeDelta::seconds(2);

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

impl Folder {
    /// How much longer the notes with these keys must be left alone, if at all. For one that is gone,
    /// the time is that of the folder that it was in.
    pub(crate) fn time_to_settle<'a>(
        &self,
        notes: impl Iterator<Item = &'a str>,
        settle: Duration,
        now: Time,
    ) -> Option<Duration> {
        let remaining = |note| {
            let modified =
                self.path_of(note).ancestors().find_map(|it| it.metadata().ok()?.modified().ok());
            let modified = Some(Time::from(modified?)).filter(|&at| at < now + COARSENESS)?;
            let settled = (modified + settle).duration_round_up(TimeDelta::seconds(1)).ok()?;
            (settled - now).to_std().ok().filter(|remaining| !remaining.is_zero())
        };
        notes.take_while(|_| !settle.is_zero()).filter_map(remaining).max()
    }
}
