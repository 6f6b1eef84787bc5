//! Around a run: one process at a time, its place on the schedule, and its record however it ends.

use std::time::Duration;

use super::order::Order;
use super::{Run, RunReport, recalibrate};
use crate::analyst::llm::Session;
use crate::analyst::{Analysts, Choice};
use crate::base::{Error, ErrorCode, Guarded, Lock, Result, Time, WatchId};
use crate::context::Context;
use crate::domain::{Cause, Outcome, RunState, Unsettled, notice};
use crate::scan::Scanner;
use crate::store::Db;

const LOCK_RETRY: Duration = Duration::from_millis(50);

/// Runs a watch. `None` means that no run began: its shift went to another process, or the engine
/// is stopping. A run's own error or panic is in its report; an `Err` could not even be recorded.
pub async fn supervise(cx: Context, watch: WatchId, order: Order) -> Result<Option<RunReport>> {
    // Always the lock first. A run gives its worker up and takes one again with the lock held, so a
    // worker that waited for a lock could be the one that the lock's holder waits for.
    let Some(lock) = take_turn(&cx, watch, order.cause).await? else { return Ok(None) };
    let mut worker = cx.worker().await;
    if cx.is_stopping() {
        return Ok(None);
    }
    tokio::task::spawn_blocking(move || {
        let _lock = lock;
        let Some((run, mut report)) = cx.store().write(|db| begin(db, &cx, watch, order))? else {
            return Ok(None);
        };

        let performed = Error::contain(|| super::perform(&run, &mut worker, &mut report));
        cx.end_progress(Some(watch));
        cx.store().write(|db| finish(db, &run, &mut report, performed))?;
        Ok(Some(report))
    })
    .await?
}

/// A shift does not wait for a running predecessor. Every other cause does.
async fn take_turn(cx: &Context, watch: WatchId, cause: Cause) -> Result<Option<Lock>> {
    while !cx.is_stopping() {
        if let Some(lock) = Guarded::Watch(watch).try_lock(cx.data_dir())? {
            return Ok(Some(lock));
        }
        let running = cx
            .store()
            .read(|db| db.last_run(watch))?
            .is_some_and(|run| run.state == RunState::Running);
        if cause == Cause::Schedule && running {
            return skip_shift(cx, watch).map(|()| None);
        }
        tokio::time::sleep(LOCK_RETRY).await;
    }
    Ok(None)
}

/// Records the shift that is due as skipped, if the watch is running.
pub fn skip_shift(cx: &Context, watch: WatchId) -> Result<()> {
    cx.store().write(|db| {
        let mut watch = db.watch(watch)?;
        if db.last_run(watch.id)?.is_some_and(|run| run.state == RunState::Running)
            && let Some(shift) = watch.grid.take(&watch.spec.schedule, cx.clock())?
        {
            db.save_watch(&watch)?;
            db.add_run(watch.id, Cause::Schedule, RunState::Skipped, shift.missed, shift.at)?;
        }
        Ok(())
    })
}

/// Parks the runs whose process died.
pub fn park_abandoned(cx: &Context) -> Result<()> {
    for watch in cx.store().read(|db| db.running_watches())? {
        if let Some(_lock) = Guarded::Watch(watch).try_lock(cx.data_dir())? {
            cx.store().write(|db| db.park_runs(watch))?;
        }
    }
    Ok(())
}

/// The watches that are to run without waiting for a shift: their last run was stopped on the way,
/// met no network, or left edits to settle.
pub fn unfinished(db: &Db, now: Time) -> Result<Vec<WatchId>> {
    let mut watches = db.parked_watches()?;
    let cut_off = db.cut_off()?.into_iter().filter(|(_, outage)| !outage.rests_at(now));
    watches.extend(cut_off.map(|(watch, _)| watch));
    for (watch, Unsettled { until, .. }) in db.unsettled()? {
        if until <= now && db.last_run(watch)?.is_some_and(|run| run.started_at < until) {
            watches.push(watch);
        }
    }
    Ok(watches)
}

/// Any run serves a shift that is due.
fn begin(
    db: &Db,
    cx: &Context,
    watch: WatchId,
    Order { cause, accepted }: Order,
) -> Result<Option<(Run, RunReport)>> {
    db.park_runs(watch)?;
    let mut watch = db.watch(watch)?;
    // The pause may have begun since the run was asked for.
    if !cause.is_the_user() && (watch.paused || db.app()?.paused) {
        return Ok(None);
    }
    let shift = watch.grid.take(&watch.spec.schedule, cx.clock())?;
    if cause == Cause::Schedule
        && shift.is_none()
        && !unfinished(db, cx.clock().now())?.contains(&watch.id)
    {
        return Ok(None);
    }
    watch.runs += 1;
    db.save_watch(&watch)?;
    let missed = shift.filter(|_| !watch.paused).map_or(0, |shift| shift.missed);
    let id = db.add_run(watch.id, cause, RunState::Running, missed, cx.clock().now())?;
    let report = RunReport {
        watch: watch.spec.name.clone(),
        missed: (cause == Cause::Schedule).then_some(missed),
        ..RunReport::default()
    };
    let choice = Choice::load(db, Some(&watch))?;
    let recalibrates = cause == Cause::Recalibrate
        || recalibrate::is_due(&watch, &choice.settings, cx.clock().now());
    let settle = choice.settings.settle;
    let scanner = Scanner {
        cx: cx.clone(),
        run: id,
        watch: watch.clone(),
        cause,
        accepted,
        settle,
        recalibrates,
    };
    let analysts = Analysts::new(cx, &watch, choice, cause.is_the_user());
    let run = Run { cx: cx.clone(), id, watch, cause, scanner, analysts };
    Ok(Some((run, report)))
}

fn finish(db: &Db, run: &Run, report: &mut RunReport, performed: Result<()>) -> Result<()> {
    // The user may have edited the watch while it ran.
    let mut watch = db.watch(run.watch.id)?;
    let any = |outcome| report.sources.iter().any(|source| source.outcome == outcome);
    if any(Outcome::Changed) || !watch.spec.back_off {
        watch.grid.reset_back_off();
    } else if run.cause == Cause::Schedule
        && performed.is_ok()
        && !any(Outcome::Unseen)
        && !any(Outcome::Baseline)
        && !report.is_put_off()
    {
        watch.grid.back_off();
    }
    db.save_watch(&watch)?;

    let today = run.cx.clock().today();
    for source in &report.sources {
        // A laptop that has just woken, and has yet to find its network, does not mark the day.
        if source.outcome != Outcome::Unseen || !db.is_cut_off_untold(source.id)? {
            db.note_day(source.id, today, source.outcome)?;
        }
    }

    report.pending = db.pending(watch.id)?;
    report.usage += run.analysts.llm.as_ref().map(Session::usage).unwrap_or_default();
    report.error = performed.as_ref().err().map(Error::to_string).or(report.error.take());
    let state = match performed {
        Ok(()) => db.clear_checkpoints(watch.id).map(|()| RunState::Done)?,
        Err(error) if error.code() == ErrorCode::Stopped => RunState::Parked,
        Err(error) => {
            if db.last_error(watch.id)? != report.error {
                db.file(&notice::failure(watch.id, &error.to_string()), run.cx.clock().now())?;
            }
            RunState::Failed
        }
    };
    let outcomes: Vec<String> = report.sources.iter().map(|source| source.summary()).collect();
    tracing::info!(watch = report.watch, cause = %run.cause, %state, ?outcomes, level = %report.level, error = report.error, "run");
    db.finish_run(run.id, state, &report.sources, report.usage, report.error.as_deref())
}
