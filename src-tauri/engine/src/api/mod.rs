//! The engine's whole public surface: [`Engine`], and the types that its methods take and return.
//!
//! Methods that may wait for a source or a target are `async` and need a tokio runtime. The others
//! only touch the database.

mod actions;
mod doctor;
mod example;
mod export;
mod inbox;
mod ledger;
mod llm;
mod logs;
mod model;
mod preview;
mod runs;
mod secrets;
mod settings;
mod sources;
mod status;
mod transfer;
mod watches;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

pub use self::actions::Trial;
pub use self::doctor::{Check, CheckState, doctor};
pub use self::example::Scene;
pub use self::export::Export;
pub use self::inbox::{DigestView, EntryView};
pub use self::llm::{Connection, Spell, Spend};
pub use self::model::ModelStatus;
pub use self::preview::{Preview, PreviewItem};
pub use self::settings::Leaving;
pub use self::sources::Imported;
pub use self::status::{Status, WatchStatus};
pub use self::transfer::restore_backup;
pub use crate::action::audit::{Actor, AuditRecord, Event as AuditEvent};
pub use crate::action::decide::{Approval, Decision};
pub use crate::action::target::Receipt;
pub use crate::action::{
    Action, Agency, Draft, DraftState, Leave, NewAction, Payload, Target, TargetKind,
};
pub use crate::brief::{Brief, Earlier, Finding, Opinion, Outline, Row, Section, SectionKind};
pub use crate::clock::{Clock, Later, Time};
pub use crate::desktop::has_tray;
pub use crate::error::{Error, ErrorCode, Result};
pub use crate::id::{ActionId, ClaimId, EntryId, RunId, SourceId};
pub use crate::inbox::digest::{Digest, DigestGroup, DigestLine, Health, Unseen};
pub use crate::inbox::why::{Explanation, Graded};
pub use crate::inbox::{Channel, Entry, EntryKind, EntryState, InboxQuery, Shelf};
pub use crate::language::Language;
pub use crate::ledger::{Cited, Claim, ClaimHistory, ClaimState, LedgerQuery, Passage, Testimony};
pub use crate::llm::{Preset, Provider};
pub use crate::model::run_if_model_worker;
pub use crate::research::Analyst;
pub use crate::researcher::{Citation, Point, Report, ReportSection};
pub use crate::run::{
    Cause, Outcome, Progress, RunRecord, RunReport, RunState, SourceDays, SourceReport, Step, Usage,
};
pub use crate::schedule::Schedule;
pub use crate::secret::Secret;
pub use crate::source::web::{Filters, RecordList, Web, WebKind};
pub use crate::source::{Folder, NewSource, Outage, Skipped, Source, SourceKind, SourceSpec};
pub use crate::text::{inert, inert_json};
pub use crate::triage::{Delivery, Level, Policy, Reason};
pub use crate::watch::WatchSpec;

use crate::http::Http;
use crate::id::WatchId;
use crate::store::Store;

/// How many watches one process runs at a time.
const WORKERS: usize = 4;

/// A handle on one data folder. Clones share it, and any number of processes may have one.
#[derive(Clone)]
pub struct Engine(Arc<Shared>);

struct Shared {
    data_dir: PathBuf,
    store: Store,
    clock: Clock,
    http: Http,
    workers: Arc<Semaphore>,
    stopping: watch::Sender<bool>,
    progress: watch::Sender<BTreeMap<Option<WatchId>, Progress>>,
    example: tokio::sync::Mutex<Option<example::Example>>,
}

impl Engine {
    /// Opens `data_dir`, or the platform's data folder for Tidings, and creates it if need be.
    pub fn open(data_dir: Option<&Path>) -> Result<Self> {
        Self::open_with_clock(&or_the_platforms(data_dir)?, Clock::system())
    }

    pub fn open_with_clock(data_dir: &Path, clock: Clock) -> Result<Self> {
        let data_dir =
            std::path::absolute(data_dir).map_err(|cause| Error::io("find", data_dir, cause))?;
        let engine = Self(Arc::new(Shared {
            store: Store::open(&data_dir)?,
            data_dir,
            http: Http::new(clock.clone()),
            clock,
            workers: Arc::new(Semaphore::new(WORKERS)),
            stopping: watch::Sender::default(),
            progress: watch::Sender::default(),
            example: <_>::default(),
        }));
        engine.follow_language()?;
        engine.keep_exposed_secrets()?;
        crate::run::park_abandoned(&engine)?;
        Ok(engine)
    }

    pub fn data_dir(&self) -> &Path {
        &self.0.data_dir
    }

    /// A number that changes whenever any process has written to the data folder's database.
    pub fn revision(&self) -> Result<i64> {
        self.store().revision()
    }

    /// What this process is working on right now.
    pub fn progress(&self) -> Vec<Progress> {
        self.0.progress.borrow().values().cloned().collect()
    }

    /// Makes runs park at their next step, and [`Self::serve`] return once they have.
    pub fn stop(&self) {
        self.0.stopping.send_replace(true);
    }

    /// Waits for Ctrl-C or SIGTERM, then calls [`Self::stop`].
    pub async fn stop_on_signal(&self) {
        #[cfg(unix)]
        let terminated = async {
            use tokio::signal::unix::{SignalKind, signal};
            signal(SignalKind::terminate()).ok()?.recv().await
        };
        #[cfg(not(unix))]
        let terminated = std::future::pending::<Option<()>>();
        tokio::select! {
            Ok(()) = tokio::signal::ctrl_c() => self.stop(),
            Some(()) = terminated => self.stop(),
            else => {}
        }
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    pub(crate) fn clock(&self) -> &Clock {
        &self.0.clock
    }

    pub(crate) fn http(&self) -> &Http {
        &self.0.http
    }

    /// Makes this process speak the language of the settings, which any process may have changed.
    pub(crate) fn follow_language(&self) -> Result<Language> {
        let language = Language::of(self.store().read(|db| db.settings())?.language);
        language.adopt();
        Ok(language)
    }

    /// Learns of the hosts that have asked any process to wait.
    pub(crate) fn recall_waits(&self) -> Result<()> {
        let waits = self.store().read(|db| db.waits(self.clock().now()))?;
        waits.into_iter().for_each(|wait| self.http().begin(wait));
        Ok(())
    }

    pub(crate) fn is_stopping(&self) -> bool {
        *self.0.stopping.borrow()
    }

    pub(crate) async fn stopped(&self) {
        _ = self.0.stopping.subscribe().wait_for(|&stopping| stopping).await;
    }

    pub(crate) async fn worker(&self) -> Option<OwnedSemaphorePermit> {
        self.0.workers.clone().acquire_owned().await.ok()
    }

    /// Reports progress on a watch, or on the model. This is also where work stops when told to.
    pub(crate) fn step(&self, watch: Option<WatchId>, progress: Progress) -> Result<()> {
        self.0.progress.send_modify(|all| _ = all.insert(watch, progress));
        match self.is_stopping() {
            true => Err(Error::stopped()),
            false => Ok(()),
        }
    }

    pub(crate) fn end_progress(&self, watch: Option<WatchId>) {
        self.0.progress.send_modify(|all| _ = all.remove(&watch));
    }

    /// Does `work` on a thread where it may block.
    pub(crate) async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let engine = self.clone();
        tokio::task::spawn_blocking(move || work(&engine)).await?
    }
}

fn or_the_platforms(data_dir: Option<&Path>) -> Result<PathBuf> {
    let platforms = || {
        let platform = etcetera::base_strategy::choose_native_strategy()
            .map_err(|_| Error::invalid(t!("There is no home folder. Set TIDINGS_DATA_DIR.")))?;
        Ok(platform.data_dir().join("tidings"))
    };
    data_dir.map_or_else(platforms, |given| Ok(given.to_owned()))
}
