//! Checks the ledger against the whole of the sources, where a run only sees what changed.

use super::survey::survey;
use super::tell::tell;
use super::{Run, RunReport};
use crate::analyst::Matter;
use crate::base::{ItemId, Result};
use crate::context::Worker;
use crate::domain::Outcome;
use crate::store::Db;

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
    survey(run, report)
}
