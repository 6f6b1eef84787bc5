//! All that a watch knows, in one entry: for its baseline, or because the user asked.

use super::survey::Survey;
use super::tell::Delivered;
use super::{Run, RunReport, answers, fallback};
use crate::analyst::llm::Halt;
use crate::answer::dates;
use crate::answer::standing::{self, Occasion, questions};
use crate::base::Result;
use crate::domain::{Cause, LlmFailure, Report, notice};
use crate::inbox;

/// Files one entry for the sources that were seen for the first time, with their conflicts. A watch's
/// first also has its answers and its coming dates, and a later one the answers that it moves.
pub(super) fn announce_baseline(run: &Run, report: &mut RunReport) -> Result<()> {
    let (store, watch) = (run.cx.store(), run.watch.id);
    let Some(is_first) = store.read(|db| db.baseline_to_tell(watch))? else { return Ok(()) };
    let survey = Survey::begin(run)?;
    let mut overview = Report::default();
    if is_first {
        let today = run.cx.clock().today();
        let dates = store.read(|db| dates::coming(db, &run.watch, today, None, None))?;
        overview = self::overview(run, Occasion::Change)?.0.with_dates(&dates);
    }
    let redone = (!is_first).then(|| answers::redo(run, Occasion::Change)).transpose()?;
    let delivered = store.write(|db| {
        let mut brief = survey.record(&run.cx, db, &run.watch)?.unwrap_or_default();
        brief.lead_with(answers::save(run, db, &redone.unwrap_or_default())?);
        let brief = Some(brief).filter(|it| !it.conflicts.is_empty() || !it.answers.is_empty());
        let mut entry =
            notice::baseline(watch, &db.take_baselines(watch)?, brief.as_ref(), &overview);
        let kept = brief.as_ref().map(|it| inbox::keep(db, &run.watch, run.id, it)).transpose()?;
        entry.brief = kept.as_ref().map(|it| it.id);
        let entry = db.file(&entry, run.cx.clock().now())?;
        if !overview.is_empty() {
            db.add_report(entry, &overview)?;
        }
        let deliver = |(brief, told)| Delivered {
            brief,
            told: inbox::Told { entry: Some(entry), ..told },
            drafts: Vec::new(),
        };
        Ok(brief.zip(kept).map(deliver))
    })?;
    delivered.into_iter().for_each(|it| report.include(it));
    report.report = Some(overview).filter(|it| !it.is_empty() && run.cause != Cause::Report);
    Ok(())
}

/// For a run that the user started to get the answers.
pub(super) fn report_on_demand(run: &Run, report: &mut RunReport) -> Result<()> {
    let (overview, failure) = overview(run, Occasion::Report)?;
    if !overview.is_empty() {
        report.entry = Some(run.cx.store().write(|db| {
            let entry = db.file(&notice::report(run.watch.id, &overview), run.cx.clock().now())?;
            db.add_report(entry, &overview).map(|()| entry)
        })?);
    }
    (report.report, report.error) = (Some(overview), failure.map(|it| it.to_string()));
    Ok(())
}

/// The answers, also to the questions that the language model proposes, and why it failed if it did.
fn overview(run: &Run, occasion: Occasion) -> Result<(Report, Option<LlmFailure>)> {
    let (cx, watch) = (&run.cx, &run.watch);
    let failure = match run.analysts.llm.as_ref().map(|it| questions::propose(cx, watch, it)) {
        Some(Err(Halt::Engine(error))) => return Err(error),
        Some(Err(Halt::Model(failure))) => Some(failure),
        Some(Ok(())) | None => None,
    };
    let redone = answers::redo(run, occasion)?;
    cx.store().write(|db| {
        failure.iter().try_for_each(|it| fallback::note_failure(run, db, it))?;
        answers::save(run, db, &redone)
    })?;
    let failure = redone.asked.and_then(Result::err).or(failure);
    Ok((Report::of(&standing::answers(cx, watch)?), failure))
}
