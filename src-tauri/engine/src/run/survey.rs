//! Reads a watch's sources against each other, where a run only reads what changed against the rest.
//!
//! A baseline and a recalibration begin that work, with the newest claims. What is too much for one
//! run is left to the background.

use super::{Run, RunReport};
use crate::analyst::rules;
use crate::base::{EvidenceId, Result, WatchId};
use crate::context::Context;
use crate::domain::{AnalystKind, Brief, Evidence, Finding, Step, Watch};
use crate::inbox;
use crate::ledger;
use crate::store::Db;
use crate::triage::{Grader, Meanings};

/// How many claims are read within a run, and how many at a time after it.
const IN_A_RUN: usize = 20_000;
const IN_THE_BACKGROUND: usize = 100_000;

pub(super) struct Survey {
    pairs: Vec<[Evidence; 2]>,
    /// The evidence before this is still to be read.
    rest: Option<EvidenceId>,
}

impl Survey {
    pub fn begin(run: &Run) -> Result<Self> {
        Self::of(&run.cx, &run.watch, None, IN_A_RUN)
    }

    fn of(cx: &Context, watch: &Watch, before: Option<EvidenceId>, limit: usize) -> Result<Self> {
        let claims = cx.store().read(|db| db.standing_before(watch.id, before, limit))?;
        let step = |done| cx.step_on(watch, Step::Comparing, done, claims.len());
        let pairs = rules::survey(cx.store(), watch.id, &claims, step)?;
        Ok(Self { pairs, rest: claims.last().filter(|_| claims.len() == limit).map(|it| it.id) })
    }

    /// Keeps the conflicts and how far it has read. Returns a brief of those that are new, if any are.
    pub fn record(self, cx: &Context, db: &Db, watch: &Watch) -> Result<Option<Brief>> {
        db.set_unsurveyed(watch.id, self.rest)?;
        let conflict = |[older, newer]: &[Evidence; 2]| Finding {
            rival: Some(older.cite()),
            ..Finding::of(newer.cite())
        };
        let conflicts = self.pairs.iter().map(conflict).collect();
        let mut brief = Brief { conflicts, ..Brief::default() };
        ledger::keep_new_conflicts(db, watch.id, cx.clock().now(), &mut brief)?;
        if brief.conflicts.is_empty() {
            return Ok(None);
        }
        let grader = Grader::of(db, watch)?;
        grader.grade(&mut brief, AnalystKind::Rules, &Meanings::new());
        grader.heed(&db.marks(watch.id)?, &mut brief);
        Ok(Some(brief))
    }
}

/// For a recalibration, which tells its conflicts in a brief.
pub(super) fn survey(run: &Run, report: &mut RunReport) -> Result<()> {
    let survey = Survey::begin(run)?;
    let delivered = run.cx.store().write(|db| {
        let brief = survey.record(&run.cx, db, &run.watch)?;
        brief.map(|brief| super::tell::deliver(run, db, brief)).transpose()
    })?;
    delivered.into_iter().for_each(|it| report.include(it));
    Ok(())
}

/// A watch that is not paused, and whose survey is unfinished.
pub fn unsurveyed(db: &Db) -> Result<Option<(WatchId, EvidenceId)>> {
    if db.app()?.paused { Ok(None) } else { db.unsurveyed() }
}

/// Reads the next part of an unfinished survey. It holds no lock, so a run need not wait for it.
pub fn go_on(cx: &Context) -> Result<()> {
    let Some(next @ (watch, before)) = cx.store().read(unsurveyed)? else { return Ok(()) };
    let watch = cx.store().read(|db| db.watch(watch))?;
    let survey = Survey::of(cx, &watch, Some(before), IN_THE_BACKGROUND);
    cx.end_progress(Some(watch.id));
    let survey = survey?;
    cx.store().write(|db| {
        // A run may have begun the survey anew in the meantime.
        if unsurveyed(db)? == Some(next)
            && let Some(brief) = survey.record(cx, db, &watch)?
            && let Some(run) = db.last_run(watch.id)?
        {
            inbox::tell(db, cx.clock(), &watch, run.id, &brief)?;
        }
        Ok(())
    })
}
