//! Finds the pages of a site, by its sitemap or else by its links, and asks for those that are due.
//!
//! A page that has been found is asked for by itself from then on. So it is gone only when its server
//! says so, and not because a link to it or a page on the way is.

mod bounds;
mod client;
mod packed;
mod sitemap;
mod visit;

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use chrono::TimeDelta;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use url::Url;

use self::bounds::identity;
use self::client::Client;
pub use self::packed::unpack;
use self::sitemap::Listed;
use self::visit::Visit;
use super::Request;
use crate::base::Time;
use crate::base::http::{Failure, Http};
use crate::domain::{PackedBody, SitePage, Skipped, SourceError};
use crate::source::{Item, Listing, Source};
use crate::text::Document;

const PAGE_LIMIT: usize = 10_000;

/// A page that has not been asked for in this long is, whatever its `lastmod` says. It is less than
/// a day so that a daily run never falls short of it.
const TRUSTED_FOR: TimeDelta = TimeDelta::hours(20);

/// How many pages whose `lastmod` has stayed are asked for anyway. If one has changed, all are.
const SPOT_CHECKS: usize = 3;

/// What a run has not reached within these is left for the next.
const TIME_LIMIT: Duration = Duration::from_secs(30 * 60);
const TEXT_LIMIT: usize = 256 << 20;

/// After this many failures in a row with no answer, it is the site that is down.
const FAILURES_IN_A_ROW: usize = 10;

/// How many pages a look without an itinerary reads.
const GLIMPSE: usize = 10;

/// What a run knows and wants of a site.
#[derive(Default)]
pub struct Itinerary {
    pub known: Vec<SitePage>,
    /// The site has had its baseline.
    pub tells_of_new_pages: bool,
    /// Each page is asked for in full.
    pub is_thorough: bool,
    /// `None` for a glimpse.
    pub tally: Option<Arc<Tally>>,
}

/// How many pages have been asked for, and how many are to be, on all of a watch's sites.
#[derive(Default)]
pub struct Tally {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
}

/// What a crawl has found.
#[derive(Default)]
pub struct Tour {
    /// By their identities, all that there are now.
    pub pages: BTreeMap<String, SitePage>,
    /// Those whose bytes have changed.
    pub fresh: BTreeMap<Url, (Document, PackedBody)>,
    /// How many were due and have been left for the next run.
    pub waiting: usize,
}

impl Tour {
    /// Takes the documents out of it, and leaves the bodies.
    pub fn listing(&mut self) -> Listing {
        let mut listing = Listing { complete: true, ..Listing::default() };
        for SitePage { url, hashes, failure, .. } in self.pages.values() {
            let (key, link) = (url.to_string(), Some(url.to_string()));
            listing.skipped.extend(failure.as_ref().map(|it| Skipped::because(key.clone(), it)));
            let document = self.fresh.get_mut(url).map(|(it, _)| std::mem::take(it));
            listing.items.extend(hashes.map(|_| Item { key, link, document, ..Item::default() }));
        }
        listing
    }
}

pub async fn tour(
    kind: &'static dyn Source,
    request: &Request,
    itinerary: &Itinerary,
    http: &Http,
) -> Result<Tour, SourceError> {
    let (client, start) = Client::enter(kind, request, http).await?;
    let (client, listed) = sitemap::find(client, start).await?;
    let pages = itinerary.known.iter().map(|page| (identity(&page.url), page.clone())).collect();
    let tour = Tour { pages, ..Tour::default() };
    let (queue, asked) = Default::default();
    let mut crawl =
        Crawl { client: &client, itinerary, listed, tour, queue, asked, now: http.now() };
    let trusted = crawl.plan()?;
    let checked =
        Vec::from_iter(trusted.iter().take(SPOT_CHECKS).map(|it| (it, crawl.content_of(it))));
    checked.iter().for_each(|(page, _)| crawl.enqueue(page));
    let began = Instant::now();
    crawl.work(began).await?;
    if checked.iter().any(|(page, before)| crawl.content_of(page) != *before) {
        trusted.iter().for_each(|page| crawl.enqueue(page));
        crawl.work(began).await?;
    }
    crawl.finish()
}

struct Crawl<'a> {
    client: &'a Client<'a>,
    itinerary: &'a Itinerary,
    /// Empty if the pages are found by their links.
    listed: Listed,
    tour: Tour,
    /// The identities of the pages that wait, and of all that have been put there.
    queue: VecDeque<String>,
    asked: HashSet<String>,
    now: Time,
}

impl Crawl<'_> {
    /// Queues the pages that are due, and returns the others. In both, the longest unasked come first.
    fn plan(&mut self) -> Result<Vec<String>, SourceError> {
        let listed = Vec::from_iter(self.listed.values().map(|(url, _)| url.clone()));
        for url in if listed.is_empty() { vec![self.client.start.clone()] } else { listed } {
            self.find(url, self.itinerary.tells_of_new_pages)?;
        }
        let mut all = Vec::from_iter(self.tour.pages.iter().map(|(id, page)| {
            let lastmod = self.listed.get(id).and_then(|(_, it)| it.as_ref());
            let is_recent = page.seen_at.is_some_and(|at| (self.now - at).abs() < TRUSTED_FOR);
            let has_moved = lastmod != page.lastmod.as_ref();
            let is_trusted = lastmod.is_some() && !has_moved && is_recent && page.failure.is_none();
            (is_trusted && !self.itinerary.is_thorough, !has_moved, page.seen_at, id.clone())
        }));
        all.sort();
        let (trusted, due): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.0);
        due.iter().for_each(|(.., id)| self.enqueue(id));
        Ok(trusted.into_iter().map(|(.., id)| id).collect())
    }

    /// Takes note of a page, if it is one of the site's. Returns its identity if it is new.
    fn find(&mut self, url: Url, is_news: bool) -> Result<Option<String>, SourceError> {
        let id = identity(&url);
        if self.tour.pages.contains_key(&id)
            || self.asked.contains(&id)
            || !self.client.may_ask(&url)
        {
            return Ok(None);
        }
        if self.tour.pages.len() >= PAGE_LIMIT {
            return Err(too_many_pages());
        }
        self.tour.pages.insert(id.clone(), SitePage::found(url, is_news));
        Ok(Some(id))
    }

    fn enqueue(&mut self, id: &str) {
        if self.asked.insert(id.into()) {
            self.queue.push_back(id.into());
            self.count(|it| &it.total);
        }
    }

    fn count(&self, counter: fn(&Tally) -> &AtomicUsize) {
        self.itinerary.tally.iter().for_each(|it| _ = counter(it).fetch_add(1, Ordering::Relaxed));
    }

    fn content_of(&self, id: &str) -> Option<i64> {
        Some(self.tour.pages.get(id)?.hashes?[1])
    }

    async fn work(&mut self, began: Instant) -> Result<(), SourceError> {
        let (client, is_thorough) = (self.client, self.itinerary.is_thorough);
        let (mut running, mut failures, mut size) = (FuturesUnordered::new(), 0, 0);
        let mut allowed = if self.itinerary.tally.is_some() { usize::MAX } else { GLIMPSE };
        loop {
            while running.len() < client.parallel()
                && allowed > 0
                && size < TEXT_LIMIT
                && began.elapsed() + client.delay() < TIME_LIMIT
                && let Some(id) = self.queue.pop_front()
            {
                let page = self.tour.pages[&id].clone();
                running.push(async move { (id, visit::visit(client, page, is_thorough).await) });
                allowed -= 1;
            }
            let Some((id, visited)) = running.next().await else { return Ok(()) };
            self.count(|it| &it.done);
            failures = if matches!(visited, Err(SourceError::Http(_))) { failures + 1 } else { 0 };
            match visited {
                Err(SourceError::Http(Failure::Limited { .. })) => {
                    self.queue.push_front(id);
                    allowed = 0;
                }
                Err(error) if failures >= FAILURES_IN_A_ROW => return Err(error),
                Err(error) => self.fail(&id, error.to_string()),
                Ok((page, visit)) => size += self.take_in(id, page, visit)?,
            }
        }
    }

    fn fail(&mut self, id: &str, cause: String) {
        self.tour.pages.get_mut(id).into_iter().for_each(|page| page.failure = Some(cause.clone()));
    }

    /// Returns how many bytes that adds to what is held.
    fn take_in(
        &mut self,
        id: String,
        mut page: SitePage,
        visit: Visit,
    ) -> Result<usize, SourceError> {
        // What a page of the baseline leads to at its first reading is part of the baseline too.
        let is_news = page.is_news || self.content_of(&id).is_some();
        let (mut leads_to, mut size) = (Vec::new(), 0);
        page.lastmod = self.listed.get(&id).and_then(|(_, it)| it.clone());
        (page.seen_at, page.failure) = (Some(self.now), None);
        match visit {
            Visit::Missing(cause) if self.listed.contains_key(&id) => {
                self.fail(&id, cause.to_string())
            }
            Visit::Missing(_) | Visit::NoPage => _ = self.tour.pages.remove(&id),
            Visit::Moved(to) => {
                self.tour.pages.remove(&id);
                leads_to.push(to);
            }
            Visit::Same => _ = self.tour.pages.insert(id, page),
            Visit::Read { document, body, links } => {
                size = document.lines().map(str::len).sum::<usize>() + body.bytes.len();
                leads_to = links;
                self.tour.fresh.insert(page.url.clone(), (document, body));
                self.tour.pages.insert(id, page);
            }
        }
        for url in leads_to {
            self.find(url, is_news)?.iter().for_each(|id| self.enqueue(id));
        }
        Ok(size)
    }

    fn finish(mut self) -> Result<Tour, SourceError> {
        // A page that the sitemap now has at another address has moved, even if the old one still answers.
        let is_listed = |id: &String| self.listed.contains_key(id);
        let listed = self.tour.pages.iter().filter(|(id, _)| is_listed(id));
        let contents = HashSet::<i64>::from_iter(listed.filter_map(|(_, it)| Some(it.hashes?[1])));
        self.tour.pages.retain(|id, page| {
            is_listed(id) || page.hashes.is_none_or(|it| !contents.contains(&it[1]))
        });

        let pages = || self.tour.pages.values();
        if pages().all(|it| it.hashes.is_none() || it.failure.is_some()) {
            let cause = pages().find_map(|it| it.failure.as_deref());
            let cause = cause.unwrap_or(t!("Check the address."));
            return Err(SourceError::Unreadable(t!(
                "No page of the site could be read. {cause}",
                cause
            )));
        }
        Ok(Tour { waiting: self.queue.len(), ..self.tour })
    }
}

fn too_many_pages() -> SourceError {
    SourceError::Unreadable(t!(
        "The site has more than {PAGE_LIMIT} pages there. Watch a narrower path.",
        PAGE_LIMIT
    ))
}
