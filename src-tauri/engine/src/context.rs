//! What every stage is handed: the store, the clock, HTTP, and the state that this process shares.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use crate::base::http::Http;
use crate::base::{Clock, Error, Language, Result, WatchId};
use crate::domain::{Progress, Step, Watch};
use crate::store::Store;

/// How many of one process's runs may use the processor at a time.
const WORKERS: usize = 4;

/// Clones share everything.
#[derive(Clone)]
pub struct Context(Arc<Shared>);

struct Shared {
    data_dir: PathBuf,
    store: Store,
    clock: Clock,
    http: Http,
    workers: Arc<Semaphore>,
    stopping: watch::Sender<bool>,
    progress: watch::Sender<BTreeMap<Option<WatchId>, Progress>>,
}

impl Context {
    pub fn open(data_dir: &Path, clock: Clock) -> Result<Self> {
        let data_dir =
            std::path::absolute(data_dir).map_err(|cause| Error::io("find", data_dir, cause))?;
        let cx = Self(Arc::new(Shared {
            store: Store::open(&data_dir)?,
            data_dir,
            http: Http::new(clock.clone()),
            clock,
            workers: Arc::new(Semaphore::new(WORKERS)),
            stopping: watch::Sender::default(),
            progress: watch::Sender::default(),
        }));
        cx.follow_language().map(|_| cx)
    }

    pub fn data_dir(&self) -> &Path {
        &self.0.data_dir
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn clock(&self) -> &Clock {
        &self.0.clock
    }

    pub fn http(&self) -> &Http {
        &self.0.http
    }

    /// What this process is working on right now.
    pub fn progress(&self) -> Vec<Progress> {
        self.0.progress.borrow().values().cloned().collect()
    }

    /// Makes runs park at their next step, and the daemon return once they have.
    pub fn stop(&self) {
        self.0.stopping.send_replace(true);
    }

    /// Makes this process speak the language of the settings, which any process may have changed.
    pub fn follow_language(&self) -> Result<Language> {
        let language = Language::of(self.store().read(|db| db.settings())?.language);
        language.adopt();
        Ok(language)
    }

    /// Learns of the hosts that have asked any process to wait.
    pub fn recall_waits(&self) -> Result<()> {
        let waits = self.store().read(|db| db.waits(self.clock().now()))?;
        waits.into_iter().for_each(|wait| self.http().begin(wait));
        Ok(())
    }

    pub fn is_stopping(&self) -> bool {
        *self.0.stopping.borrow()
    }

    pub async fn stopped(&self) {
        _ = self.0.stopping.subscribe().wait_for(|&stopping| stopping).await;
    }

    /// Reports progress on a watch, or on the model. This is also where work stops when told to.
    pub fn step(&self, watch: Option<WatchId>, progress: Progress) -> Result<()> {
        self.0.progress.send_modify(|all| _ = all.insert(watch, progress));
        match self.is_stopping() {
            true => Err(Error::stopped()),
            false => Ok(()),
        }
    }

    pub fn step_on(&self, watch: &Watch, step: Step, done: usize, total: usize) -> Result<()> {
        self.step(Some(watch.id), Progress { subject: watch.spec.name.clone(), step, done, total })
    }

    pub fn end_progress(&self, watch: Option<WatchId>) {
        self.0.progress.send_modify(|all| _ = all.remove(&watch));
    }

    /// Does `work` on a thread where it may block.
    pub async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let cx = self.clone();
        tokio::task::spawn_blocking(move || work(&cx)).await?
    }

    /// Waits for a turn to work.
    pub async fn worker(&self) -> Worker {
        let pool = self.0.workers.clone();
        Worker { turn: pool.clone().acquire_owned().await.ok(), pool }
    }
}

/// A run's turn at the processor. It is given up while the run only waits, for slow sources or for
/// the language model.
pub struct Worker {
    pool: Arc<Semaphore>,
    turn: Option<OwnedSemaphorePermit>,
}

impl Worker {
    /// Blocks until it has a turn.
    pub fn take(&mut self) {
        let wait = || Handle::current().block_on(self.pool.clone().acquire_owned()).ok();
        self.turn = self.turn.take().or_else(wait);
    }

    pub fn release(&mut self) {
        self.turn = None;
    }
}
