//! From verdicts to an entry: ledger → triage → inbox → actions.

use super::{Run, RunReport, answers, fallback, overspend, recalibrate};
use crate::action;
use crate::analyst::Verdicts;
use crate::analyst::llm::{self, Review};
use crate::base::{BriefId, ClaimId, DraftId, Result};
use crate::domain::{AnalystKind, Brief, Change, ChangeKind, LlmFailure, Untold};
use crate::inbox::{self, Told};
use crate::ledger;
use crate::store::Db;
use crate::triage;

/// Takes `changes` out of the queue, in the transaction that tells or sets aside each difference.
pub(super) fn tell_changes(
    run: &Run,
    changes: &[Change],
    verdicts: &Verdicts,
    report: &mut RunReport,
) -> Result<()> {
    let now = run.cx.clock().now();
    let done = |db: &Db, brief: &Brief| {
        let untold = triage::untold(&verdicts.observations, brief);
        db.set_aside(run.id, now, untold.iter().chain(&verdicts.set_aside))?;
        recalibrate::note_upheaval(run, db, brief)?;
        db.dequeue(changes)
    };
    if verdicts.is_marginal {
        return run
            .cx
            .store()
            .write(|db| done(db, &ledger::record(db, &run.watch, now, &verdicts.observations)?));
    }
    tell(run, verdicts, report, done)?;
    let promoted = verdicts
        .observations
        .iter()
        .filter(|it| it.kind == ChangeKind::Marginal && it.edit.is_news());
    promoted.for_each(|seen| report.note_changed(&seen.to));
    Ok(())
}

/// Commits the ledger and the brief together with `done`. The entry and the drafts go with those, or
/// else with the answers.
pub(super) fn tell(
    run: &Run,
    verdicts: &Verdicts,
    report: &mut RunReport,
    done: impl FnOnce(&Db, &Brief) -> Result<()>,
) -> Result<()> {
    let (watch, now, review) = (&run.watch, run.cx.clock().now(), &verdicts.review);
    report.usage.calls += verdicts.calls;
    let delivered = run.cx.store().write(|db| {
        let newest = db.newest_claim()?;
        let (mut brief, grader) = verdicts.record(db, watch, now)?;
        // What is beside the intent goes to the digest. Only a rewording is no news at all.
        triage::regrade(&mut brief, &review.judgements, |it| it.rewords);
        let corrections = ledger::record_corrections(db, now, &mut brief, &review.judgements)?;
        brief.correct(corrections);
        ledger::keep_new_conflicts(db, watch.id, now, &mut brief)?;
        done(db, &brief)?;
        brief.holds = verdicts.still_holding(db, watch.id, &grader, &brief, newest)?;
        brief.join_copies();
        brief.join_rows();

        let waiting = credit(run, &mut brief, verdicts.by, review.failure.as_ref());
        brief.fallback = brief.fallback.take().or(verdicts.trouble.clone());
        let untold = Untold { brief, waiting, newest };
        let delivered = match db.questions(watch.id)?.is_empty() {
            true => Some(deliver_untold(run, db, untold, review)?),
            false => db.keep_untold(watch.id, &untold).map(|()| None)?,
        };
        fallback::note_on_device(run, db, verdicts)?;
        Ok(delivered)
    })?;
    delivered.into_iter().for_each(|it| report.include(it));
    answers::tell_kept(run, review, report)
}

pub(super) fn deliver_untold(
    run: &Run,
    db: &Db,
    untold: Untold,
    review: &Review,
) -> Result<Delivered> {
    let delivered = deliver(run, db, untold.brief)?;
    note_open_work(run, db, delivered.told.id, untold.newest, review, untold.waiting)?;
    Ok(delivered)
}

pub(super) struct Delivered {
    pub brief: Brief,
    pub told: Told,
    pub drafts: Vec<DraftId>,
}

pub(super) fn deliver(run: &Run, db: &Db, brief: Brief) -> Result<Delivered> {
    let (clock, watch) = (run.cx.clock(), &run.watch);
    let told = inbox::tell(db, clock, watch, run.id, &brief)?;
    let drafts = match told.entry {
        Some(_) => action::draft(db, clock, watch, told.id, &brief)?,
        None => Vec::new(),
    };
    Ok(Delivered { brief, told, drafts })
}

/// Keeps how many of a brief's changes are still `waiting` for the language model, and why.
pub(super) fn note_open_work(
    run: &Run,
    db: &Db,
    brief: BriefId,
    newest: ClaimId,
    review: &Review,
    waiting: usize,
) -> Result<()> {
    let was_attempted = review.failure.as_ref().is_some_and(LlmFailure::is_of_the_question);
    db.set_waiting(brief, waiting, newest, was_attempted)?;
    overspend::ask_for_approval(run, db, brief, review, waiting)?;
    fallback::note_review(run, db, review)
}

/// Says in the brief who made it, and returns how many changes still wait for the model.
pub(super) fn credit(
    run: &Run,
    brief: &mut Brief,
    local: AnalystKind,
    failure: Option<&LlmFailure>,
) -> usize {
    let open = brief.findings().filter(|it| failure.is_some() && llm::is_open(it));
    let waiting =
        std::collections::HashSet::<&str>::from_iter(open.map(|it| it.cited.item.as_str())).len();
    let is_partial = brief.findings().any(|finding| finding.analyst == AnalystKind::Llm);
    let what = if is_partial { t!("part of this research") } else { t!("this research") };
    brief.analyst =
        if run.analysts.llm.is_some() && waiting == 0 { AnalystKind::Llm } else { local };
    brief.fallback = failure.filter(|_| waiting > 0).map(|failure| {
        t!(
            "{failure} As a fallback, {} did {what}. The model's answer will be added here.",
            failure,
            local.name(),
            what
        )
    });
    waiting
}
