//! What is fetched to help the model: a teaser's article, and search results. A look-up that fails
//! is a gap, which the user sees and the model does not.

use serde::{Deserialize, Serialize};
use url::Url;

use super::Session;
use super::question::Question;
use crate::analyst::llm::orders::addresses_a_model;
use crate::base::http::{Get, Reach};
use crate::base::{Result, WatchId, short_hash};
use crate::domain::{Citation, SearchProvider, SectionKind, SourceError, SourceKind};
use crate::source::web;
use crate::text::{Block, ItemKind, clip};

/// An entry with less text than this, in bytes, is only a teaser.
const TEASER_SIZE: usize = 600;

/// How many of a brief's questions get their article, and how many a search. The weightiest do.
const ARTICLES: usize = 8;
const SEARCHES: usize = 3;

const ARTICLE_LIMIT: usize = 4000;
const RESULTS: usize = 3;

#[derive(Default)]
pub struct Material {
    pub article: Option<String>,
    pub results: Vec<Citation>,
    pub gaps: Vec<String>,
}

impl Material {
    pub fn size(&self) -> usize {
        self.article.as_ref().map_or(0, String::len)
            + self.results.iter().map(|it| it.quote.len()).sum::<usize>()
    }
}

impl Session {
    /// The material for the first of `questions`.
    pub(super) fn look_up(&self, watch: WatchId, questions: &mut [Question]) -> Result<()> {
        if !self.may_look_up()? {
            return Ok(());
        }
        self.cx.recall_waits()?;
        let teasers = questions.iter().enumerate().filter(|(_, question)| is_teaser(question));
        let teasers = Vec::from_iter(teasers.map(|(at, _)| at).take(ARTICLES));
        let articles = self.each(&teasers, |&at| self.article(watch, &questions[at]));
        for (at, article) in teasers.into_iter().zip(articles) {
            match article? {
                Ok(article) => questions[at].material.article = article,
                Err(cause) => questions[at]
                    .material
                    .gaps
                    .push(t!("The linked article could not be read. {cause}", cause)),
            }
        }
        for question in
            questions.iter_mut().filter(|it| it.kind != SectionKind::Withdrawn).take(SEARCHES)
        {
            let is_private = self.cx.store().read(|db| {
                let item = db.item_named(watch, &question.lead().item)?;
                item.map(|it| db.is_private(it.source)).transpose()
            })?;
            // A note that has been renamed since is not found, and the link is the notes' other mark.
            if !self.may_search(is_private.unwrap_or(question.lead().link.is_none())) {
                continue;
            }
            let words = question.findings[0]
                .headline
                .as_ref()
                .unwrap_or(&question.lead().text)
                .replace('›', " ");
            let found = self.search(&clip(&self.queries()?.take_out_of(&words), 150))?;
            let own = &question.lead().link;
            let others = found.results.into_iter().filter(|result| result.link != *own);
            question.material.results.extend(others);
            question.material.gaps.extend(found.gaps);
        }
        Ok(())
    }

    /// A search server passes its queries on, wherever it runs. So one that is made of a note's text
    /// needs the watch's own consent.
    pub(super) fn may_search(&self, from_notes: bool) -> bool {
        !from_notes || self.watch.as_ref().is_some_and(|watch| watch.spec.search_notes)
    }

    /// Nothing, unless a search provider is set.
    pub(super) fn search(&self, query: &str) -> Result<Material> {
        if self.settings.search.provider == SearchProvider::Off {
            return Ok(Material::default());
        }
        let found = self.remembered(["search", query], || {
            let get = web::search::get(&self.settings.search, self.cx.data_dir(), query)
                .map_err(SourceError::unreadable);
            let fetch = async { web::read_once(self.cx.http(), get?, SourceKind::SEARCH).await };
            let citation = |item: crate::source::Item| {
                let document = item.document?;
                let quote = clip(&document.text, 400);
                let is_fit =
                    !quote.is_empty() && !addresses_a_model(&format!("{} {quote}", document.title));
                is_fit.then(|| Citation {
                    title: clip(&document.title, 200),
                    link: item.link,
                    quote,
                    claim: None,
                })
            };
            Ok(self
                .wait_for(fetch)?
                .map(|items| Vec::from_iter(items.into_iter().filter_map(citation).take(RESULTS))))
        })?;
        Ok(match found {
            Ok(results) => Material { results, ..Material::default() },
            Err(cause) => Material {
                gaps: vec![t!("The search for background failed. {cause}", cause)],
                ..Material::default()
            },
        })
    }

    fn article(
        &self,
        watch: WatchId,
        question: &Question,
    ) -> Result<Result<Option<String>, String>> {
        let origin = self.cx.store().read(|db| {
            let item = db
                .item_named(watch, &question.lead().item)?
                .filter(|item| item.kind == ItemKind::Entry);
            item.map_or(Ok(None), |item| db.feed_url(item.source).map(Some))
        })?;
        let link = question.lead().link.as_deref().and_then(|link| Url::parse(link).ok());
        let Some((feed, link)) = origin.zip(link) else { return Ok(Ok(None)) };
        self.remembered(["article", link.as_str()], || {
            let fetch = async {
                // A search engine lists the public web, wherever it runs itself.
                let reach =
                    if let Some(feed) = &feed { Reach::from(feed).await } else { Reach::Public };
                web::read_once(
                    self.cx.http(),
                    Get { reach, ..Get::new(link.clone()) },
                    SourceKind::PAGE,
                )
                .await
            };
            Ok(self.wait_for(fetch)?.map(|items| {
                let lines =
                    items.iter().flat_map(|item| &item.document).flat_map(|it| it.text.lines());
                let lines =
                    lines.map(|line| Block::of(line).1).filter(|line| !addresses_a_model(line));
                Some(clip(&Vec::from_iter(lines).join(" "), ARTICLE_LIMIT))
            }))
        })
    }

    /// Kept like a reply, failure and all: a prompt must be the same after a restart to be free.
    fn remembered<T: Serialize + for<'de> Deserialize<'de>>(
        &self,
        name: [&str; 2],
        fetch: impl FnOnce() -> Result<Result<T, SourceError>>,
    ) -> Result<Result<T, String>> {
        let fetch = || {
            fetch().map(|it| serde_json::json!(it.map_err(|cause| cause.to_string())).to_string())
        };
        let kept = self.checkpointed(short_hash(name), fetch)?;
        Ok(serde_json::from_str(&kept).unwrap_or_else(|cause| Err(cause.to_string())))
    }
}

fn is_teaser(question: &Question) -> bool {
    let size: usize = question.findings.iter().map(|finding| finding.cited.statement.len()).sum();
    let is_whole =
        question.findings[0].headline.is_some() && question.kind != SectionKind::Withdrawn;
    is_whole && size < TEASER_SIZE && question.lead().link.is_some()
}
