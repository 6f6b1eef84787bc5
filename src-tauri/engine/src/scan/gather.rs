//! Looks at all of a watch's sources side by side, so that a slow one holds up no other.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::runtime::Handle;
use tokio::task::JoinSet;

use super::{Scanner, outage, request};
use crate::base::Result;
use crate::base::http::PATIENCE;
use crate::context::Worker;
use crate::domain::{
    Cause, Outcome, Settings, SourceError, SourceReport, SourceSpec, Step, WatchedSource, Web,
};
use crate::source::web::Fetched;
use crate::source::web::crawl::{Itinerary, Tally};

/// How many requests are begun at a time. As many more follow whenever all of those are slow.
const PARALLEL: usize = 16;

/// How many sources that have not moved are noted in one transaction, which costs more than they do.
const UNMOVED_BATCH: usize = 100;

pub struct Gathering<'a> {
    scanner: &'a Scanner,
    settings: Settings,
    unmoved: Vec<WatchedSource>,
    waiting: VecDeque<WatchedSource>,
    fetching: JoinSet<(WatchedSource, Result<Fetched, SourceError>)>,
    total: usize,
    pages: Arc<Tally>,
}

impl<'a> Gathering<'a> {
    pub fn begin(scanner: &'a Scanner) -> Result<Self> {
        scanner.cx.recall_waits()?;
        let mut sources = scanner.cx.store().read(|db| db.sources(scanner.watch.id))?;
        // Folders are read while the requests are on their way.
        sources.sort_by_key(|source| source.spec.folder().is_some());
        Ok(Self {
            scanner,
            settings: scanner.cx.store().read(|db| db.settings())?,
            unmoved: Vec::new(),
            total: sources.len(),
            waiting: sources.into(),
            fetching: JoinSet::new(),
            pages: Arc::default(),
        })
    }

    /// Looks at sources until none is left or all that are left are slow. Returns whether any is.
    pub fn advance(
        &mut self,
        worker: &mut Worker,
        reports: &mut Vec<SourceReport>,
    ) -> Result<bool> {
        let some_are_slow = self.look(worker, reports);
        let noted = self.note_unmoved();
        some_are_slow.and_then(|slow| noted.map(|()| slow))
    }

    fn note_unmoved(&mut self) -> Result<()> {
        match std::mem::take(&mut self.unmoved) {
            none if none.is_empty() => Ok(()),
            sources => self.scanner.note_unmoved(&sources),
        }
    }

    fn look(&mut self, worker: &mut Worker, reports: &mut Vec<SourceReport>) -> Result<bool> {
        let limit = self.fetching.len() + PARALLEL;
        loop {
            let (step, done, total) =
                match [&self.pages.done, &self.pages.total].map(|it| it.load(Ordering::Relaxed)) {
                    [done, total] if done < total => (Step::Crawling, done, total),
                    _ => (Step::Scanning, reports.len(), self.total),
                };
            self.scanner.cx.step_on(&self.scanner.watch, step, done, total)?;
            let report = if self.fetching.len() < limit
                && let Some(source) = self.waiting.pop_front()
            {
                self.start(source)?
            } else {
                let next = tokio::time::timeout(PATIENCE, self.fetching.join_next());
                match Handle::current().block_on(next) {
                    Ok(Some(arrival)) => {
                        let (source, fetched) = arrival?;
                        worker.take();
                        self.receive(source, fetched)?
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

    fn receive(
        &mut self,
        mut source: WatchedSource,
        fetched: Result<Fetched, SourceError>,
    ) -> Result<Option<SourceReport>> {
        let scanner = self.scanner;
        match fetched {
            Err(error) => return scanner.unseen(&source, error).map(Some),
            Ok(Fetched::Toured(tour)) => return scanner.look_at_site(&source, tour).map(Some),
            Ok(Fetched::Fresh(kind, download)) => {
                let look = |web| scanner.look_at_web(&source, web, kind, download);
                return source.spec.web().map(look).transpose();
            }
            Ok(Fetched::Same(hash, validators)) => {
                source.memo.fetched(hash, validators, false, scanner.cx.clock().now())
            }
            Ok(Fetched::NotModified) => {}
        }
        let report = SourceReport {
            items: source.memo.items,
            ..SourceReport::new(&source, Outcome::Unchanged)
        };
        // What is said of the next source that fails depends on which others are still cut off.
        let has_recovered = source.outage.is_some();
        self.unmoved.push(source);
        if has_recovered || self.unmoved.len() >= UNMOVED_BATCH {
            self.note_unmoved()?;
        }
        Ok(Some(report))
    }

    /// The source's report, unless that has to wait for a request.
    fn start(&mut self, source: WatchedSource) -> Result<Option<SourceReport>> {
        let (scanner, now) = (self.scanner, self.scanner.cx.clock().now());
        let resting = source
            .outage
            .as_ref()
            .filter(|it| scanner.cause == Cause::Schedule && it.rests_at(now));
        match (resting, &source.spec) {
            (Some(outage), _) => Ok(Some(SourceReport::unseen(&source, outage.error.clone()))),
            (_, SourceSpec::Folder(folder)) => scanner.look_at_folder(&source, folder).map(Some),
            (_, SourceSpec::Web(web)) => self.request(&web.clone(), source),
        }
    }

    fn request(&mut self, web: &Web, mut source: WatchedSource) -> Result<Option<SourceReport>> {
        let cx = self.scanner.cx.clone();
        if source.edited || source.memo.is_outdated() {
            source.memo = self.scanner.read_again(&source, web)?;
        }
        if self.scanner.recalibrates {
            source.memo.forget_validators();
        }
        match request::request_under(&self.settings, &cx, web, None) {
            Ok(request) => {
                let known =
                    request.is_for_a_site().then(|| cx.store().read(|db| db.site_pages(source.id)));
                let request = request.after(&source.memo, cx.clock().now()).along(Itinerary {
                    known: known.transpose()?.unwrap_or_default(),
                    tells_of_new_pages: source.last_seen.is_some(),
                    is_thorough: self.scanner.recalibrates,
                    tally: Some(self.pages.clone()),
                });
                self.fetching.spawn(async move {
                    // A task of its own keeps a panic to its source, and ends with this one.
                    let mut own = JoinSet::from_iter([outage::fetch(cx, source.id, request)]);
                    let fetched = own.join_next().await.and_then(Result::ok);
                    (source, fetched.unwrap_or_else(|| Err(SourceError::bug())))
                });
                Ok(None)
            }
            Err(error) => self.scanner.unseen(&source, error).map(Some),
        }
    }
}
