//! Checks the ledger against the whole of the sources, where a run only sees what changed.

use super::survey::survey;
use super::tell::tell;
use super::{Run, RunReport, answers};
use crate::analyst::Matter;
use crate::base::{ItemId, Result, Time, lies_ahead};
use crate::context::Worker;
use crate::domain::{Brief, Outcome, Settings, Watch};
use crate::store::Db;

/// A brief is an upheaval if it overturns this many claims, and one in this many of the watch's.
const UPHEAVAL_SIZE: usize = 10;
const UPHEAVAL_SHARE: usize = 3;

pub(super) fn is_due(watch: &Watch, settings: &Settings, now: Time) -> bool {
    settings.recalibrate.is_some_and(|every| {
        let next = watch.recalibrated_at + every;
        !lies_ahead(next, now, next - watch.recalibrated_at)
    })
}

/// Whether the run began as a recalibration, or has brought one forward.
pub(super) fn is_wanted(run: &Run) -> Result<bool> {
    let now = run.cx.clock().now();
    let is_due = |db: &Db| Ok(is_due(&db.watch(run.watch.id)?, &db.settings()?, now));
    Ok(run.scanner.recalibrates || run.cx.store().read(is_due)?)
}

/// Makes a recalibration due at once if much of the watch has changed. What is only added upsets
/// nothing, as in any young feed.
pub(super) fn note_upheaval(run: &Run, db: &Db, brief: &Brief) -> Result<()> {
    let overturned = brief.corrected.len() + brief.withdrawn.len();
    if overturned < UPHEAVAL_SIZE {
        return Ok(());
    }
    let before =
        (db.count_standing(run.watch.id)? + brief.withdrawn.len()).saturating_sub(brief.new.len());
    match overturned * UPHEAVAL_SHARE >= before {
        true => db.set_recalibrated(run.watch.id, Time::UNIX_EPOCH),
        false => Ok(()),
    }
}

/// Tells where the ledger differs from the sources that this run has seen, and where they disagree
/// with each other. Items whose changes are `stuck` in the queue are left alone.
pub(super) fn recalibrate(
    run: &Run,
    stuck: &[ItemId],
    worker: &mut Worker,
    report: &mut RunReport,
) -> Result<()> {
    let (store, now) = (run.cx.store(), run.cx.clock().now());
    let seen = Vec::from_iter(report.sources.iter().filter(|it| it.outcome != Outcome::Unseen));
    if seen.is_empty() {
        return Ok(());
    }
    let mut items = Vec::new();
    for source in &seen {
        let mut listed = store.read(|db| db.items_of(source.id))?;
        listed.retain(|(item, _)| {
            !stuck.contains(&item.id) && !source.skipped.iter().any(|it| it.covers(&item.key))
        });
        items.extend(listed);
    }
    let verdicts = run.analysts.judge(&run.case(Matter::Items(&items)), worker)?;

    report.recalibrated = stuck.is_empty()
        && seen.len() == report.sources.len()
        && seen.iter().all(|it| it.skipped.is_empty() && !it.is_put_off);
    report.recalibrated_in_part = !report.recalibrated;
    let done = |db: &Db| db.set_recalibrated(run.watch.id, now);
    match verdicts.observations.is_empty() {
        true => store.write(done)?,
        false => tell(run, &verdicts, report, |db, _| done(db))?,
    }
    survey(run, report)?;
    worker.release();
    answers::recalibrate(run, report)
}
