//! Keeps a watch's answers up to date, and tells those that move.
//!
//! Models work outside transactions, and need the ledger as it is after a change. So the brief of a
//! watch with questions is kept when the ledger records it, and told when the answers are saved.

use super::tell::{deliver, deliver_untold};
use super::{Run, RunReport, fallback};
use crate::analyst::llm::Review;
use crate::answer::standing::{Occasion, Redo, Redone};
use crate::base::{Error, ErrorCode, Result};
use crate::domain::{AnalystKind, Brief, Move};
use crate::store::Db;

pub(super) fn redo(run: &Run, occasion: Occasion) -> Result<Redone> {
    Redo::new(&run.cx, &run.watch, &run.analysts, occasion).all()
}

/// Returns the answers that have moved.
pub(super) fn save(run: &Run, db: &Db, redone: &Redone) -> Result<Vec<Move>> {
    match &redone.asked {
        Some(Ok(())) => fallback::end_fallback(db, AnalystKind::Llm)?,
        Some(Err(failure)) => fallback::note_failure(run, db, failure)?,
        None => {}
    }
    redone.save(db, run.cx.clock().now())
}

/// Tells the brief that is kept, if one is, which may be that of a run that died.
pub(super) fn tell_kept(run: &Run, review: &Review, report: &mut RunReport) -> Result<()> {
    let (store, watch) = (run.cx.store(), run.watch.id);
    if !store.read(|db| db.has_untold(watch))? {
        return Ok(());
    }
    // A fault in the answers must not hold back the findings.
    let (redone, fault) = match Error::contain(|| redo(run, Occasion::Change)) {
        Err(fault) if fault.code() == ErrorCode::Internal => (Redone::default(), Err(fault)),
        redone => (redone?, Ok(())),
    };
    report.include(store.write(|db| {
        let mut untold = db.take_untold(watch)?;
        untold.brief.lead_with(save(run, db, &redone)?);
        deliver_untold(run, db, untold, review)
    })?);
    fault
}

/// Redoes every answer, and tells those that differ.
pub(super) fn recalibrate(run: &Run, report: &mut RunReport) -> Result<()> {
    let redone = redo(run, Occasion::Recalibration)?;
    let delivered = run.cx.store().write(|db| {
        let mut brief = Brief::default();
        brief.lead_with(save(run, db, &redone)?);
        if brief.answers.iter().any(|it| it.model.is_some()) {
            brief.analyst = AnalystKind::Llm;
        }
        (!brief.answers.is_empty()).then(|| deliver(run, db, brief)).transpose()
    })?;
    delivered.into_iter().for_each(|it| report.include(it));
    Ok(())
}

/// Follows what the ledger has taken in without news, and has the language model do what it owes.
pub(super) fn catch_up(run: &Run) -> Result<()> {
    if !run.cx.store().read(|db| db.has_baseline(run.watch.id))? {
        return Ok(());
    }
    let redone = redo(run, Occasion::Idle)?;
    if redone.is_empty() {
        return Ok(());
    }
    run.cx.store().write(|db| save(run, db, &redone).map(drop))
}
