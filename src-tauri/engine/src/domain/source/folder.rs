//! A folder of notes, and edits to it that may not be finished.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::{Time, count};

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

impl Folder {
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        crate::base::file::is_same_place(&self.path, path)
    }
}

/// How many files of each kind that has no reader there are, by their extension in lower case. That is
/// empty for files that have none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct NotRead(pub BTreeMap<String, usize>);

impl NotRead {
    /// How many kinds the sentence names.
    const NAMED: usize = 6;

    pub fn sentence(&self) -> Option<String> {
        let mut kinds = Vec::from_iter(self.0.iter().filter(|(kind, _)| !kind.is_empty()));
        kinds.sort_by_key(|&(_, files)| Reverse(files));
        let total = self.0.values().sum();
        let mut named = Vec::from_iter(
            kinds.iter().take(Self::NAMED).map(|(kind, files)| format!("{files} .{kind}")),
        );
        let others: usize = total - kinds.iter().take(Self::NAMED).map(|it| it.1).sum::<usize>();
        named.extend((others > 0).then(|| t!("{} of other kinds", others)));
        (total > 0).then(|| {
            t!("Tidings has no reader for {}: {}.", count(total, "file"), named.join(t!(", ")))
        })
    }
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
