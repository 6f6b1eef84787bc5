//! One run of one watch: scan → queue → research → brief → triage → inbox → actions.
//!
//! Every step commits whole or not at all, so a run may stop anywhere and the next one goes on.

mod gather;
mod look;
mod outage;
mod report;
mod supervise;

use std::cell::Cell;

use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;

use gather::Gathering;
pub use report::{
    Cause, Outcome, Progress, RunRecord, RunReport, RunState, SourceReport, Step, Usage,
};
pub use supervise::{park_abandoned, skip_shift, supervise, unfinished};

use crate::api::Engine;
use crate::brief::Brief;
use crate::error::Result;
use crate::id::RunId;
use crate::inbox::{self, notice};
use crate::research::Research;
use crate::scan::{Change, ChangeKind};
use crate::watch::Watch;
use crate::{action, ledger, research};

/// How many items of a baseline share a transaction. Other processes write in between.
const LEARNING_BATCH: usize = 500;

struct Run {
    engine: Engine,
    id: RunId,
    watch: Watch,
    cause: Cause,
    /// Given up while the run only waits for slow sources.
    worker: Cell<Option<OwnedSemaphorePermit>>,
}

impl Run {
    fn perform(&self, report: &mut RunReport) -> Result<()> {
        let mut sources = Gathering::begin(self)?;
        while sources.advance(&mut report.sources)? {
            self.work_queue(report)?;
            self.worker.take();
        }
        self.work_queue(report)?;
        self.announce_baseline()?;
        action::outbox::flush(&self.engine)
    }

    /// Usually one batch. A crash or a stop may have left an earlier scan's behind.
    fn work_queue(&self, report: &mut RunReport) -> Result<()> {
        while let Some(changes) = self.engine.store().read(|db| db.oldest_batch(self.watch.id))? {
            self.take_worker();
            let (quiet, news): (Vec<_>, Vec<_>) =
                changes.into_iter().partition(|change| change.kind == ChangeKind::Quiet);
            self.learn(&quiet)?;
            if !news.is_empty() {
                self.tell(&news, report)?;
            }
        }
        Ok(())
    }

    fn take_worker(&self) {
        let worker = self.worker.take();
        self.worker.set(worker.or_else(|| Handle::current().block_on(self.engine.worker())));
    }

    /// Researches `changes`, then commits the ledger, brief, entry, drafts and queue together.
    fn tell(&self, changes: &[Change], report: &mut RunReport) -> Result<()> {
        let (store, clock, watch) = (self.engine.store(), self.engine.clock(), &self.watch);
        let step = |done, total| self.step(Step::Researching, done, total);
        let Research { observations, analyst, fallback, calls } =
            research::research(store, watch.id, changes, step)?;
        report.usage.calls += calls;
        let (brief, told) = store.write(|db| {
            let newest = db.newest_claim()?;
            let mut brief = Brief {
                analyst,
                fallback,
                ..ledger::record(db, watch, clock.now(), &observations)?
            };
            db.dequeue(changes)?;
            brief.holds = ledger::still_holding(db, watch.id, &brief, newest)?;
            let told = inbox::tell(db, clock, watch, self.id, &mut brief)?;
            if told.entry.is_some() {
                action::draft(db, clock, watch, told.id, &brief)?;
            }
            Ok((brief, told))
        })?;
        report.include(brief, &told);
        Ok(())
    }

    /// Brings the ledger up to date with changes that are not news.
    fn learn(&self, changes: &[Change]) -> Result<()> {
        let store = self.engine.store();
        for (batch, some) in changes.chunks(LEARNING_BATCH).enumerate() {
            self.step(Step::Learning, batch * LEARNING_BATCH, changes.len())?;
            let observations = research::learn(store, some)?;
            store.write(|db| {
                ledger::record(db, &self.watch, self.engine.clock().now(), &observations)?;
                db.dequeue(some)
            })?;
        }
        Ok(())
    }

    fn announce_baseline(&self) -> Result<()> {
        self.engine.store().write(|db| {
            let sources = db.take_baselines(self.watch.id)?;
            if !sources.is_empty() {
                db.file(&notice::baseline(self.watch.id, &sources), self.engine.clock().now())?;
            }
            Ok(())
        })
    }

    fn step(&self, step: Step, done: usize, total: usize) -> Result<()> {
        self.engine.step(
            Some(self.watch.id),
            Progress { subject: self.watch.spec.name.clone(), step, done, total },
        )
    }
}
