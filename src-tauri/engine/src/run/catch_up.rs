//! Has the language model go through what earlier runs had to tell without it.

use super::tell::{Delivered, credit, deliver, note_open_work};
use super::{Run, RunReport};
use crate::analyst::llm::{self, Review};
use crate::base::{BriefId, ClaimId, Result};
use crate::domain::{AnalystKind, Brief};
use crate::inbox;
use crate::ledger;
use crate::store::Db;
use crate::triage;

/// A brief that the model could not answer for in this many runs stays as it was told.
const ATTEMPTS: u32 = 3;

pub(super) fn catch_up(run: &Run, report: &mut RunReport) -> Result<()> {
    let (store, watch) = (run.cx.store(), run.watch.id);
    for (id, newest, attempts, is_approved) in store.read(|db| db.waiting_briefs(watch, run.id))? {
        let Some(session) = run.analysts.llm.as_ref().filter(|_| attempts < ATTEMPTS) else {
            store.write(|db| db.set_waiting(id, 0, newest, false))?;
            continue;
        };
        if session.check().is_err() {
            break;
        }
        let (brief, seen) = store.read(|db| Ok((db.brief(id)?.0, db.brief_time(id)?)))?;
        let ask = || llm::review(session, watch, &brief, newest, seen);
        let review = if is_approved { session.uncapped(ask) } else { ask() }?;
        if let Some(late) = store.write(|db| take_in(run, db, id, brief, newest, &review))? {
            report.include(late);
        }
    }
    Ok(())
}

/// The answers go into the same entry, and nothing is told again. A correction that only the model
/// has found is news of its own.
fn take_in(
    run: &Run,
    db: &Db,
    id: BriefId,
    mut brief: Brief,
    newest: ClaimId,
    review: &Review,
) -> Result<Option<Delivered>> {
    // What the user has been shown does not vanish.
    triage::regrade(&mut brief, &review.judgements, |_| false);
    let corrected =
        ledger::record_corrections(db, run.cx.clock().now(), &mut brief, &review.judgements)?;
    let local = brief.analyst;
    let waiting = credit(run, &mut brief, local, review.failure.as_ref());
    inbox::enrich(db, id, &brief)?;
    note_open_work(run, db, id, newest, review, waiting)?;
    let late = Brief { corrected, analyst: AnalystKind::Llm, ..Brief::default() };
    (!late.corrected.is_empty()).then(|| deliver(run, db, late)).transpose()
}
