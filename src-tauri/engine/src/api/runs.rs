use std::collections::HashMap;

use super::{Analyst, Cause, Engine, Error, Explanation, Result, RunRecord, RunReport, SourceDays};
use crate::action::outbox;
use crate::id::WatchId;
use crate::run::supervise;
use crate::schedule::{daemon, tick};

const DAYS: u64 = 30;

impl Engine {
    /// Runs the named watch now, or every watch that is not paused.
    pub async fn run(&self, watch: Option<&str>) -> Result<Vec<RunReport>> {
        let watches = self.store().read(|db| match watch {
            Some(name) => Ok(vec![db.watch_named(name)?.id]),
            None => Ok(db
                .watches()?
                .iter()
                .filter(|watch| !watch.paused)
                .map(|watch| watch.id)
                .collect()),
        })?;
        self.run_each(watches, Cause::User).await
    }

    /// Runs a watch, taking a source that is suddenly empty or much smaller to be really so.
    pub async fn accept(&self, watch: &str) -> Result<Vec<RunReport>> {
        let watch = self.store().read(|db| db.watch_named(watch))?;
        self.run_each(vec![watch.id], Cause::Accept).await
    }

    /// Runs a watch, reading every source in full and checking the ledger against it.
    pub async fn recalibrate(&self, watch: &str) -> Result<Vec<RunReport>> {
        self.run_each(vec![self.store().read(|db| db.watch_named(watch))?.id], Cause::Recalibrate)
            .await
    }

    /// Runs a watch, then has the language model research all of it afresh. The report is the run's entry.
    pub async fn report(&self, watch: &str) -> Result<Vec<RunReport>> {
        if self.watch(watch)?.analyst_in_use != Analyst::Llm {
            return Err(Error::conflict(t!(
                "A report needs a language model, and “{watch}” uses none.",
                watch
            )));
        }
        self.run_each(vec![self.store().read(|db| db.watch_named(watch))?.id], Cause::Report).await
    }

    /// Does whatever is due: runs, the daily digest, and what is left to send.
    pub async fn tick(&self) -> Result<Vec<RunReport>> {
        let due = self.blocking(tick::due_watches).await?;
        let reports = self.run_each(due, Cause::Schedule).await?;
        self.blocking(tick::digest_if_due).await?;
        self.blocking(outbox::flush).await?;
        Ok(reports)
    }

    /// Ticks, and follows file events, until [`Self::stop`]. If another process is doing so for
    /// this data folder, waits to take over.
    pub async fn serve(&self, on_run: impl Fn(RunReport)) -> Result<()> {
        self.blocking(|engine| engine.store().verify()).await?;
        daemon::serve(self, on_run).await
    }

    /// A watch's latest runs, newest first, each with why it told what it did.
    pub fn runs(&self, watch: &str, limit: u32) -> Result<Vec<RunRecord>> {
        self.store().read(|db| {
            let mut runs = db.runs(db.watch_named(watch)?.id, limit)?;
            for run in &mut runs {
                if let Some((brief, triage)) = db.brief_of(run.id)? {
                    run.why = Explanation::of_brief(&brief, &triage);
                }
            }
            Ok(runs)
        })
    }

    /// How each of a watch's sources has fared on the last 30 days.
    pub fn days(&self, watch: &str) -> Result<Vec<SourceDays>> {
        let first = self.clock().today() - chrono::Days::new(DAYS - 1);
        self.store().read(|db| {
            let watch = db.watch_named(watch)?.id;
            let noted = db.days_since(watch, first)?.into_iter();
            let noted: HashMap<_, _> = noted.map(|(source, day, it)| ((source, day), it)).collect();
            let strip = |source| {
                let days = first.iter_days().take(DAYS as usize);
                SourceDays {
                    source,
                    days: days.map(|day| (day, noted.get(&(source, day)).copied())).collect(),
                }
            };
            Ok(db.sources(watch)?.iter().map(|source| strip(source.id)).collect())
        })
    }

    pub(super) async fn run_each(
        &self,
        watches: Vec<WatchId>,
        cause: Cause,
    ) -> Result<Vec<RunReport>> {
        let tasks = Vec::from_iter(
            watches.into_iter().map(|watch| tokio::spawn(supervise(self.clone(), watch, cause))),
        );
        let mut ended = Vec::new();
        for task in tasks {
            ended.push(task.await?);
        }
        ended.into_iter().filter_map(Result::transpose).collect()
    }
}
