//! A time during which the chosen analyst cannot work. It has one alert, whichever watches it hits.

use super::Run;
use crate::analyst::Verdicts;
use crate::analyst::llm::{Review, Session};
use crate::base::Result;
use crate::domain::{AnalystKind, EntryKind, LlmFailure, notice};
use crate::store::Db;

pub(super) fn note_review(run: &Run, db: &Db, review: &Review) -> Result<()> {
    match &review.failure {
        Some(LlmFailure::OverCap { .. }) => Ok(()),
        Some(failure) => note_failure(run, db, failure),
        None if review.judgements.is_empty() => Ok(()),
        None => end_fallback(db, AnalystKind::Llm),
    }
}

pub(super) fn note_failure(run: &Run, db: &Db, failure: &LlmFailure) -> Result<()> {
    begin_fallback(run, db, AnalystKind::Llm, &failure.to_string())?;
    match run.analysts.llm.as_ref().and_then(Session::fingerprint) {
        Some(setup) => db.set_lasting_failure(setup, failure),
        None => Ok(()),
    }
}

pub(super) fn note_on_device(run: &Run, db: &Db, verdicts: &Verdicts) -> Result<()> {
    match &verdicts.trouble {
        Some(trouble) if run.analysts.llm.is_none() => {
            begin_fallback(run, db, AnalystKind::OnDevice, trouble)
        }
        None if verdicts.by == AnalystKind::OnDevice => end_fallback(db, AnalystKind::OnDevice),
        _ => Ok(()),
    }
}

fn begin_fallback(run: &Run, db: &Db, analyst: AnalystKind, cause: &str) -> Result<()> {
    let now = run.cx.clock().now();
    if db.begin_fallback(analyst, cause, now)? {
        db.file(&notice::fallback(analyst, cause), now)?;
    }
    Ok(())
}

pub fn end_fallback(db: &Db, analyst: AnalystKind) -> Result<()> {
    if db.end_fallback(analyst)? && db.fallbacks()?.is_empty() {
        db.mark_kind_read(EntryKind::Fallback)?;
    }
    Ok(())
}
