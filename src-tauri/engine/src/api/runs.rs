use super::{Cause, Engine, Result, RunRecord, RunReport, SourceDays};
use crate::base::SourceId;
use crate::run::{history, order};
use crate::schedule::{daemon, tick};

impl Engine {
    /// Runs the named watch now, or every watch that is not paused.
    pub async fn run(&self, watch: Option<&str>) -> Result<Vec<RunReport>> {
        match watch {
            Some(watch) => order::run_named(&self.cx, watch, Cause::User).await,
            None => order::run_all(&self.cx).await,
        }
    }

    /// Runs a watch, taking each of `sources` to be really as empty or as small as it suddenly is. If
    /// none is named, it must be clear which one is meant.
    pub async fn accept(&self, watch: &str, sources: Vec<SourceId>) -> Result<Vec<RunReport>> {
        order::accept(&self.cx, watch, sources).await
    }

    /// Runs a watch, reading every source in full and checking the ledger against it.
    pub async fn recalibrate(&self, watch: &str) -> Result<Vec<RunReport>> {
        order::run_named(&self.cx, watch, Cause::Recalibrate).await
    }

    /// Runs a watch, and then files its answers as a report, which is the run's entry.
    pub async fn report(&self, watch: &str) -> Result<Vec<RunReport>> {
        order::run_named(&self.cx, watch, Cause::Report).await
    }

    /// Does whatever is due: runs, the daily digest, and what is left to send.
    pub async fn tick(&self) -> Result<Vec<RunReport>> {
        tick::tick(&self.cx).await
    }

    /// Ticks, and follows file events, until [`Self::stop`]. If another process is doing so for
    /// this data folder, waits to take over.
    pub async fn serve(&self, on_run: impl Fn(RunReport)) -> Result<()> {
        self.cx.blocking(|cx| cx.store().verify()).await?;
        daemon::serve(&self.cx, on_run).await
    }

    /// A watch's latest runs, newest first, each with why it told what it did.
    pub fn runs(&self, watch: &str, limit: u32) -> Result<Vec<RunRecord>> {
        history::runs(&self.cx, watch, limit)
    }

    /// How each of a watch's sources has fared on the last 30 days.
    pub fn days(&self, watch: &str) -> Result<Vec<SourceDays>> {
        history::days(&self.cx, watch)
    }
}
