//! One run of one watch: scan → queue → research → brief → triage → inbox → actions.
//!
//! Every step commits whole or not at all, so a run may stop anywhere and the next one goes on.

mod fallback;
mod folder;
mod full;
mod gate;
mod gather;
mod learn;
mod look;
mod outage;
mod queue;
mod report;
mod supervise;
mod tell;

use std::cell::{Cell, RefCell};

use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;

pub use fallback::end_spell;
pub use gate::decide_gate;
use gather::Gathering;
pub use report::{
    Cause, Outcome, Progress, RunRecord, RunReport, RunState, SourceDays, SourceReport, Step, Usage,
};
pub use supervise::{Order, park_abandoned, skip_shift, supervise, unfinished};

use crate::action;
use crate::api::Engine;
use crate::error::Result;
use crate::id::{DraftId, RunId, SourceId};
use crate::research::Setup;
use crate::researcher::Session;
use crate::scan::ItemRef;
use crate::source::Source;
use crate::watch::Watch;

struct Run {
    engine: Engine,
    id: RunId,
    watch: Watch,
    cause: Cause,
    /// The sources in doubt that the user has vouched for.
    accepted: Vec<SourceId>,
    setup: Setup,
    /// If the watch's analyst is the language model.
    session: Option<Session>,
    /// Every source is read in full, and the ledger is checked against it.
    recalibrates: bool,
    /// Given up while the run only waits, for slow sources or for the language model.
    worker: Cell<Option<OwnedSemaphorePermit>>,
    drafted: RefCell<Vec<DraftId>>,
    /// The items on whose changes this run has failed, each with the cause.
    stuck: RefCell<Vec<(ItemRef, String)>>,
}

impl Run {
    fn perform(&self, report: &mut RunReport) -> Result<()> {
        let mut sources = Gathering::begin(self)?;
        while sources.advance(&mut report.sources)? {
            self.work_queue(report)?;
            self.worker.take();
        }
        self.work_queue(report)?;
        self.announce_baseline(report)?;
        if self.recalibrates {
            self.recalibrate(report)?;
        }
        self.catch_up(report)?;
        if self.cause == Cause::Report {
            self.report_on_demand(report)?;
        }
        self.worker.take();
        action::outbox::flush(&self.engine)?;
        for draft in self.drafted.take() {
            report.actions.push(self.engine.store().read(|db| db.draft(draft))?);
        }
        self.check_queue()
    }

    fn accepts(&self, source: &Source) -> bool {
        self.accepted.contains(&source.id)
    }

    fn take_worker(&self) {
        let worker = self.worker.take();
        self.worker.set(worker.or_else(|| Handle::current().block_on(self.engine.worker())));
    }

    fn step(&self, step: Step, done: usize, total: usize) -> Result<()> {
        self.engine.step(
            Some(self.watch.id),
            Progress { subject: self.watch.spec.name.clone(), step, done, total },
        )
    }
}
