//! The engine's whole public surface: [`Engine`], and the types that its methods take and return.
//!
//! Methods that may wait for a source or a target are `async` and need a tokio runtime. The others
//! only touch the database.

mod actions;
mod answers;
mod ask;
mod assistant;
mod conflicts;
mod dates;

mod example;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;

mod inbox;
mod kinds;
mod ledger;
mod logs;
mod marks;
mod model;
mod runs;
mod set_aside;
mod settings;

mod sources;
mod transfer;
mod watches;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::context::Context;
use crate::setup::secrets;

pub use self::assistant::Assistant;
pub use chrono::NaiveDate;

pub use self::example::Scene;

pub use self::inbox::DigestView;
pub use self::kinds::{AboutSource, source_kinds, target_kinds};

pub use self::transfer::restore_backup;
pub use crate::action::decide::{Approval, Decision};
pub use crate::action::{Action, Draft};
pub use crate::base::DateId;
pub use crate::base::child::own_program;
pub use crate::base::desktop::{APP_ID, has_notifications, has_tray};
pub use crate::base::{
    ActionId, Catalogue, ClaimId, Clock, ConflictId, EntryId, Error, ErrorCode, Language, Later,
    PlaceId, Result, RunId, Secret, SetAsideId, SourceId, Time,
};
pub use crate::domain::{
    Actor, Afterwards, Agency, AnalystKind, AuditEvent, AuditRecord, Brief, Cause, Channel,
    ChosenPlace, Citation, Cited, Claim, ClaimHistory, ClaimState, Conflict, Delivery, Digest,
    DigestGroup, DigestLine, DraftState, Earlier, Elsewhere, Entry, EntryKind, EntryState,
    Explanation, Fallback, Fate, FilterGroup, Filters, Finding, Folder, Graded, Health, Importance,
    InboxQuery, LedgerQuery, Level, MarkView, NewAction, NewSource, NotRead, Opinion, Outage,
    Outcome, Outline, Payload, Permission, Point, Policy, Preset, Progress, ProposedWatch,
    Provider, Reason, Receipt, Relevance, Report, ReportSection, Restoration, Row, RunRecord,
    RunState, Schedule, Section, SectionKind, SetAside, SetAsideGroup, SetAsideList, Shelf,
    Skipped, SourceDays, SourceKind, SourceReport, SourceSpec, Spend, Step, TargetKind, TargetSpec,
    Testimony, Unseen, Usage, WatchClaim, WatchSpec, WatchedSource, Web, Weight,
};
pub use crate::domain::{ComingDate, DatesQuery, Precision, Reminders};
pub use crate::domain::{Move, Origin, PastAnswer, StandingAnswer};
pub use crate::domain::{Reply, Support};
pub use crate::ledger::Passage;
pub use crate::model::Embedding;
pub use crate::run::RunReport;
pub use crate::setup::actions::Trial;
pub use crate::setup::effect::{Coverage, Effect, Replay, Replayed, Sample};
pub use crate::setup::model::{Connection, LocalModel, ModelStatus};
pub use crate::setup::preview::{Preview, PreviewItem};
pub use crate::setup::settings::Leaving;
pub use crate::setup::sources::Imported;
pub use crate::setup::status::{Status, WatchStatus};
pub use crate::setup::topic::{FoundSource, Topic};
pub use crate::source::RecordList;
pub use crate::source::web::PageRegion;
pub use crate::target::{AboutTarget, Form as TargetForm};
pub use crate::text::{Field, Locus, Region, inert, inert_json, located, narrow};
pub use crate::view::{Check, CheckState, EntryView, Export};

/// Call this first in `main`. The engine starts the running program again for the on-device models and
/// to read documents. In such a child this does the work and exits. Elsewhere it returns.
pub fn run_if_worker() {
    crate::model::run_if_worker();
    crate::source::readers::run_if_worker();
}

/// A handle on one data folder. Clones share it, and any number of processes may have one.
#[derive(Clone)]
pub struct Engine {
    cx: Context,
    example: Arc<tokio::sync::Mutex<Option<example::Example>>>,
}

impl Engine {
    /// Opens `data_dir`, or the platform's data folder for Tidings, and creates it if need be.
    pub fn open(data_dir: Option<&Path>) -> Result<Self> {
        Self::open_with_clock(&or_the_platforms(data_dir)?, Clock::system())
    }

    pub fn open_with_clock(data_dir: &Path, clock: Clock) -> Result<Self> {
        let cx = Context::open(data_dir, clock)?;
        secrets::keep_exposed_secrets(&cx)?;
        crate::run::park_abandoned(&cx)?;
        Ok(Self { cx, example: <_>::default() })
    }

    pub fn data_dir(&self) -> &Path {
        self.cx.data_dir()
    }

    /// What this process is working on right now.
    pub fn progress(&self) -> Vec<Progress> {
        self.cx.progress()
    }

    /// Makes runs stop at their next step, and [`Self::serve`] return once they have.
    pub fn stop(&self) {
        self.cx.stop();
    }

    /// Waits until the system asks this program to end, then calls [`Self::stop`].
    pub async fn stop_on_signal(&self) {
        if crate::base::signal::asked_to_end().await.is_ok() {
            self.stop();
        }
    }

    /// A number that changes whenever any process has written to the data folder's database.
    pub fn revision(&self) -> Result<i64> {
        self.cx.store().revision()
    }
}

/// Makes this process speak the language that is set in `data_dir`, without opening an [`Engine`].
pub fn follow_language(data_dir: Option<&Path>) {
    let chosen = or_the_platforms(data_dir)
        .ok()
        .and_then(|it| crate::store::peek_at_setting(&it, "language"));
    Language::of(chosen.as_deref().and_then(Language::tagged)).adopt();
}

/// It is no method of [`Engine`], because a data folder that cannot be opened is one of the answers.
pub fn doctor(data_dir: Option<&Path>) -> Vec<Check> {
    crate::view::doctor(Engine::open(data_dir).map(|engine| engine.cx))
}

fn or_the_platforms(data_dir: Option<&Path>) -> Result<PathBuf> {
    data_dir.map_or_else(crate::store::usual_folder, |given| Ok(given.to_owned()))
}
