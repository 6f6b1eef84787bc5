use std::path::Path;

use super::{Engine, NewSource, Result, SourceId, WatchedSource};
use crate::setup::feeds;
use crate::setup::preview::{self, Preview};
use crate::setup::sources::{self, Imported};
use crate::setup::topic::{self, Topic};

impl Engine {
    /// Adds sources to a watch, and returns how many were new to it. Its next run takes their baseline.
    pub fn add_sources(&self, watch: &str, sources: &[NewSource]) -> Result<usize> {
        sources::with_sources(&self.cx, sources, |db| Ok(db.watch_named(watch)?.id))
    }

    /// Searches for a topic, and offers sources that cover it. It saves nothing.
    pub async fn find_sources(&self, topic: &str) -> Result<Topic> {
        topic::find_sources(&self.cx, topic).await
    }

    /// The watch's source at `location`, which may be spelled as when it was added or as it is shown.
    pub fn source(&self, watch: &str, location: &str) -> Result<WatchedSource> {
        sources::source(&self.cx, watch, location)
    }

    /// The source keeps its history, and only what new filters bring in or leave out is not news. That
    /// also holds for a folder that has moved, and for a new address on the same site. Another site
    /// or kind makes it another source.
    pub async fn edit_source(&self, id: SourceId, new: NewSource) -> Result<()> {
        sources::edit_source(&self.cx, id, new).await
    }

    /// The claims that only this source made are withdrawn without a word. Their history stays.
    pub async fn remove_source(&self, id: SourceId) -> Result<()> {
        sources::remove_source(&self.cx, id).await
    }

    /// Adds the feeds of an OPML file to the watch `into`, or else to a watch for each of its
    /// folders. Watches are made as needed.
    pub fn import_opml(&self, path: &Path, into: Option<&str>) -> Result<Imported> {
        feeds::import_opml(&self.cx, path, into)
    }

    /// Reads a source as a run would, and stores nothing of it. With `editing`, it is read with
    /// that source's secrets. Fails with [`Unseen`](super::ErrorCode::Unseen) where a run would find it unseen.
    pub async fn preview(
        &self,
        source: NewSource,
        editing: Option<SourceId>,
        limit: Option<usize>,
    ) -> Result<Preview> {
        preview::preview(&self.cx, source, editing, limit, false).await
    }

    /// `source`, narrowed to the regions that have these numbers in its preview, if there are any.
    pub async fn keeping_regions(
        &self,
        source: NewSource,
        editing: Option<SourceId>,
        numbers: &[usize],
    ) -> Result<NewSource> {
        preview::keeping_regions(&self.cx, source, editing, numbers).await
    }

    /// As [`Self::preview`], with a sample for [`Self::effect_on_sample`].
    pub async fn preview_with_sample(
        &self,
        source: NewSource,
        limit: Option<usize>,
    ) -> Result<Preview> {
        preview::preview(&self.cx, source, None, limit, true).await
    }
}
