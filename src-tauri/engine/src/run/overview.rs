//! Research over all of a watch's sources: for its baseline, or because the user asked.

use super::survey::Survey;
use super::tell::Delivered;
use super::{Run, RunReport, fallback};
use crate::analyst::llm::{self, Halt};
use crate::base::{EntryId, Result};
use crate::domain::{AnalystKind, Cause, LlmFailure, NewEntry, Report, notice};
use crate::inbox;
use crate::store::Db;

/// Files one entry for the sources that were seen for the first time, with their conflicts. A
/// report that fails is not tried again unasked, since only a change or a recalibration may cost anything.
pub(super) fn announce_baseline(run: &Run, report: &mut RunReport) -> Result<()> {
    let (store, watch) = (run.cx.store(), run.watch.id);
    let Some(is_first) = store.read(|db| db.baseline_to_tell(watch))? else { return Ok(()) };
    let survey = Survey::begin(run)?;
    let written =
        if is_first && run.cause != Cause::Report { write_report(run)? } else { Ok(None) };
    let delivered = store.write(|db| {
        let conflicts = survey.record(&run.cx, db, &run.watch)?;
        let mut entry = notice::baseline(watch, &db.take_baselines(watch)?, conflicts.as_ref());
        let kept = conflicts.as_ref().map(|brief| inbox::keep(db, &run.watch, run.id, brief)).transpose()?;
        entry.brief = kept.as_ref().map(|it| it.id);
        if let Err(failure) = &written {
            entry.body += &t!(
                "\n\nThere is no report. {failure} `tidings report` or the watch's page makes one later.",
                failure
            );
        }
        let entry = Some(file_report(run, db, entry, &written)?);
        let deliver = |(brief, told)| Delivered { brief, told: inbox::Told { entry, ..told }, drafts: Vec::new() };
        Ok(conflicts.zip(kept).map(deliver))
    })?;
    delivered.into_iter().for_each(|it| report.include(it));
    report.report = written.unwrap_or_default();
    Ok(())
}

/// For a run that the user started to get a report.
pub(super) fn report_on_demand(run: &Run, report: &mut RunReport) -> Result<()> {
    let written = write_report(run)?;
    match &written {
        Ok(Some(_)) => {
            report.entry = Some(
                run.cx
                    .store()
                    .write(|db| file_report(run, db, notice::report(run.watch.id), &written))?,
            )
        }
        Ok(None) => report.error = Some(t!("There is nothing to report on yet.").into()),
        Err(failure) => report.error = Some(failure.to_string()),
    }
    report.report = written.unwrap_or_default();
    Ok(())
}

fn write_report(run: &Run) -> Result<Result<Option<Report>, LlmFailure>> {
    let Some(session) = &run.analysts.llm else { return Ok(Ok(None)) };
    match llm::report(session, run.watch.id) {
        Ok(written) => Ok(Ok(written)),
        Err(Halt::Model(failure)) => Ok(Err(failure)),
        Err(Halt::Engine(error)) => Err(error),
    }
}

fn file_report(
    run: &Run,
    db: &Db,
    mut entry: NewEntry,
    written: &Result<Option<Report>, LlmFailure>,
) -> Result<EntryId> {
    let now = run.cx.clock().now();
    match written {
        Ok(Some(written)) => {
            fallback::end_fallback(db, AnalystKind::Llm)?;
            entry.body = format!("{}\n\n{}", entry.body, written.plain()).trim_start().into();
            let id = db.file(&entry, now)?;
            db.add_report(id, written).map(|()| id)
        }
        Ok(None) => db.file(&entry, now),
        Err(failure) => {
            fallback::note_failure(run, db, failure).and_then(|()| db.file(&entry, now))
        }
    }
}
