//! The SQLite file. All SQL is in this module; the rules that use it are not.
//!
//! [`Store::read`] and [`Store::write`] each run one transaction. Their closures are synchronous
//! and short: none may wait for a source, a model or a target.

mod actions;
mod answers;
mod app;
mod backup;
mod claims;
mod column;
mod conflicts;
mod corrections;
mod dates;
mod days;
mod drafts;
mod entries;
mod evidence;
mod exposed;
mod home;
mod items;
mod llm;
mod marks;
mod open;
mod places;
mod proposals;
mod prune;
mod runs;
mod search;
mod set_aside;
mod sites;
mod sources;
mod watches;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};

use crate::base::{Error, ErrorCode, Result};

pub use self::backup::Backup;
pub use self::home::usual_folder;
pub use self::open::peek as peek_at_setting;

/// How many connections are kept open between uses.
const IDLE_CONNECTIONS: usize = 3;

pub struct Store {
    path: PathBuf,
    /// Of the file that was opened.
    identity: Option<u64>,
    idle: Mutex<Vec<Connection>>,
    /// Never writes, so that SQLite tells it of every commit, this process's too.
    observer: Mutex<Connection>,
}

/// A transaction.
pub struct Db<'a>(&'a Connection);

/// A connection of its own, which takes its settings with it when it closes.
pub struct Writer(Connection);

impl Writer {
    /// As [`Store::write`].
    pub fn write<T>(&mut self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let transaction = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let value = work(&Db(&transaction))?;
        transaction.commit()?;
        Ok(value)
    }
}

impl Store {
    pub fn open(data_dir: &Path) -> Result<Self> {
        let path = open::prepare(data_dir)?;
        let (observer, identity) = (Mutex::new(open::connect(&path)?), open::identity(&path));
        Ok(Self { observer, identity, idle: Mutex::default(), path })
    }

    /// Fails if the file has been deleted or replaced. SQLite would go on in the one that it has open.
    pub fn check_in_place(&self) -> Result<()> {
        if open::identity(&self.path) == self.identity {
            return Ok(());
        }
        let message = t!(
            "{} has been deleted or replaced while Tidings had it open. Start Tidings again.",
            self.path.display()
        );
        Err(Error::new(ErrorCode::DatabaseGone, message))
    }

    fn connect(&self) -> Result<Connection> {
        self.check_in_place().and_then(|()| open::connect(&self.path))
    }

    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// Commits all of `work` or, if it fails, none.
    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.check_in_place()?;
        self.transact(TransactionBehavior::Immediate, work)
    }

    /// As [`Self::write`], and on the disk when it returns, so that it outlasts a power cut.
    pub fn write_durably<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.apart("PRAGMA synchronous = FULL")?.write(work)
    }

    /// For a series of large writes, with room to keep the pages that each touches, for the next.
    pub fn bulk(&self, bytes: usize) -> Result<Writer> {
        self.apart(&format!("PRAGMA cache_size = -{}", bytes >> 10))
    }

    fn apart(&self, pragma: &str) -> Result<Writer> {
        let connection = self.connect()?;
        connection.execute_batch(pragma)?;
        Ok(Writer(connection))
    }

    /// Does `work` as [`Self::write`] would, and keeps nothing of it.
    pub fn rehearse<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.write(|db| {
            db.run("SAVEPOINT rehearsal", [])?;
            let value = work(db)?;
            db.run("ROLLBACK TO rehearsal", []).map(|()| value)
        })
    }

    /// Changes whenever any process has committed.
    pub fn revision(&self) -> Result<i64> {
        Ok(lock(&self.observer).pragma_query_value(None, "data_version", |row| row.get(0))?)
    }

    /// Reads the whole file, and fails if any of it is damaged.
    pub fn verify(&self) -> Result<()> {
        self.read(|db| open::verify(db.0))
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Db) -> Result<T>,
    ) -> Result<T> {
        let idle = lock(&self.idle).pop();
        let mut connection = idle.map_or_else(|| self.connect(), Ok)?;
        let transaction = connection.transaction_with_behavior(behavior)?;
        let value = work(&Db(&transaction))?;
        transaction.commit()?;
        let mut idle = lock(&self.idle);
        if idle.len() < IDLE_CONNECTIONS {
            idle.push(connection);
        }
        Ok(value)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Db<'_> {
    fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    /// Returns the new row's id.
    fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        Ok(self.0.prepare_cached(sql)?.insert(params)?)
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        map: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, map)?.collect::<Result<_, _>>()?)
    }

    fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        map: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, map).optional()?)
    }

    /// For a query that always has a row.
    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        map: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<T> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, map)?)
    }

    fn value<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        self.one(sql, params, |row| row.get(0))
    }
}
