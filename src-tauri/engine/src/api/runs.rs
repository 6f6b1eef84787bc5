use std::collections::HashMap;

use super::{Analyst, Cause, Engine, Error, Explanation, Result, RunRecord, RunReport, SourceDays};
use crate::action::outbox;
use crate::id::{SourceId, WatchId};
use crate::run::{Order, supervise};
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

    /// Runs a watch, taking each of `sources` to be really as empty or as small as it suddenly is. If
    /// none is named, it must be clear which one is meant.
    pub async fn accept(&self, watch: &str, sources: Vec<SourceId>) -> Result<Vec<RunReport>> {
        let id = self.store().read(|db| db.watch_named(watch))?.id;
        let mut meant = self.store().read(|db| db.sources(id))?;
        if !sources.is_empty() {
            meant.retain(|source| sources.contains(&source.id));
        } else if meant.len() > 1 {
            meant.retain(|source| source.outage.as_ref().is_some_and(|outage| outage.acceptable));
        }
        if sources.is_empty() && meant.len() > 1 {
            let names = Vec::from_iter(meant.iter().map(|source| source.name.as_str())).join(", ");
            return Err(Error::invalid(t!(
                "Several sources are in doubt: {names}. Name the one that really is so, as in `tidings watch accept WATCH SOURCE`.",
                names
            )));
        }
        let accepted = meant.iter().map(|source| source.id).collect();
        self.run_each(vec![id], Order { cause: Cause::Accept, accepted }).await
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
                "A report needs a language model, and “{watch}” uses none. Set one up. For notes and a model on another machine, also choose `llm` as the watch's analyst.",
                watch
            )));
        }
        self.run_each(vec![self.store().read(|db| db.watch_named(watch))?.id], Cause::Report).await
    }

    /// Does whatever is due: runs, the daily digest, and what is left to send.
    pub async fn tick(&self) -> Result<Vec<RunReport>> {
        let due = self.blocking(tick::due_watches).await?;
        let mut reports = self.run_each(due, Cause::Schedule).await?;
        if reports.iter().any(RunReport::is_put_off) {
            let (watches, wait) = self.blocking(tick::settling_soon).await?;
            _ = tokio::time::timeout(wait, self.stopped()).await;
            for later in self.run_each(watches, Cause::Schedule).await? {
                match reports.iter_mut().find(|report| report.watch == later.watch) {
                    Some(report) => report.follow_with(later),
                    None => reports.push(later),
                }
            }
        }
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
        order: impl Into<Order>,
    ) -> Result<Vec<RunReport>> {
        let order = order.into();
        let start = |watch| tokio::spawn(supervise(self.clone(), watch, order.clone()));
        let tasks = Vec::from_iter(watches.into_iter().map(start));
        let mut ended = Vec::new();
        for task in tasks {
            ended.push(task.await?);
        }
        ended.into_iter().filter_map(Result::transpose).collect()
    }
}
