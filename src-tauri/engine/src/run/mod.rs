//! One run of one watch. [`perform`] is all of it.
//!
//! Every step commits whole or not at all, so a run may stop anywhere and the next one goes on.

mod answers;
mod catch_up;
mod fallback;
#[cfg(test)]
mod foresight;
pub mod history;
mod learn;
pub mod order;
pub mod overspend;
mod overview;
mod queue;
mod recalibrate;
mod report;
mod supervise;
pub mod survey;
mod tell;

pub use fallback::end_fallback;
pub use report::RunReport;
pub use supervise::{park_abandoned, skip_shift, supervise, unfinished};

use self::queue::Queue;
use crate::action::outbox;
use crate::analyst::{Analysts, Case, Matter};
use crate::base::{Result, RunId};
use crate::context::{Context, Worker};
use crate::domain::{Cause, Watch};
use crate::scan::{Gathering, Scanner};

/// What is settled when a run begins.
struct Run {
    cx: Context,
    id: RunId,
    watch: Watch,
    cause: Cause,
    scanner: Scanner,
    analysts: Analysts,
}

impl Run {
    fn case<'a>(&'a self, matter: Matter<'a>) -> Case<'a> {
        Case { cx: &self.cx, watch: &self.watch, matter }
    }
}

/// scan → queue → analysts → ledger → answers → triage → inbox → actions
fn perform(run: &Run, worker: &mut Worker, report: &mut RunReport) -> Result<()> {
    answers::tell_kept(run, &<_>::default(), report)?;
    learn::refile(run)?;
    let (mut scan, mut queue) = (Gathering::begin(&run.scanner)?, Queue::of(run));
    loop {
        // A source that is unchanged or unseen queues nothing, and so costs nothing more.
        let some_are_slow = scan.advance(worker, &mut report.sources)?;
        queue.drain(|quiet, news| {
            worker.take();
            learn::learn(run, quiet)?;
            if news.is_empty() {
                return Ok(());
            }
            let verdicts = run.analysts.judge(&run.case(Matter::Changes(news)), worker)?;
            tell::tell_changes(run, news, &verdicts, report)
        })?;
        // What follows only waits, for sources, for the language model or for targets.
        worker.release();
        if !some_are_slow {
            break;
        }
    }
    report.note_set_aside(&run.cx, run.id)?;
    crate::answer::dates::catch_up(&run.cx)?;
    overview::announce_baseline(run, report)?;
    if recalibrate::is_wanted(run)? {
        recalibrate::recalibrate(run, &queue.stuck_items(), worker, report)?;
        worker.release();
    }
    catch_up::catch_up(run, report)?;
    answers::catch_up(run)?;
    if run.cause == Cause::Report {
        overview::report_on_demand(run, report)?;
    }
    outbox::flush(&run.cx)?;
    report.note_actions(&run.cx)?;
    queue.check()
}
