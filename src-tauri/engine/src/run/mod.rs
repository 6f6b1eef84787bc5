//! One run of one watch: scan → queue → research → brief → triage → inbox → actions.
//!
//! Every step commits whole or not at all, so a run may stop anywhere and the next one goes on.

mod fallback;

mod full;
mod gate;

pub mod history;
mod learn;
pub mod order;
mod review;

mod queue;
mod report;
mod supervise;
mod tell;

use std::cell::RefCell;

use crate::action;
use crate::analyst::Setup;
use crate::analyst::llm::Session;
use crate::base::{DraftId, Result, RunId};
use crate::context::{Context, Worker};
use crate::domain::{Cause, ItemRef, Progress, Step, Watch};
use crate::scan::{Gathering, Scanner};

pub use fallback::end_fallback;
pub use gate::decide_gate;
pub use report::RunReport;
pub use supervise::{Order, park_abandoned, skip_shift, supervise, unfinished};

struct Run {
    cx: Context,
    id: RunId,
    watch: Watch,
    cause: Cause,

    setup: Setup,
    /// If the watch's analyst is the language model.
    session: Option<Session>,
    /// Every source is read in full, and the ledger is checked against it.
    recalibrates: bool,
    /// Given up while the run only waits, for slow sources or for the language model.
    worker: RefCell<Worker>,
    scanner: Scanner,
    drafted: RefCell<Vec<DraftId>>,
    /// The items on whose changes this run has failed, each with the cause.
    stuck: RefCell<Vec<(ItemRef, String)>>,
}

impl Run {
    fn perform(&self, report: &mut RunReport) -> Result<()> {
        let mut sources = Gathering::begin(&self.scanner)?;
        while sources.advance(&mut self.worker.borrow_mut(), &mut report.sources)? {
            self.work_queue(report)?;
            self.worker.borrow_mut().release();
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
        self.worker.borrow_mut().release();
        action::outbox::flush(&self.cx)?;
        for draft in self.drafted.take() {
            report.actions.push(self.cx.store().read(|db| db.draft(draft))?.try_into()?);
        }
        self.check_queue()
    }

    fn take_worker(&self) {
        self.worker.borrow_mut().take();
    }

    fn step(&self, step: Step, done: usize, total: usize) -> Result<()> {
        self.cx.step(
            Some(self.watch.id),
            Progress { subject: self.watch.spec.name.clone(), step, done, total },
        )
    }
}
