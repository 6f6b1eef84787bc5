use std::path::{Path, PathBuf};

use super::{Engine, ErrorCode, Export, Imported, Result};
use crate::base::Error;
use crate::setup::transfer;
use crate::store::Backup;
use crate::view;

impl Engine {
    pub fn export(&self, what: &Export) -> Result<String> {
        view::export(&self.cx, what)
    }

    /// Replaces the file at `path`, which the user has chosen.
    pub fn export_to(&self, what: &Export, path: &Path) -> Result<()> {
        std::fs::write(path, self.export(what)?).map_err(|cause| Error::io("write", path, cause))
    }

    /// Copies everything but secrets to `path`, as of one moment. Other processes may be at work.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        let path = path.to_owned();
        self.cx.blocking(move |cx| cx.store().back_up(&path)).await
    }

    /// Replaces everything with the backup at `path`, once no watch is running and nothing is being
    /// sent. Returns the file that has what was there before.
    pub async fn restore_backup(&self, path: &Path) -> Result<PathBuf> {
        transfer::restore_backup(&self.cx, path).await
    }

    /// Adds the watches of a file that [`Export::Watches`] wrote. Those whose
    /// name is taken stay as they are. A file cannot give permission, so its actions propose at
    /// most.
    pub fn import_watches(&self, path: &Path) -> Result<Imported> {
        transfer::import_watches(&self.cx, path)
    }
}

/// As [`Engine::restore_backup`], and also where the database cannot be opened, which is when a
/// backup is needed most.
pub async fn restore_backup(data_dir: Option<&Path>, path: &Path) -> Result<PathBuf> {
    let restored = async { Engine::open(data_dir)?.restore_backup(path).await };
    match restored.await {
        Err(error)
            if matches!(error.code(), ErrorCode::DatabaseDamaged | ErrorCode::DatabaseTooNew) =>
        {
            let data_dir = super::or_the_platforms(data_dir)?;
            Backup::open(path, &data_dir)?.replace_file(&data_dir)
        }
        restored => restored,
    }
}
