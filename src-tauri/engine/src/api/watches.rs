use super::{Engine, Later, NewAction, NewSource, Result, Time, WatchSpec};
use crate::inbox::shelf;
use crate::setup::effect::{self, Effect, Sample};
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

    /// What [`Self::edit_watch`] would do to the watch's statements and recent findings. It saves
    /// nothing. With `refined`, the embedding model is asked if a run would ask it, which takes seconds.
    pub async fn effect_of_edit(
        &self,
        name: String,
        spec: WatchSpec,
        refined: bool,
    ) -> Result<Effect> {
        self.cx.blocking(move |cx| effect::of_edit(cx, &name, spec, refined)).await
    }

    /// The same for a watch that has yet to be added, on a sample of its source.
    pub async fn effect_on_sample(
        &self,
        sample: Sample,
        spec: WatchSpec,
        refined: bool,
    ) -> Result<Effect> {
        self.cx.blocking(move |cx| effect::on_sample(cx, sample, spec, refined)).await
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

    pub fn status(&self) -> Result<Status> {
        status::status(&self.cx)
    }

    pub fn watch(&self, name: &str) -> Result<WatchStatus> {
        status::watch(&self.cx, name)
    }
}
