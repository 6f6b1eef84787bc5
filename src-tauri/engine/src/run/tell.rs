//! From observations to an entry, by the best analyst that works right now.

use super::{Run, RunReport};
use crate::action;
use crate::analyst::llm::{self, Review, Session};
use crate::analyst::rules::Research;
use crate::base::{ClaimId, Result};
use crate::domain::{AnalystKind, Brief, Judgement, LlmFailure, Step};
use crate::inbox::{self, Told};
use crate::ledger;
use crate::store::Db;
use crate::triage;

/// A brief that the model could not answer for in this many runs stays as it was told.
const ATTEMPTS: u32 = 3;

impl Run {
    /// Finishes `research`, then commits the ledger, brief, entry and drafts together with `done`.
    pub(super) fn tell(
        &self,
        mut research: Research,
        report: &mut RunReport,
        done: impl FnOnce(&Db) -> Result<()>,
    ) -> Result<()> {
        let (store, clock, watch) = (self.cx.store(), self.cx.clock(), &self.watch);
        let mut review = Review::default();
        if let Some(session) = &self.session {
            let (findings, newest) = store.rehearse(|db| self.record(db, &research))?;
            review = self.ask(session, &findings, newest)?;
        }
        let mut trouble = None;
        if self.session.is_none() || review.failure.is_some() {
            self.take_worker();
            trouble = research.consult(&self.setup.on_device, |done, total| {
                self.step(Step::Researching, done, total)
            })?;
            report.usage.calls += research.calls;
        }
        research.reword(|item, text| review.rewords(item, text));

        let (brief, told) = store.write(|db| {
            let (mut brief, newest) = self.record(db, &research)?;
            // Without an intent, nothing can be beside the point.
            let may_silence =
                |verdict: &Judgement| verdict.rewords || !watch.spec.intent.is_empty();
            let corrections =
                super::review::take_review(db, clock.now(), &mut brief, &review, may_silence)?;
            brief.correct(corrections);
            done(db)?;
            brief.holds = ledger::still_holding(db, watch.id, &brief, newest)?;
            let waiting = self.credit(&mut brief, research.analyst, review.failure.as_ref());
            brief.fallback = brief.fallback.take().or(trouble.clone());
            let told = self.deliver(db, &brief)?;
            db.set_waiting(
                told.id,
                waiting,
                newest,
                review.failure.as_ref().is_some_and(LlmFailure::is_of_the_question),
            )?;
            self.park_at_gate(db, told.id, &review, waiting)?;
            self.note_review(db, &review)?;
            self.note_on_device(db, &research, trouble.as_deref())?;
            Ok((brief, told))
        })?;
        report.include(brief, &told);
        Ok(())
    }

    fn deliver(&self, db: &Db, brief: &Brief) -> Result<Told> {
        let (clock, watch) = (self.cx.clock(), &self.watch);
        let told = inbox::tell(db, clock, watch, self.id, brief)?;
        if told.entry.is_some() {
            self.drafted.borrow_mut().extend(action::draft(db, clock, watch, told.id, brief)?);
        }
        Ok(told)
    }

    /// Has the model go through what earlier runs had to tell without it. Its answers go into the
    /// same entries, and nothing is told again. A correction that only it finds is news of its own.
    pub(super) fn catch_up(&self, report: &mut RunReport) -> Result<()> {
        let (store, clock) = (self.cx.store(), self.cx.clock());
        for (id, newest, attempts, is_approved) in
            store.read(|db| db.waiting_briefs(self.watch.id, self.id))?
        {
            let Some(session) = self.session.as_ref().filter(|_| attempts < ATTEMPTS) else {
                store.write(|db| db.set_waiting(id, 0, newest, false))?;
                continue;
            };
            if session.check().is_err() {
                break;
            }
            let (mut brief, _) = store.read(|db| db.brief(id))?;
            let ask = || self.ask(session, &brief, newest);
            let review = if is_approved { session.uncapped(ask) } else { ask() }?;
            let late = store.write(|db| {
                // What the user has been shown does not vanish.
                let corrected =
                    super::review::take_review(db, clock.now(), &mut brief, &review, |_| false)?;
                let analyst = brief.analyst;
                let waiting = self.credit(&mut brief, analyst, review.failure.as_ref());
                inbox::enrich(db, id, &brief)?;
                db.set_waiting(
                    id,
                    waiting,
                    newest,
                    review.failure.as_ref().is_some_and(LlmFailure::is_of_the_question),
                )?;
                self.park_at_gate(db, id, &review, waiting)?;
                self.note_review(db, &review)?;
                let late = Brief { corrected, analyst: AnalystKind::Llm, ..Brief::default() };
                let told = (!late.corrected.is_empty()).then(|| self.deliver(db, &late));
                Ok(told.transpose()?.map(|told| (late, told)))
            })?;
            if let Some((late, told)) = late {
                report.include(late, &told);
            }
        }
        Ok(())
    }

    fn ask(&self, session: &Session, brief: &Brief, newest: ClaimId) -> Result<Review> {
        self.worker.borrow_mut().release();
        llm::review(session, self.watch.id, brief, newest)
    }

    /// The graded findings, and the newest claim from before them.
    pub(super) fn record(&self, db: &Db, research: &Research) -> Result<(Brief, ClaimId)> {
        let newest = db.newest_claim()?;
        let mut brief =
            ledger::record(db, &self.watch, self.cx.clock().now(), &research.observations)?;
        triage::grade(&mut brief, &self.watch.spec, research.analyst);
        Ok((brief, newest))
    }

    /// Says in the brief who made it, and returns how many changes still wait for the model.
    fn credit(
        &self,
        brief: &mut Brief,
        lesser: AnalystKind,
        failure: Option<&LlmFailure>,
    ) -> usize {
        let open = brief.findings().filter(|it| failure.is_some() && llm::is_open(it));
        let waiting =
            std::collections::HashSet::<&str>::from_iter(open.map(|it| it.cited.item.as_str()))
                .len();
        let is_partial = brief.findings().any(|finding| finding.analyst == AnalystKind::Llm);
        let what = if is_partial { t!("part of this research") } else { t!("this research") };
        brief.analyst =
            if self.session.is_some() && waiting == 0 { AnalystKind::Llm } else { lesser };
        brief.fallback = failure.filter(|_| waiting > 0).map(|failure| {
            t!(
                "{failure} As a fallback, {} did {what}. The model's answer will be added here.",
                failure,
                lesser.name(),
                what
            )
        });
        waiting
    }
}
