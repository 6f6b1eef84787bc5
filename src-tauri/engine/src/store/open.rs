//! Opens, checks and migrates the file. One that cannot be trusted is not written to.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite_migration::{M, Migrations};

use crate::base::file::{make_private_file, make_private_folder};
use crate::base::{Error, ErrorCode, Guarded, Result};

/// In order. A released migration is never edited.
pub const MIGRATIONS: &[&str] = &[
    include_str!("migrations/01-initial.sql"),
    include_str!("migrations/02-identities.sql"),
    include_str!("migrations/03-set-aside.sql"),
    include_str!("migrations/04-marks.sql"),
    include_str!("migrations/05-conflicts.sql"),
    include_str!("migrations/06-answers.sql"),
    include_str!("migrations/07-dates.sql"),
    include_str!("migrations/08-proposals.sql"),
    include_str!("migrations/09-documents.sql"),
    include_str!("migrations/10-source-titles.sql"),
    include_str!("migrations/11-ageing.sql"),
];

pub const FILE_NAME: &str = "tidings.db";

/// A file up to this size is checked whole at every start, which takes milliseconds.
const ALWAYS_VERIFIED: u64 = 4 << 20;

const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

/// Makes the data folder's database ready for use, and returns its path.
pub fn prepare(data_dir: &Path) -> Result<PathBuf> {
    make_private_folder(data_dir)?;
    let _schema = Guarded::Schema.lock(data_dir)?;
    let path = path_in(data_dir);
    make_private_file(&path)?;
    let log = beside(&path, "-wal");
    let has_log = log.metadata().is_ok_and(|log| log.len() > 0);
    if has_log && is_without_a_log(&path) {
        set_aside(&path, &["-wal", "-shm"], "stale")?;
    }
    migrate(&path, MIGRATIONS).map_err(|error| match error.code() {
        ErrorCode::DatabaseDamaged if has_log && log.exists() => {
            let hint = t!("If you have put tidings.db there by hand, first move tidings.db-wal and tidings.db-shm away: they belong to the file that was there before.");
            Error::new(error.code(), format!("{error} {hint}"))
        }
        _ => error,
    })?;
    Ok(path)
}

/// A setting of the database in `data_dir`, which is neither made nor migrated for that.
pub fn peek(data_dir: &Path, key: &str) -> Option<String> {
    let flags = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
    let connection = Connection::open_with_flags(path_in(data_dir), flags).ok()?;
    connection.query_row("SELECT value FROM setting WHERE key = ?", [key], |row| row.get(0)).ok()
}

pub fn path_in(data_dir: &Path) -> PathBuf {
    data_dir.join(FILE_NAME)
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Whether the file's header says that it has no write-ahead log, as a backup's does. A log beside it
/// was left by the database that it has replaced, and SQLite would play that into it all the same.
fn is_without_a_log(path: &Path) -> bool {
    let mut header = [0; 20];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header.starts_with(b"SQLite format 3\0")
        && header.ends_with(&[1, 1])
}

/// `tidings.LABEL.EXTENSION` beside `path`, with a number if that is taken.
pub fn free_name(path: &Path, label: &str, extension: &str) -> PathBuf {
    let is_taken = |name: &Path| name.exists() || beside(name, "-wal").exists();
    let (mut name, mut number) = (path.with_extension(format!("{label}.{extension}")), 1);
    while is_taken(&name) {
        number += 1;
        name = path.with_extension(format!("{label}-{number}.{extension}"));
    }
    name
}

/// Renames those of the database's files that have these endings. Returns the database's new name.
pub fn set_aside(path: &Path, endings: &[&str], label: &str) -> Result<PathBuf> {
    let aside = free_name(path, label, "db");
    for (from, ending) in endings.iter().map(|it| (beside(path, it), it)).filter(|it| it.0.exists())
    {
        std::fs::rename(&from, beside(&aside, ending))
            .map_err(|cause| Error::io("remove", &from, cause))?;
    }
    Ok(aside)
}

/// What tells the file at `path` from another that takes its place.
#[cfg(unix)]
pub fn identity(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|it| std::os::unix::fs::MetadataExt::ino(&it))
}

/// Windows lets nobody remove a database that is open, so a look at it could only fail wrongly.
#[cfg(windows)]
pub fn identity(_: &Path) -> Option<u64> {
    None
}

pub fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // Otherwise SQLite plans a statement anew whenever a bound value might change the plan.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_prepared_statement_cache_capacity(128);
    super::entries::add_functions(&connection)?;
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304")?;
    Ok(connection)
}

pub fn verify(connection: &Connection) -> Result<()> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::damaged(crate::text::clip(&verdict, 100))) }
}

pub fn migrate(path: &Path, migrations: &[&str]) -> Result<()> {
    let mut connection = connect(path)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let (version, tables): (usize, usize) = connection.query_row(
        "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    if version > migrations.len() {
        let message = t!(
            "{} was written by a newer Tidings (format {version}; this one knows up to {}) and was left as it is. Update Tidings.",
            path.display(),
            version,
            migrations.len()
        );
        return Err(Error::new(ErrorCode::DatabaseTooNew, message));
    }
    if version == 0 && tables > 0 {
        return Err(Error::damaged(t!("it holds another program's tables")));
    }
    let outdated = version < migrations.len();
    if outdated || path.metadata().is_ok_and(|file| file.len() <= ALWAYS_VERIFIED) {
        verify(&connection)?;
    }
    // Also for a backup that has been put in place by hand.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    if outdated {
        if version > 0 {
            back_up(&connection, &path.with_extension(format!("format-{version}.backup")))?;
        }
        Migrations::from_iter(migrations.iter().map(|sql| M::up(sql)))
            .to_latest(&mut connection)
            .map_err(|cause| match cause {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Error::new(
                ErrorCode::Internal,
                t!("The database could not be upgraded: {other}.", other),
            ),
        })?;
    }
    Ok(())
}

fn back_up(connection: &Connection, to: &Path) -> Result<()> {
    make_private_file(to)?;
    Ok(connection.backup(rusqlite::MAIN_DB, to, None::<fn(_)>)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn columns(path: &Path) -> usize {
        let connection = Connection::open(path).unwrap();
        connection
            .query_row("SELECT count(*) FROM pragma_table_info('note')", [], |row| row.get(0))
            .unwrap()
    }

    #[test]
    fn a_migration_is_preceded_by_a_backup_and_a_failed_one_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tidings.db");
        let (first, second) = ("CREATE TABLE note (a)", "ALTER TABLE note ADD b");
        migrate(&path, &[first]).unwrap();

        migrate(&path, &[first, second, "NONSENSE"]).unwrap_err();
        assert_eq!(columns(&path), 1);

        migrate(&path, &[first, second]).unwrap();
        assert_eq!(columns(&path), 2);
        assert_eq!(columns(&folder.path().join("tidings.format-1.backup")), 1);
    }

    #[test]
    fn a_full_disk_is_named_and_the_write_is_rolled_back() {
        let folder = tempfile::tempdir().unwrap();
        let store = super::super::Store::open(folder.path()).unwrap();
        let filled = store.write(|db| {
            db.set_setting("digest.time", "09:00")?;
            db.0.pragma_update(None, "max_page_count", 1)?;
            db.set_setting("filler", &"x".repeat(100_000))
        });
        assert_eq!(filled.unwrap_err().code(), ErrorCode::DiskFull);
        assert_eq!(store.read(|db| db.stored_settings()).unwrap(), []);
    }
}
