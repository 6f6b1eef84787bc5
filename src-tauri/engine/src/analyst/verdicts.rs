//! What the analysts have found so far.

use super::llm::Review;
use super::rules::{self, Candidate};
use crate::base::Result;
use crate::domain::{AnalystKind, Brief, Edit, NewSetAside, Observation, Watch};
use crate::ledger;
use crate::store::Db;
use crate::text::{Stake, Verdict, in_context};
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
    /// The brief that `enter` makes of the observations, graded. The intent is read against the
    /// ledger as it was before.
    pub fn graded(
        &self,
        db: &Db,
        watch: &Watch,
        enter: impl FnOnce() -> Result<Brief>,
    ) -> Result<Brief> {
        let has_news = self.observations.iter().any(|it| it.edit.is_news());
        let background =
            ledger::background(db, watch.id, if has_news { &watch.spec.intent } else { "" })?;
        let mut brief = enter()?;
        let grader = Grader::new(&watch.spec, &background);
        grader.grade(&mut brief, self.by, &self.meanings);
        grader.heed(&db.marks(watch.id)?, &mut brief);
        Ok(brief)
    }

    /// Settles which one of its candidates each observation bears on.
    pub(super) fn with_rivals(mut self) -> Self {
        for (observation, candidates) in self.observations.iter_mut().zip(&self.candidates) {
            observation.rivals = Vec::from_iter(rules::choose(candidates));
        }
        self
    }

    /// Takes back the corrections of mere wording that the language model says are none. A value
    /// that was overturned stays so.
    pub(super) fn with_vetoes(mut self) -> Self {
        for Observation { edit, to, .. } in &mut self.observations {
            if let Edit::Revised {
                new, verdict: verdict @ Verdict::Overturns(Stake::Wording), ..
            } = edit
                && self.review.rewords(&to.key, &in_context(&new.context(), &new.text))
            {
                *verdict = Verdict::Extends;
            }
        }
        self
    }
}
