//! RSS, RDF, Atom and JSON Feed: a window of entries. Which entry is which is for `scan` to say.

mod parse;

use std::sync::LazyLock;

use feed_rs::model::{Entry, FeedType, Text};
use regex::Regex;
use url::Url;

use crate::base::http::link;
use crate::base::short_hash;
use crate::domain::{FilterGroup, Filters, SourceError, Web};
use crate::source::web::filters::ignored;
use crate::source::web::{BodyText, html, xml};
use crate::source::{About, Fit, Item, Listing, Reading, Source};
use crate::text::{Document, ItemKind, clip};

pub struct Feed;

impl Source for Feed {
    fn about(&self) -> About {
        About {
            filters: &[FilterGroup::Patterns],
            accept: "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8",
            may_flip: true,
            ..About::new("feed", t!("Feed"))
        }
    }

    fn is_in(&self, body: &BodyText) -> Fit {
        Fit::Exact.when(is_feed(body))
    }

    fn read(&self, body: &BodyText, web: &Web) -> Result<Reading, SourceError> {
        read(body, &web.filters)
    }
}

fn is_feed(body: &BodyText) -> bool {
    let version = || body.as_json()?["version"].as_str();
    xml::root(&body.text).is_some_and(|root| ["rss", "feed", "RDF"].contains(&root.as_str()))
        || version().is_some_and(|version| version.contains("jsonfeed.org"))
}

fn read(body: &BodyText, filters: &Filters) -> Result<Reading, SourceError> {
    let (feed, ignored) = (parse::parse(body)?, ignored(filters)?);
    // RSS does not say whether a title is text or HTML.
    let untyped = !matches!(feed.feed_type, FeedType::Atom | FeedType::JSON);
    let title = |text: &Option<Text>| match text {
        Some(text) if is_markup(text) || (untyped && has_markup(&text.content)) => {
            html::inline(&text.content)
        }
        Some(text) => Ok(clip(&text.content, usize::MAX)),
        None => Ok(String::new()),
    };
    let item = |entry: &Entry| {
        let (texts, title) = (texts(entry), title(&entry.title)?);
        let text = extract(&texts, &ignored)?;
        let raw =
            entry.title.iter().map(|it| it.content.as_str()).chain(texts.iter().map(|it| it.0));
        let link = link_of(entry, body.url);
        let named_by_link = link.clone().filter(|_| title.is_empty() && text.is_empty());
        Ok(Item {
            key: Url::parse(entry.id.trim())
                .ok()
                .filter(link::is_web)
                .map_or(entry.id.trim().into(), link::clean),
            stamp: Some(short_hash(raw)),
            document: Some(Document::new(
                ItemKind::Entry,
                named_by_link.unwrap_or(html::without(&title, &ignored, &mut Vec::new())),
                text,
            )),
            link,
            published: entry.published.or(entry.updated),
        })
    };
    let items = feed.entries.iter().map(item).collect::<Result<_, SourceError>>()?;
    let listing = Listing { items, ..Listing::default() };
    Ok(Reading { listing, title: title(&feed.title)?, ..Reading::default() })
}

/// The entry's summary and its content, each with whether it is HTML.
fn texts(entry: &Entry) -> Vec<(&str, bool)> {
    let full = entry.content.iter().filter_map(|content| {
        Some((content.body.as_deref()?, content.content_type.as_str().contains("html")))
    });
    let described = entry.media.iter().filter_map(|media| media.description.as_ref());
    let short =
        entry.summary.iter().chain(described).map(|text| (text.content.as_str(), is_markup(text)));
    short.filter(|(text, _)| !text.trim().is_empty()).take(1).chain(full).collect()
}

/// The summary is left out if it is only how the content begins.
fn extract(texts: &[(&str, bool)], ignored: &[Regex]) -> Result<String, SourceError> {
    let extract = |&(text, is_html): &(&str, bool)| {
        let all = if is_html { html::fragment(text, ignored)? } else { html::plain(text, ignored) };
        Ok::<_, SourceError>(all.text)
    };
    let letters = |text: &str, limit| {
        String::from_iter(text.chars().filter(|c| c.is_alphanumeric()).take(limit))
    };
    Ok(match &texts.iter().map(extract).collect::<Result<Vec<_>, _>>()?[..] {
        [summary, content] if letters(content, 2000).contains(&letters(summary, 20)) => {
            content.clone()
        }
        all => all.concat(),
    })
}

fn is_markup(text: &Text) -> bool {
    text.content_type.as_str().contains("html")
}

/// A closing tag or an entity. "Vec<T> & friends" has neither.
fn has_markup(text: &str) -> bool {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"</(a|b|i|em|strong|span|code|font|sup|sub)>|&(#x?[0-9a-fA-F]+|[a-zA-Z]{2,8});")
            .expect("the pattern is valid")
    });
    MARKUP.is_match(text)
}

fn link_of(entry: &Entry, base: &Url) -> Option<String> {
    let own = entry.links.iter().filter(|it| it.target.is_none() && !it.href.trim().is_empty());
    let mut pages = own.filter(|it| it.rel.as_deref().is_none_or(|rel| rel == "alternate"));
    let page = pages.find_map(|it| link::resolve(base, &it.href));
    let permalink = || Url::parse(&entry.id).ok().filter(link::is_web);
    let enclosure =
        || entry.media.iter().flat_map(|media| &media.content).find_map(|it| it.url.clone());
    page.or_else(permalink).or_else(|| enclosure().filter(link::is_web)).map(link::clean)
}
