//! A page: one item with its main content, or what the user's selectors make of it.

use std::collections::HashSet;

use dom_query::{Document as Dom, NodeRef};
use url::Url;

use crate::base::http::{Get, Http, link};
use crate::domain::{Body, FilterGroup, Filters, Shape, SourceError, Validators, Web};
use crate::source::listing::Keys;
use crate::source::web::filters::ignored;
use crate::source::web::html::{self, Extract, View};
use crate::source::web::{BodyText, Download, Request, framed, refresh};
use crate::source::{About, Fetching, Fit, Item, Listing, Reading, Source};
use crate::text::{Block, Document, ItemKind, clip};

pub struct Page;

impl Source for Page {
    fn about(&self) -> About {
        About {
            filters: &[FilterGroup::Selectors, FilterGroup::Patterns],
            accept: "text/html, */*;q=0.8",
            may_flip: true,
            ..About::new("page", t!("Page"))
        }
    }

    /// Any text can be read as a page, but it would be wrong to read data so.
    fn is_in(&self, body: &BodyText) -> Fit {
        let is_other_xml = body.opens_with("<?xml") && !html::is_html(&body.text);
        let is_framed =
            html::is_html(&body.text) && framed::may_have_frames(body.text.as_bytes(), body.url);
        if is_framed { Fit::Indirect } else { Fit::Loose }
            .when(!is_other_xml && !body.is_meant_as_json())
    }

    fn fetch<'a>(&self, request: &'a Request, http: &'a Http) -> Fetching<'a> {
        Box::pin(fetch(http, request.accepting(self.about().accept), request))
    }

    fn read(&self, body: &Body, web: &Web) -> Result<Reading, SourceError> {
        read(&web.url, &BodyText::of(body)?, &web.filters)
    }
}

async fn fetch(http: &Http, get: Get, request: &Request) -> Result<Option<Download>, SourceError> {
    let Some(response) = refresh::follow(http, &get).await? else { return Ok(None) };
    let url = response.url.clone();
    let page = match request.browser() {
        Some(browser) => {
            let validators = Validators::of(&response);
            Download { body: browser.render(response).await?, validators, has_stray_bytes: false }
        }
        None => Download::from(response),
    };
    framed::with_frames(http, &get, &url, page, request.filters()).await.map(Some)
}

/// `name` is the URL as typed, which is also the key of a page that is not split.
fn read(name: &str, body: &BodyText, filters: &Filters) -> Result<Reading, SourceError> {
    if !html::is_page(body) {
        let (ignored, mut margins) = (ignored(filters)?, Vec::new());
        let lines =
            body.text.lines().map(|line| html::without(line, &ignored, &mut margins) + "\n");
        return Ok(whole(name, ItemKind::Note, Extract { text: lines.collect(), margins }));
    }

    let view = View::open(&body.text, filters)?;
    let feeds = advertised_feeds(&view.dom, body.url);
    let not_found = |selector: &Option<String>| {
        let selector = selector.as_deref().unwrap_or_default();
        let wall = view
            .signs
            .wall()
            .map_or(t!("The page may have been redesigned: choose another."), html::Wall::explain);
        SourceError::Unreadable(t!(
            "The selector “{selector}” matches no text. {wall}",
            selector,
            wall
        ))
    };
    let kept = view.kept()?.map(|nodes| view.chosen(&nodes).map(|found| (nodes, found)));
    let mut reading = match (kept.transpose()?, view.parts()?) {
        (Some((_, found)), _) if !found.has_content() => return Err(not_found(&filters.keep)),
        (_, Some(nodes)) => {
            let reading = split(&view, &nodes, body.url)?;
            if reading.listing.items.is_empty() {
                return Err(not_found(&filters.split));
            }
            reading
        }
        (Some((nodes, mut found)), None) => {
            found.margins.extend(view.rest(&nodes));
            whole(name, ItemKind::Page, found)
        }
        (None, None) => whole(name, ItemKind::Page, view.main_content()?),
    };
    reading.shape.closed = html::is_closed(view.source)?;
    Ok(Reading { title: view.title, feeds, ..reading })
}

fn whole(name: &str, kind: ItemKind, Extract { text, margins }: Extract) -> Reading {
    let characters = text.chars().count();
    let document = Some(Document::untitled(kind, text).with_margins(margins));
    let item =
        Item { key: name.to_owned(), document, link: Some(name.to_owned()), ..Item::default() };
    reading(vec![item], characters)
}

/// `characters` is the length of the content, without the notices from its margins.
fn reading(items: Vec<Item>, characters: usize) -> Reading {
    Reading {
        listing: Listing { items, complete: true, ..Listing::default() },
        shape: Shape { characters, ..Shape::default() },
        ..Reading::default()
    }
}

fn split(view: &View, nodes: &[NodeRef], base: &Url) -> Result<Reading, SourceError> {
    let (mut parts, mut surroundings, mut characters) = (Vec::new(), Vec::new(), 0);
    for node in nodes {
        let Extract { text, margins } = view.chosen(&[*node])?;
        let Some(part) = part(&text) else {
            surroundings.extend(margins);
            continue;
        };
        characters += part.title.chars().chain(part.text.chars()).count();
        let href = [*node].into_iter().chain(node.descendants_it()).find_map(|it| it.attr("href"));
        let link = href.and_then(|href| link::resolve(base, &href)).map(link::clean);
        parts.push((part.with_margins(margins), link));
    }
    surroundings.extend(view.rest(nodes));
    Ok(Reading { surroundings, ..reading(items(parts, base), characters) })
}

/// A part's title is its first heading, or else its first line.
fn part(text: &str) -> Option<Document> {
    let heading = text.lines().find(|line| matches!(Block::of(line).0, Block::Heading(_)));
    let first = heading.or(text.lines().next())?;
    let title = clip(Block::of(first).1.split('\t').next().unwrap_or_default(), usize::MAX);
    let rest = text.lines().filter(|&line| Block::of(line).1 != title);
    let rest = rest.map(|line| format!("{line}\n")).collect();
    Some(Document::new(ItemKind::Part, title, rest))
}

/// Each part is known by its link or, if parts share theirs, by its title.
fn items(parts: Vec<(Document, Option<String>)>, base: &Url) -> Vec<Item> {
    let mut links = HashSet::new();
    let by_link = parts.iter().all(|(_, link)| link.is_none() || links.insert(link.clone()));
    let mut keys = Keys::default();
    let item = |(document, link): (Document, Option<String>)| Item {
        key: keys.unique(link.as_ref().filter(|_| by_link).unwrap_or(&document.title)),
        document: Some(document),
        link: link.or(Some(base.to_string())),
        ..Item::default()
    };
    parts.into_iter().map(item).collect()
}

fn advertised_feeds(dom: &Dom, base: &Url) -> Vec<String> {
    let feeds = dom.select(
        "link[rel~=alternate i]:is([type*=rss i], [type*=atom i], [type*='feed+json' i])[href]",
    );
    let hrefs = feeds.nodes().iter().filter_map(|feed| link::resolve(base, &feed.attr("href")?));
    hrefs.take(5).map(String::from).collect()
}
