//! From a sentence to sources that might cover it. Nothing is saved: the user ticks what to watch.

use std::collections::HashSet;

use serde::Serialize;
use ts_rs::TS;
use url::Url;

use super::preview::{self, PreviewItem};
use crate::base::http::link;
use crate::base::{Error, Result};
use crate::context::Context;
use crate::domain::{NewSource, Skipped, SourceKind};
use crate::scan::results;
use crate::source::{Reading, web};
use crate::text::{Block, clip};

/// In characters. Brave takes no query of more than 400.
const TOPIC_LIMIT: usize = 300;
const NAME_LENGTH: usize = 60;
const TITLE_LENGTH: usize = 120;
const SAMPLE_LENGTH: usize = 160;

/// How many of the best results are read, and how many feeds of each.
const RESULTS: usize = 8;
const FEEDS_OF_A_PAGE: usize = 2;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Topic {
    /// For the watch.
    pub name: String,
    pub intent: String,
    /// Feeds, then pages, then the standing query.
    pub sources: Vec<FoundSource>,
    /// The addresses that could not be read, and so are not offered.
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FoundSource {
    pub location: String,
    pub kind: SourceKind,
    pub title: String,
    /// A line of what it has now.
    pub sample: String,
}

impl FoundSource {
    pub fn to_watch(&self) -> NewSource {
        NewSource { kind: Some(self.kind.clone()), ..NewSource::at(&self.location) }
    }

    fn new(location: String, kind: SourceKind, reading: &Reading) -> Self {
        let first = reading.listing.items.iter().find_map(|item| item.document.as_ref());
        let sample = first.map_or(String::new(), |first| match first.kind.has_title() {
            true => first.title.clone(),
            false => Vec::from_iter(first.text.lines().map(|line| Block::of(line).1)).join(" "),
        });
        let title = if reading.title.is_empty() { &location } else { &reading.title };
        let (title, sample) = (clip(title, TITLE_LENGTH), clip(&sample, SAMPLE_LENGTH));
        Self { location, kind, title, sample }
    }
}

pub async fn find_sources(cx: &Context, sentence: &str) -> Result<Topic> {
    let intent = clip(sentence, usize::MAX);
    if !(1..=TOPIC_LIMIT).contains(&intent.chars().count()) {
        return Err(Error::invalid(t!(
            "Say what to watch in a sentence of up to {TOPIC_LIMIT} characters.",
            TOPIC_LIMIT
        )));
    }
    let query = format!("search:{intent}");
    let results = search(cx, &query).await?;
    let standing_query = FoundSource {
        location: query,
        kind: SourceKind::SEARCH,
        title: t!("A standing search for this topic").into(),
        sample: t!("Each new result is read as an article.").into(),
    };

    let name = clip(&intent, NAME_LENGTH);
    let mut finder = Finder { cx, asked: HashSet::new(), found: Vec::new(), skipped: Vec::new() };
    let feeds = finder.read(results.into_iter().filter_map(|it| it.link).collect(), None).await?;
    finder.read(feeds, Some(SourceKind::FEED)).await?;
    let Finder { found: mut sources, skipped, .. } = finder;
    sources.sort_by_key(|source| source.kind != SourceKind::FEED);
    sources.push(standing_query);
    Ok(Topic { name, intent, sources, skipped })
}

async fn search(cx: &Context, query: &str) -> Result<Vec<PreviewItem>> {
    // A provider that is not set up is a matter of settings, and no source that is unseen.
    cx.blocking(|cx| {
        let settings = cx.store().read(|db| db.settings())?;
        web::search::get(&settings.search, cx.data_dir(), "").map(drop)
    })
    .await?;
    Ok(preview::preview(cx, NewSource::at(query), None, Some(RESULTS), false).await?.items)
}

struct Finder<'a> {
    cx: &'a Context,
    asked: HashSet<String>,
    found: Vec<FoundSource>,
    skipped: Vec<Skipped>,
}

impl Finder<'_> {
    /// Offers each of `links` that can be read, once. Returns the feeds that they advertise.
    async fn read(
        &mut self,
        mut links: Vec<String>,
        kind: Option<SourceKind>,
    ) -> Result<Vec<String>> {
        links.retain(|link| self.asked.insert(link::identity(link)));
        let (looked, mut feeds) = (results::read_each(self.cx, &links, kind).await?, Vec::new());
        for (link, looked) in links.into_iter().zip(looked) {
            match looked {
                Ok((kind, reading)) => {
                    let urls = reading.feeds.iter().filter_map(|feed| Url::parse(feed).ok());
                    feeds.extend(urls.take(FEEDS_OF_A_PAGE).map(link::clean_cautiously));
                    self.found.push(FoundSource::new(link, kind, &reading));
                }
                Err(cause) => self.skipped.push(Skipped::because(link, cause.to_string())),
            }
        }
        Ok(feeds)
    }
}
