//! File events. They are only a cue to scan: one that is lost waits for the next shift.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::base::{SourceId, WatchId};
use crate::domain::{Folder, WatchedSource};
use crate::source::folder::is_touched_by;

#[derive(Default)]
pub struct Events {
    /// `None` for a folder that the system would not watch.
    watchers: HashMap<(SourceId, Folder), Option<RecommendedWatcher>>,
    last_edits: Arc<LastEdits>,
}

#[derive(Default)]
struct LastEdits(Mutex<HashMap<WatchId, Instant>>);

impl LastEdits {
    fn lock(&self) -> MutexGuard<'_, HashMap<WatchId, Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Events {
    /// Listens to the folders among `sources` and to no others. A folder that is away is dropped,
    /// and listened to afresh when it is back.
    pub fn follow(&mut self, sources: &[(WatchId, WatchedSource)]) {
        let mut before = std::mem::take(&mut self.watchers);
        for (watch, source) in sources {
            let Some(folder) = source.spec.folder().filter(|folder| folder.path.is_dir()) else {
                continue;
            };
            let key = (source.id, folder.clone());
            let watcher = before.remove(&key).unwrap_or_else(|| {
                if source.outage.is_some() {
                    self.last_edits.lock().insert(*watch, Instant::now());
                }
                let watcher = self.listen(*watch, folder.clone());
                watcher
                    .inspect_err(|cause| {
                        tracing::warn!(source = source.name, "no file events: {cause}")
                    })
                    .ok()
            });
            self.watchers.insert(key, watcher);
        }
    }

    fn listen(&self, watch: WatchId, mut folder: Folder) -> notify::Result<RecommendedWatcher> {
        // Some systems report real paths, whichever path they were asked about.
        folder.path = folder.path.canonicalize()?;
        let (path, last_edits) = (folder.path.clone(), self.last_edits.clone());
        let on_event = move |event: notify::Result<Event>| {
            let touches = |event: Event| {
                event.need_rescan() || event.paths.iter().any(|path| is_touched_by(&folder, path))
            };
            if event.is_ok_and(touches) {
                last_edits.lock().insert(watch, Instant::now());
            }
        };
        // Without the mask, a scan's own reads would be events.
        let mut watcher = RecommendedWatcher::new(
            on_event,
            Config::default().with_event_kinds(EventKindMask::CORE),
        )?;
        watcher.watch(&path, RecursiveMode::Recursive)?;
        Ok(watcher)
    }

    /// Takes the watches that are `ready` and have been left alone for `settle` since an edit.
    pub fn settled(&self, settle: Duration, ready: impl Fn(WatchId) -> bool) -> Vec<WatchId> {
        let mut edits = self.last_edits.lock();
        edits
            .extract_if(|&watch, at| at.elapsed() >= settle && ready(watch))
            .map(|(watch, _)| watch)
            .collect()
    }
}
