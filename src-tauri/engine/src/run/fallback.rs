//! A spell during which the chosen analyst cannot work. It has one alert, whichever watches it hits.

use super::Run;
use crate::error::Result;
use crate::inbox::{EntryKind, notice};
use crate::llm::LlmFailure;
use crate::research::{Analyst, Research};
use crate::researcher::{Review, Session};
use crate::store::Db;

impl Run {
    pub(super) fn note_review(&self, db: &Db, review: &Review) -> Result<()> {
        match &review.failure {
            Some(LlmFailure::OverCap { .. }) => Ok(()),
            Some(failure) => self.note_failure(db, failure),
            None if review.verdicts.is_empty() => Ok(()),
            None => end_spell(db, Analyst::Llm),
        }
    }

    pub(super) fn note_failure(&self, db: &Db, failure: &LlmFailure) -> Result<()> {
        self.begin_spell(db, Analyst::Llm, &failure.to_string())?;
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
                self.begin_spell(db, Analyst::OnDevice, trouble)
            }
            None if research.analyst == Analyst::OnDevice => end_spell(db, Analyst::OnDevice),
            _ => Ok(()),
        }
    }

    fn begin_spell(&self, db: &Db, analyst: Analyst, cause: &str) -> Result<()> {
        let now = self.engine.clock().now();
        if db.begin_spell(analyst, cause, now)? {
            db.file(&notice::fallback(analyst, cause), now)?;
        }
        Ok(())
    }
}

pub fn end_spell(db: &Db, analyst: Analyst) -> Result<()> {
    if db.end_spell(analyst)? && db.spells()?.is_empty() {
        db.mark_kind_read(EntryKind::Fallback)?;
    }
    Ok(())
}
