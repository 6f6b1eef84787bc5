//! A run's look at one source, and what that means for the source's health.

use super::{Cause, Outcome, Run, SourceReport};
use crate::error::Result;
use crate::inbox::notice;
use crate::scan::{self, Scan, Sighting, Update};
use crate::source::{Outage, Skipped, Source, SourceError};

impl Run {
    pub(super) fn look_at(&self, source: &Source) -> Result<SourceReport> {
        let now = self.engine.clock().now();
        if let Some(outage) = source
            .outage
            .as_ref()
            .filter(|outage| self.cause == Cause::Schedule && now < outage.retry_at)
        {
            return Ok(SourceReport::unseen(source, outage.error.clone()));
        }

        let snapshot = source
            .last_seen
            .map(|_| self.engine.store().read(|db| db.snapshot(source.id)))
            .transpose()?;
        let listing = source.spec.fetch(&|key| snapshot.as_ref()?.get(key)?.stamp);
        match scan::compare(snapshot, listing, self.cause == Cause::Accept) {
            Scan::Baseline(sighting) => self.seen(source, Outcome::Baseline, sighting),
            Scan::Unchanged(sighting) => self.seen(source, Outcome::Unchanged, sighting),
            Scan::Changed(sighting) => self.seen(source, Outcome::Changed, sighting),
            Scan::Unseen(error) => self.unseen(source, error),
        }
    }

    /// Commits the snapshot and the queue together.
    fn seen(&self, source: &Source, outcome: Outcome, sighting: Sighting) -> Result<SourceReport> {
        let (clock, watch) = (self.engine.clock(), self.watch.id);
        let Sighting { updates, skipped, items } = sighting;
        let is_news = |it: &&Skipped| {
            !it.fleeting && !source.skipped.iter().any(|known| known.item == it.item)
        };
        let newly_skipped: Vec<&Skipped> = skipped.iter().filter(is_news).collect();
        self.engine.store().write(|db| {
            for update in &updates {
                db.apply(source.id, self.id, update, outcome == Outcome::Baseline)?;
            }
            db.set_seen(source.id, clock.now(), &skipped)?;
            if let Some(outage) = &source.outage {
                db.file(&notice::recovery(watch, source, &clock.show(outage.since)), clock.now())?;
            }
            if !newly_skipped.is_empty() {
                db.file(&notice::skipped(watch, source, &newly_skipped), clock.now())?;
            }
            Ok(())
        })?;

        let mut report = SourceReport {
            outcome,
            error: None,
            items,
            skipped,
            ..SourceReport::unseen(source, String::new())
        };
        for update in updates.into_iter().filter(|_| outcome == Outcome::Changed) {
            match update {
                Update::New(content) => report.new.push(content.key),
                Update::Changed(_, content) => report.changed.push(content.key),
                Update::Gone(_, key) => report.gone.push(key),
                Update::Reformatted(..) | Update::Relabelled(..) => {}
            }
        }
        Ok(report)
    }

    /// Leaves the snapshot alone, and alerts at the start of an outage.
    fn unseen(&self, source: &Source, error: SourceError) -> Result<SourceReport> {
        let (clock, watch) = (self.engine.clock(), &self.watch);
        let (since, failures) = source
            .outage
            .as_ref()
            .map_or((clock.now(), 1), |it| (it.since, it.failures.saturating_add(1)));
        let retry_at = watch.grid.retry_at(&watch.spec.schedule, clock, failures)?;
        self.engine.store().write(|db| {
            if source.outage.is_none() {
                db.file(&notice::outage(watch.id, source, &error), clock.now())?;
            }
            db.set_outage(
                source.id,
                &Outage {
                    error: error.to_string(),
                    emptied: error == SourceError::Emptied,
                    since,
                    failures,
                    retry_at,
                },
            )
        })?;
        Ok(SourceReport::unseen(source, error.to_string()))
    }
}
