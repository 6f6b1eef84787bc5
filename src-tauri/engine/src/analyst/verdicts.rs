//! What the analysts have found so far.

use std::collections::HashSet;

use super::Case;
use super::llm::Review;
use super::rules::{self, Candidate};
use crate::base::{ClaimId, Result, Time, WatchId};
use crate::domain::{
    AnalystKind, Background, Brief, Cited, Edit, NewSetAside, Observation, Relation, Watch,
};
use crate::ledger;
use crate::store::Db;
use crate::text::{Stake, Verdict};
use crate::triage::{Grader, Meanings};

#[derive(Default)]
pub struct Verdicts {
    pub observations: Vec<Observation>,
    /// The differences that the filters have taken out.
    pub set_aside: Vec<NewSetAside>,
    /// Only margins have moved, and nothing in them is news. That makes no brief.
    pub is_marginal: bool,
    /// For each observation, the claims that it may bear on.
    pub(super) candidates: Vec<Vec<Candidate>>,
    /// The best analyst on this machine that has worked on them.
    pub by: AnalystKind,
    /// How many questions the on-device model answered.
    pub calls: usize,
    pub(super) meanings: Meanings,
    /// Why the on-device model did not, if it should have.
    pub trouble: Option<String>,
    /// What the language model made of them.
    pub review: Review,
    /// No further analyst is needed.
    pub(super) is_final: bool,
}

impl Verdicts {
    /// Enters the observations in the ledger, and returns their brief with the grader that it had.
    pub fn record<'a>(&self, db: &Db, watch: &'a Watch, now: Time) -> Result<(Brief, Grader<'a>)> {
        self.graded(db, watch, || ledger::record(db, watch, now, &self.observations))
    }

    /// The brief that [`Self::record`] would return. It only reads.
    pub(super) fn foreseen(&self, db: &Db, Case { cx, watch, .. }: &Case) -> Result<Brief> {
        let foresee = || ledger::foresee(db, watch, cx.clock().now(), &self.observations);
        Ok(self.graded(db, watch, foresee)?.0)
    }

    /// The intent is read against the ledger as it was before `enter`.
    fn graded<'a>(
        &self,
        db: &Db,
        watch: &'a Watch,
        enter: impl FnOnce() -> Result<Brief>,
    ) -> Result<(Brief, Grader<'a>)> {
        let grader = match self.observations.iter().any(|it| it.edit.is_news()) {
            true => Grader::of(db, watch)?,
            false => Grader::new(&watch.spec, &Background::default()),
        };
        let mut brief = enter()?;
        grader.grade(&mut brief, self.by, &self.meanings);
        grader.heed(&db.marks(watch.id)?, &mut brief);
        Ok((brief, grader))
    }

    /// What `brief` may say still holds. Claims after `newest` are the run's own.
    pub fn still_holding(
        &self,
        db: &Db,
        watch: WatchId,
        grader: &Grader,
        brief: &Brief,
        newest: ClaimId,
    ) -> Result<Vec<Cited>> {
        if brief.corrected.is_empty() {
            return Ok(Vec::new());
        }
        let disputed = db.open_conflicts(watch)?.into_iter().flat_map(|it| it.claims);
        let doubted = &HashSet::from_iter(
            self.candidates.iter().flat_map(|it| rules::doubted(it)).chain(disputed),
        );
        let is_wanted = &|cited: &Cited| grader.covers(cited, None);
        ledger::still_holding(db, brief, &ledger::Doubts { newest, doubted, is_wanted })
    }

    /// Settles which of its candidates each observation bears on.
    pub(super) fn with_rivals(mut self) -> Self {
        for (observation, candidates) in self.observations.iter_mut().zip(&self.candidates) {
            observation.rivals = rules::choose(candidates);
        }
        self
    }

    /// Takes back the corrections that the language model says are none: any across items, and in
    /// one item those of mere wording. A value that was edited in place stays overturned.
    pub(super) fn with_vetoes(mut self) -> Self {
        for seen in &mut self.observations {
            let judgement = seen.finding().and_then(|id| self.review.judgements.get_mut(&id));
            let Some(judgement) = judgement.filter(|it| it.rewords) else { continue };
            match &mut seen.edit {
                Edit::Revised { verdict: verdict @ Verdict::Overturns(Stake::Wording), .. } => {
                    *verdict = Verdict::Extends;
                }
                Edit::Added(_) => {
                    seen.rivals.retain(|it| !matches!(it.relation, Relation::Overturns(_)));
                    // The statement is still new.
                    judgement.rewords = false;
                }
                _ => {}
            }
        }
        self
    }
}
