//! Research over all of a watch's sources: the baseline's report, and recalibration.

use super::{Run, RunReport, fallback};
use crate::analyst::llm::{self, Halt};
use crate::analyst::rules::{self, Research};
use crate::base::{EntryId, Result};
use crate::domain::{
    AnalystKind, Cause, LlmFailure, NewEntry, Outcome, Report, SourceReport, Step, notice,
};
use crate::store::Db;
use crate::text::STATEMENTS_VERSION;

/// How many items are checked in one transaction.
const CHECKING_BATCH: usize = 500;

impl Run {
    /// Files one entry for the sources that were seen for the first time. A report that fails is not
    /// tried again unasked, since only a change or a recalibration may cost anything.
    pub(super) fn announce_baseline(&self, run: &mut RunReport) -> Result<()> {
        let (store, watch) = (self.cx.store(), self.watch.id);
        let Some(is_first) = store.read(|db| db.baseline_to_tell(watch))? else { return Ok(()) };
        let report =
            if is_first && self.cause != Cause::Report { self.write_report()? } else { Ok(None) };
        store.write(|db| {
            let mut entry = notice::baseline(watch, &db.take_baselines(watch)?);
            if let Err(failure) = &report {
                entry.body += &t!("\n\nThere is no report. {failure} `tidings report` or the watch's page makes one later.", failure);
            }
            self.file_report(db, entry, &report)
        })?;
        run.report = report.unwrap_or_default();
        Ok(())
    }

    /// For a run that the user started to get a report.
    pub(super) fn report_on_demand(&self, run: &mut RunReport) -> Result<()> {
        let report = self.write_report()?;
        match &report {
            Ok(Some(_)) => {
                run.entry = Some(
                    self.cx
                        .store()
                        .write(|db| self.file_report(db, notice::report(self.watch.id), &report))?,
                )
            }
            Ok(None) => run.error = Some(t!("There is nothing to report on yet.").into()),
            Err(failure) => run.error = Some(failure.to_string()),
        }
        run.report = report.unwrap_or_default();
        Ok(())
    }

    fn write_report(&self) -> Result<Result<Option<Report>, LlmFailure>> {
        let Some(session) = &self.session else { return Ok(Ok(None)) };
        self.worker.borrow_mut().release();
        match llm::report(session, self.watch.id) {
            Ok(report) => Ok(Ok(report)),
            Err(Halt::Model(failure)) => Ok(Err(failure)),
            Err(Halt::Engine(error)) => Err(error),
        }
    }

    fn file_report(
        &self,
        db: &Db,
        mut entry: NewEntry,
        report: &Result<Option<Report>, LlmFailure>,
    ) -> Result<EntryId> {
        let now = self.cx.clock().now();
        match report {
            Ok(Some(report)) => {
                fallback::end_fallback(db, AnalystKind::Llm)?;
                entry.body = format!("{}\n\n{}", entry.body, report.plain()).trim_start().into();
                let id = db.file(&entry, now)?;
                db.add_report(id, report).map(|()| id)
            }
            Ok(None) => db.file(&entry, now),
            Err(failure) => self.note_failure(db, failure).and_then(|()| db.file(&entry, now)),
        }
    }

    /// Tells where the ledger differs from the sources that this run has seen, if anywhere.
    pub(super) fn recalibrate(&self, report: &mut RunReport) -> Result<()> {
        let (store, watch, now) = (self.cx.store(), self.watch.id, self.cx.clock().now());
        let (mut items, stuck) = (Vec::new(), self.stuck_items());
        for source in report.sources.iter().filter(|source| source.outcome != Outcome::Unseen) {
            let mut listed = store.read(|db| db.items_of(source.id))?;
            listed.retain(|(item, _)| {
                !stuck.contains(&item.id) && !source.skipped.iter().any(|it| it.covers(&item.key))
            });
            items.extend(listed);
        }
        if report.sources.iter().all(|source| source.outcome == Outcome::Unseen) {
            return Ok(());
        }
        self.take_worker();
        let (mut observations, is_outdated) =
            (Vec::new(), self.watch.statements_version != STATEMENTS_VERSION);
        for (batch, some) in items.chunks(CHECKING_BATCH).enumerate() {
            self.step(Step::Recalibrating, batch * CHECKING_BATCH, items.len())?;
            store.read(|db| {
                some.iter().try_for_each(|(item, version)| {
                    rules::differences(db, item.clone(), *version, is_outdated)
                        .map(|it| observations.extend(it))
                })
            })?;
        }
        let is_whole = |it: &SourceReport| {
            it.outcome != Outcome::Unseen && it.skipped.is_empty() && !it.is_put_off
        };
        report.recalibrated = stuck.is_empty() && report.sources.iter().all(is_whole);
        report.recalibrated_in_part = !report.recalibrated;
        let version = report.recalibrated.then_some(STATEMENTS_VERSION);
        let done = |db: &Db| db.set_recalibrated(watch, now, version);
        match observations.is_empty() {
            true => store.write(done),
            false => self.tell(Research::of(observations), report, done),
        }
    }
}
