//! Fetches a watch's sources and compares each with its snapshot. What differs is queued in the same
//! transaction that moves the snapshot, so no change is lost and none is seen twice.

mod articles;
mod compare;
mod complete;
mod folder;
mod gather;
mod look;
mod outage;
mod renumbered;
pub mod request;
pub mod results;
mod site;
mod template;
mod window;

use std::time::Duration;

use crate::base::{RunId, SourceId};
use crate::context::Context;
use crate::domain::{Cause, Watch, WatchedSource};

pub use compare::{Scan, Sighting, compare, sight};
pub use gather::Gathering;

/// One run's look at its watch's sources.
pub struct Scanner {
    pub cx: Context,
    pub run: RunId,
    pub watch: Watch,
    pub cause: Cause,
    /// The sources in doubt that the user has vouched for.
    pub accepted: Vec<SourceId>,
    /// How long a folder must be left alone before its edits count.
    pub settle: Duration,
    /// Every source is read in full, whatever its stamps and validators say.
    pub recalibrates: bool,
}

impl Scanner {
    fn accepts(&self, source: &WatchedSource) -> bool {
        self.accepted.contains(&source.id)
    }
}
