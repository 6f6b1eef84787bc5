//! Looks at all of a watch's sources side by side, so that a slow one holds up no other.

use std::collections::VecDeque;

use tokio::runtime::Handle;
use tokio::task::JoinSet;

use super::{Cause, Run, SourceReport, Step, outage};
use crate::error::Result;
use crate::http::PATIENCE;
use crate::source::web::{Fetched, Web};
use crate::source::{Source, SourceError, SourceSpec};

/// How many requests are begun at a time. As many more follow whenever all of those are slow.
const PARALLEL: usize = 16;

pub struct Gathering<'a> {
    run: &'a Run,
    waiting: VecDeque<Source>,
    fetching: JoinSet<(Source, Result<Fetched, SourceError>)>,
    total: usize,
}

impl<'a> Gathering<'a> {
    pub fn begin(run: &'a Run) -> Result<Self> {
        run.engine.recall_waits()?;
        let mut sources = run.engine.store().read(|db| db.sources(run.watch.id))?;
        // Folders are read while the requests are on their way.
        sources.sort_by_key(|source| source.spec.folder().is_some());
        Ok(Self { run, total: sources.len(), waiting: sources.into(), fetching: JoinSet::new() })
    }

    /// Looks at sources until none is left or all that are left are slow. Returns whether any is.
    pub fn advance(&mut self, reports: &mut Vec<SourceReport>) -> Result<bool> {
        let limit = self.fetching.len() + PARALLEL;
        loop {
            self.run.step(Step::Scanning, reports.len(), self.total)?;
            let report = if self.fetching.len() < limit
                && let Some(source) = self.waiting.pop_front()
            {
                self.start(source)?
            } else {
                let next = tokio::time::timeout(PATIENCE, self.fetching.join_next());
                match Handle::current().block_on(next) {
                    Ok(Some(arrival)) => {
                        let (source, fetched) = arrival?;
                        self.run.take_worker();
                        source
                            .spec
                            .web()
                            .map(|web| self.run.look_at_web(&source, web, fetched))
                            .transpose()?
                    }
                    Ok(None) => return Ok(false),
                    Err(_) => return Ok(true),
                }
            };
            if let Some(report) = report {
                reports.insert(reports.partition_point(|other| other.id < report.id), report);
            }
        }
    }

    /// The source's report, unless that has to wait for a request.
    fn start(&mut self, source: Source) -> Result<Option<SourceReport>> {
        let (run, now) = (self.run, self.run.engine.clock().now());
        let resting =
            source.outage.as_ref().filter(|it| run.cause == Cause::Schedule && it.rests_at(now));
        match (resting, &source.spec) {
            (Some(outage), _) => Ok(Some(SourceReport::unseen(&source, outage.error.clone()))),
            (_, SourceSpec::Folder(folder)) => run.look_at_folder(&source, folder).map(Some),
            (_, SourceSpec::Web(web)) => self.request(&web.clone(), source),
        }
    }

    fn request(&mut self, web: &Web, mut source: Source) -> Result<Option<SourceReport>> {
        let engine = self.run.engine.clone();
        if source.edited || source.memo.is_outdated() {
            source.memo = self.run.read_again(&source, web)?;
        }
        if self.run.recalibrates {
            source.memo.forget_validators();
        }
        match engine.request(web, None)? {
            Ok(request) => {
                let request = request.after(&source.memo, engine.clock().now());
                self.fetching.spawn(async move {
                    // A task of its own keeps a panic to its source, and ends with this one.
                    let mut own = JoinSet::from_iter([outage::fetch(engine, source.id, request)]);
                    let fetched = own.join_next().await.and_then(Result::ok);
                    (source, fetched.unwrap_or_else(|| Err(SourceError::bug())))
                });
                Ok(None)
            }
            Err(error) => self.run.unseen(&source, error).map(Some),
        }
    }
}
