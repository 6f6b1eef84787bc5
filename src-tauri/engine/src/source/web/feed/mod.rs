//! RSS, RDF, Atom and JSON Feed: a window of entries. Which entry is which is for `scan` to say.

mod parse;

use std::sync::LazyLock;

use feed_rs::model::{Entry, FeedType, Text};
use regex::Regex;
use url::Url;

use super::{Body, Filters, Reading, html};
use crate::http::link;
use crate::source::{Item, Listing, SourceError};
use crate::text::{Document, ItemKind, clip, short_hash};

pub fn read(body: &Body, filters: &Filters) -> Result<Reading, SourceError> {
    let (feed, ignored) = (parse::parse(body)?, filters.ignored()?);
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
        let (content, is_html) = content(entry);
        let title = title(&entry.title)?;
        let text = if is_html {
            html::fragment(content, &ignored)?
        } else {
            html::plain(content, &ignored)
        };
        let link = link_of(entry, &body.url);
        let named_by_link = link.clone().filter(|_| title.is_empty() && text.is_empty());
        Ok(Item {
            key: Url::parse(entry.id.trim())
                .ok()
                .filter(link::is_web)
                .map_or(entry.id.trim().into(), link::clean),
            stamp: Some(short_hash([entry.title.as_ref().map_or("", |it| &it.content), content])),
            document: Some(Document {
                kind: ItemKind::Entry,
                title: named_by_link.unwrap_or(html::without(&title, &ignored)),
                text,
            }),
            link,
            published: entry.published.or(entry.updated),
        })
    };
    let items = feed.entries.iter().map(item).collect::<Result<_, SourceError>>()?;
    let listing = Listing { items, ..Listing::default() };
    Ok(Reading { listing, title: title(&feed.title)?, ..Reading::default() })
}

/// The fullest text that the entry has, and whether that is HTML.
fn content(entry: &Entry) -> (&str, bool) {
    let full = entry.content.iter().filter_map(|content| {
        Some((content.body.as_deref()?, content.content_type.as_str().contains("html")))
    });
    let described = entry.media.iter().filter_map(|media| media.description.as_ref());
    let short =
        entry.summary.iter().chain(described).map(|text| (text.content.as_str(), is_markup(text)));
    full.chain(short).find(|(text, _)| !text.trim().is_empty()).unwrap_or_default()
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
