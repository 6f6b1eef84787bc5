use super::{Engine, Later, NewAction, NewSource, Result, Time, WatchSpec};
use crate::inbox::shelf;
use crate::setup::status::{self, Status, WatchStatus};
use crate::setup::watches;

impl Engine {
    /// Adds a watch. Its first run takes the baseline.
    pub fn add_watch(
        &self,
        spec: WatchSpec,
        sources: &[NewSource],
        actions: &[NewAction],
    ) -> Result<()> {
        watches::add_watch(&self.cx, spec, sources, actions)
    }

    pub fn edit_watch(&self, name: &str, spec: WatchSpec) -> Result<()> {
        watches::edit_watch(&self.cx, name, spec)
    }

    /// Removes a watch with its ledger and entries, once it is not running. Published files and the
    /// audit record stay.
    pub async fn remove_watch(&self, name: &str) -> Result<()> {
        watches::remove_watch(&self.cx, name).await
    }

    /// Pauses or resumes the named watch, or the whole schedule. A paused shift is not missed.
    pub fn set_paused(&self, watch: Option<&str>, paused: bool) -> Result<()> {
        watches::set_paused(&self.cx, watch, paused)
    }

    /// Pauses the whole schedule for a while. Returns when that ends.
    pub fn pause_until(&self, later: Later) -> Result<Time> {
        let until = shelf::time_of(&self.cx, later)?;
        self.cx.store().write(|db| db.set_paused(true, Some(until))).map(|()| until)
    }

    /// Adds a keyword to those that silence a watch's findings.
    pub fn mute(&self, watch: &str, keyword: &str) -> Result<()> {
        watches::mute(&self.cx, watch, keyword)
    }

    pub fn status(&self) -> Result<Status> {
        status::status(&self.cx)
    }

    pub fn watch(&self, name: &str) -> Result<WatchStatus> {
        status::watch(&self.cx, name)
    }
}
