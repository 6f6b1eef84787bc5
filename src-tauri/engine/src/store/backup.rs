//! Copies of the whole database, made and put back while other processes use it.

use std::path::{Path, PathBuf};

use rusqlite::backup::{self, StepResult};
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use super::{Store, open};
use crate::base::{Error, ErrorCode, Guarded, Result};

/// As the first migration sets it.
const APPLICATION_ID: i64 = 0x5449_4447;

/// A private copy of a backup: whole, in today's format, and safe to go on from.
pub struct Backup {
    copy: Connection,
    folder: TempDir,
}

impl Backup {
    pub fn open(path: &Path, data_dir: &Path) -> Result<Self> {
        path.metadata().map_err(|cause| Error::io("read", path, cause))?;
        let unusable = || {
            Error::invalid(t!(
                "{} is damaged, or is not a backup of Tidings. Nothing was changed.",
                path.display()
            ))
        };
        let blame = |error: Error| match error.code() {
            ErrorCode::DatabaseDamaged => unusable(),
            _ => error,
        };
        let folder = TempDir::with_prefix_in("restoring", data_dir)
            .map_err(|cause| Error::io("write", data_dir, cause))?;
        let copy = folder.path().join("backup");
        crate::base::file::make_private_file(&copy)?;
        copy_of(&read_ours(path).ok_or_else(unusable)?, &copy).map_err(blame)?;
        open::migrate(&copy, open::MIGRATIONS).map_err(blame)?;
        let copy = open::connect(&copy)?;
        open::verify(&copy).map_err(blame)?;
        // What had leave then has probably been sent since, so its outcome counts as unknown.
        copy.execute_batch(
            "UPDATE draft SET state = 'sending', attempts = attempts + 1 WHERE state = 'released';
             UPDATE run SET state = 'parked' WHERE state = 'running';
             UPDATE entry SET pops_up = 0 WHERE pops_up;
             DELETE FROM to_forward",
        )?;
        Ok(Self { copy, folder })
    }

    /// Takes the place of a database that cannot be opened. Returns where that is now.
    pub fn replace_file(self, data_dir: &Path) -> Result<PathBuf> {
        let (path, fresh) = (open::path_in(data_dir), self.folder.path().join(open::FILE_NAME));
        crate::base::file::make_private_file(&fresh)?;
        copy_of(&self.copy, &fresh)?;
        let _schema = Guarded::Schema.lock(data_dir)?;
        let before = open::set_aside(&path, &["", "-wal", "-shm", "-journal"], "unreadable")?;
        std::fs::rename(&fresh, &path).map_err(|cause| Error::io("write", &path, cause))?;
        Ok(before)
    }
}

impl Store {
    /// The file appears complete or not at all, and replaces only an earlier backup.
    pub fn back_up(&self, to: &Path) -> Result<()> {
        let is_live = to.canonicalize().is_ok_and(|to| self.path.canonicalize().ok() == Some(to));
        if is_live || (to.exists() && read_ours(to).is_none()) {
            return Err(Error::conflict(t!(
                "{} exists, and is not an earlier backup. Choose another name.",
                to.display()
            )));
        }
        let failed = |cause| Error::io("write", to, cause);
        let to = std::path::absolute(to).map_err(failed)?;
        let file = tempfile::NamedTempFile::new_in(to.parent().unwrap_or(&to)).map_err(failed)?;
        self.connect()?.execute("VACUUM INTO ?", [file.path().to_string_lossy()])?;
        file.as_file().sync_all().map_err(failed)?;
        file.persist(&to).map(drop).map_err(|it| failed(it.error))
    }

    /// Returns the file that has what was there before. No earlier such file is replaced.
    pub fn restore(&self, backup: Backup) -> Result<PathBuf> {
        self.verify()?;
        let before = open::free_name(&self.path, "before-restore", "backup");
        self.back_up(&before)?;
        copy_of(&backup.copy, &self.path).map(|()| before)
    }
}

fn read_ours(path: &Path) -> Option<Connection> {
    let file = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).ok()?;
    let id: i64 = file.pragma_query_value(None, "application_id", |row| row.get(0)).ok()?;
    (id == APPLICATION_ID).then_some(file)
}

/// In one transaction.
fn copy_of(from: &Connection, to: &Path) -> Result<()> {
    match backup::Backup::new(from, &mut open::connect(to)?)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Error::busy()),
    }
}
