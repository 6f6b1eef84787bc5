//! A spell during which the chosen analyst cannot work. It has one alert, whichever watches it hits.

use super::Run;
use crate::analyst::llm::{Review, Session};
use crate::analyst::rules::Research;
use crate::base::Result;
use crate::domain::{AnalystKind, EntryKind, LlmFailure, notice};
use crate::store::Db;

impl Run {
    pub(super) fn note_review(&self, db: &Db, review: &Review) -> Result<()> {
        match &review.failure {
            Some(LlmFailure::OverCap { .. }) => Ok(()),
            Some(failure) => self.note_failure(db, failure),
            None if review.verdicts.is_empty() => Ok(()),
            None => end_fallback(db, AnalystKind::Llm),
        }
    }

    pub(super) fn note_failure(&self, db: &Db, failure: &LlmFailure) -> Result<()> {
        self.begin_fallback(db, AnalystKind::Llm, &failure.to_string())?;
        match self.session.as_ref().and_then(Session::fingerprint) {
            Some(setup) => db.set_lasting_failure(setup, failure),
            None => Ok(()),
        }
    }

    pub(super) fn note_on_device(
        &self,
        db: &Db,
        research: &Research,
        trouble: Option<&str>,
    ) -> Result<()> {
        match trouble {
            Some(trouble) if self.session.is_none() => {
                self.begin_fallback(db, AnalystKind::OnDevice, trouble)
            }
            None if research.analyst == AnalystKind::OnDevice => {
                end_fallback(db, AnalystKind::OnDevice)
            }
            _ => Ok(()),
        }
    }

    fn begin_fallback(&self, db: &Db, analyst: AnalystKind, cause: &str) -> Result<()> {
        let now = self.cx.clock().now();
        if db.begin_fallback(analyst, cause, now)? {
            db.file(&notice::fallback(analyst, cause), now)?;
        }
        Ok(())
    }
}

pub fn end_fallback(db: &Db, analyst: AnalystKind) -> Result<()> {
    if db.end_fallback(analyst)? && db.fallbacks()?.is_empty() {
        db.mark_kind_read(EntryKind::Fallback)?;
    }
    Ok(())
}
