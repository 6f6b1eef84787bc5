//! Locks between processes. The operating system frees them when their holder dies.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::{Error, Result};
use crate::base::{DraftId, WatchId};

#[derive(Clone, Copy)]
pub enum Guarded {
    /// Creating or migrating the database.
    Schema,
    /// Being the one process that keeps the schedule.
    Scheduler,
    /// Deciding on this draft, sending it or undoing it.
    Draft(DraftId),
    /// Running this watch.
    Watch(WatchId),
}

/// Held until dropped.
pub struct Lock(#[expect(dead_code, reason = "closing the file frees the lock")] File);

/// Drafts share this many files, or there would be one more with each for ever.
const DRAFT_LOCKS: i64 = 32;

impl Guarded {
    /// What covers every draft.
    pub fn drafts() -> impl Iterator<Item = Self> {
        (0..DRAFT_LOCKS).map(|id| Self::Draft(DraftId(id)))
    }

    /// Takes the lock, or returns `None` if it is held.
    pub fn try_lock(self, data_dir: &Path) -> Result<Option<Lock>> {
        let (path, file) = self.open(data_dir)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::io("lock", &path, cause)),
        }
    }

    /// Blocks until the lock is free.
    pub fn lock(self, data_dir: &Path) -> Result<Lock> {
        let (path, file) = self.open(data_dir)?;
        file.lock().map_err(|cause| Error::io("lock", &path, cause))?;
        Ok(Lock(file))
    }

    pub fn is_held(self, data_dir: &Path) -> Result<bool> {
        Ok(self.try_lock(data_dir)?.is_none())
    }

    fn open(self, data_dir: &Path) -> Result<(PathBuf, File)> {
        let folder = data_dir.join("locks");
        let path = folder.join(match self {
            Self::Schema => "schema".to_owned(),
            Self::Scheduler => "scheduler".to_owned(),
            Self::Draft(id) => format!("draft-{}", id.0 % DRAFT_LOCKS),
            Self::Watch(id) => format!("watch-{id}"),
        });
        crate::base::file::make_private_folder(&folder)?;
        let file = File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(&path)
            .map_err(|cause| Error::io("open", &path, cause))?;
        Ok((path, file))
    }
}
