//! Edits that may not be finished. A note that is caught while it is being saved is empty, cut short
//! or missing, and text that is being moved is in neither note.

use std::time::Duration;

use chrono::{DurationRound, TimeDelta};

use super::path_of;
use crate::base::Time;
use crate::domain::Folder;

/// The engine counts whole seconds, and some file systems two.
const COARSENESS: TimeDelta = TimeDelta::seconds(2);

/// How much longer the notes with these keys must be left alone, if at all. For one that is gone,
/// the time is that of the folder that it was in.
pub fn time_to_settle<'a>(
    folder: &Folder,
    notes: impl Iterator<Item = &'a str>,
    settle: Duration,
    now: Time,
) -> Option<Duration> {
    let remaining = |note| {
        let modified =
            path_of(folder, note).ancestors().find_map(|it| it.metadata().ok()?.modified().ok());
        let modified = Some(Time::from(modified?)).filter(|&at| at < now + COARSENESS)?;
        let settled = (modified + settle).duration_round_up(TimeDelta::seconds(1)).ok()?;
        (settled - now).to_std().ok().filter(|remaining| !remaining.is_zero())
    };
    notes.take_while(|_| !settle.is_zero()).filter_map(remaining).max()
}
