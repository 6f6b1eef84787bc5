//! One run of one watch: scan → queue → research → brief → triage → inbox → actions.
//!
//! Every step commits whole or not at all, so a run may stop anywhere and the next one goes on.

mod fallback;
mod full;
mod gate;
mod gather;
mod learn;
mod look;
mod outage;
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
pub use supervise::{park_abandoned, skip_shift, supervise, unfinished};

use crate::action;
use crate::api::Engine;
use crate::error::Result;
use crate::id::{DraftId, RunId};
use crate::research::{Research, Setup};
use crate::researcher::Session;
use crate::scan::ChangeKind;
use crate::watch::Watch;

struct Run {
    engine: Engine,
    id: RunId,
    watch: Watch,
    cause: Cause,
    setup: Setup,
    /// If the watch's analyst is the language model.
    session: Option<Session>,
    /// Every source is read in full, and the ledger is checked against it.
    recalibrates: bool,
    /// Given up while the run only waits, for slow sources or for the language model.
    worker: Cell<Option<OwnedSemaphorePermit>>,
    drafted: RefCell<Vec<DraftId>>,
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
        self.catch_up()?;
        if self.cause == Cause::Report {
            self.report_on_demand(report)?;
        }
        self.worker.take();
        action::outbox::flush(&self.engine)?;
        for draft in self.drafted.take() {
            report.actions.push(self.engine.store().read(|db| db.draft(draft))?);
        }
        Ok(())
    }

    /// Usually one batch. A crash or a stop may have left an earlier scan's behind.
    fn work_queue(&self, report: &mut RunReport) -> Result<()> {
        while let Some(changes) = self.engine.store().read(|db| db.oldest_batch(self.watch.id))? {
            self.take_worker();
            let (quiet, news): (Vec<_>, Vec<_>) =
                changes.into_iter().partition(|change| change.kind == ChangeKind::Quiet);
            self.learn(&quiet)?;
            if !news.is_empty() {
                let step = |done, total| self.step(Step::Researching, done, total);
                let research = Research::by_rules(self.engine.store(), self.watch.id, &news, step)?;
                self.tell(research, report, |db| db.dequeue(&news))?;
            }
        }
        Ok(())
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
