//! A page: one item with its main content, or what the user's selectors make of it.

use std::collections::HashSet;

use dom_query::{Document as Dom, Matcher, NodeRef};
use regex::Regex;
use url::Url;

use crate::base::http::{Get, Http, link};
use crate::domain::{FilterGroup, Filters, Shape, SourceError, Validators, Web};
use crate::source::listing::Keys;
use crate::source::web::filters::{ignored, selector};
use crate::source::web::{BodyText, Browser, Download, Request, html, if_modified};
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
        Fit::Loose.when(!is_other_xml && !body.is_meant_as_json())
    }

    fn fetch<'a>(&self, request: &'a Request, http: &'a Http) -> Fetching<'a> {
        let accept = self.about().accept;
        match request.browser() {
            Some(browser) => Box::pin(render(http, request.accepting(accept), browser)),
            None => Box::pin(request.download(http, accept)),
        }
    }

    fn read(&self, body: &BodyText, web: &Web) -> Result<Reading, SourceError> {
        read(&web.url, body, &web.filters)
    }
}

async fn render(http: &Http, get: Get, browser: &Browser) -> Result<Option<Download>, SourceError> {
    let Some(response) = if_modified(http.get(&get).await?, &get)? else { return Ok(None) };
    let validators = Validators::of(&response);
    let body = browser.render(response).await?;
    Ok(Some(Download { body, validators, has_stray_bytes: false }))
}

/// `name` is the URL as typed, which is also the key of a page that is not split.
fn read(name: &str, body: &BodyText, filters: &Filters) -> Result<Reading, SourceError> {
    let (source, ignored) = (&*body.text, ignored(filters)?);
    let whole = |kind, text| Item {
        key: name.to_owned(),
        document: Some(Document::untitled(kind, text)),
        link: Some(name.to_owned()),
        ..Item::default()
    };
    let labelled_html = body.media_type().contains("html");
    if !labelled_html && !html::is_html(source) {
        let lines =
            source.lines().map(|line| html::without(line, &ignored, &mut Vec::new()) + "\n");
        return Ok(reading(vec![whole(ItemKind::Note, lines.collect())], false));
    }

    let dom = html::parse(source)?;
    let (title, feeds, signs) =
        (html::title(&dom), advertised_feeds(&dom, body.url), html::Signs::of(&dom));
    if let Some(unwanted) = selector(&filters.drop)? {
        dom.select_matcher(&unwanted).remove();
    }
    let not_found = |selector: &Option<String>| {
        let selector = selector.as_deref().unwrap_or_default();
        let wall = signs
            .wall()
            .map_or(t!("The page may have been redesigned: choose another."), html::Wall::explain);
        SourceError::Unreadable(t!(
            "The selector “{selector}” matches no text. {wall}",
            selector,
            wall
        ))
    };
    let kept = selector(&filters.keep)?.map(|keep| outermost(&[dom.root()], &keep));
    let items = match (kept, selector(&filters.split)?) {
        (Some(kept), _) if html::extract(&kept, &[]).text.is_empty() => {
            return Err(not_found(&filters.keep));
        }
        (kept, Some(split)) => {
            let parts =
                parts(&outermost(&kept.unwrap_or(vec![dom.root()]), &split), body.url, &ignored);
            if parts.is_empty() {
                return Err(not_found(&filters.split));
            }
            parts
        }
        (Some(kept), None) => vec![whole(ItemKind::Page, html::extract(&kept, &ignored).text)],
        (None, None) => {
            let text = html::extract(&[html::main_content(&dom)], &ignored).text;
            signs.check(&text)?;
            vec![whole(ItemKind::Page, text)]
        }
    };
    Ok(Reading { title, feeds, ..reading(items, html::is_closed(source)?) })
}

fn reading(items: Vec<Item>, closed: bool) -> Reading {
    let documents = items.iter().flat_map(|item| &item.document);
    let characters = documents.map(|it| it.title.chars().chain(it.text.chars()).count()).sum();
    Reading {
        listing: Listing { items, complete: true, ..Listing::default() },
        shape: Shape { characters, closed, ..Shape::default() },
        ..Reading::default()
    }
}

/// The matches within `roots` that are not inside another.
fn outermost<'a>(roots: &[NodeRef<'a>], matcher: &Matcher) -> Vec<NodeRef<'a>> {
    let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(roots.iter().rev().copied()));
    while let Some(node) = waiting.pop() {
        match node.is_element() && node.is_match(matcher) {
            true => found.push(node),
            false => waiting.extend(node.children_it(true)),
        }
    }
    found
}

/// Each part is known by its link or, if parts share theirs, by its title.
fn parts(nodes: &[NodeRef], base: &Url, ignored: &[Regex]) -> Vec<Item> {
    let part = |node: &NodeRef| {
        let text = html::extract(&[*node], ignored).text;
        let heading = text.lines().find(|line| matches!(Block::of(line).0, Block::Heading(_)));
        let first = heading.or(text.lines().next())?;
        let title = clip(Block::of(first).1.split('\t').next().unwrap_or_default(), usize::MAX);
        let rest =
            text.lines().filter(|&line| Block::of(line).1 != title).map(|line| format!("{line}\n"));
        let href = [*node].into_iter().chain(node.descendants_it()).find_map(|it| it.attr("href"));
        let link = href.and_then(|href| link::resolve(base, &href)).map(link::clean);
        Some((Document::new(ItemKind::Part, title.clone(), rest.collect()), link))
    };
    let parts = Vec::from_iter(nodes.iter().filter_map(part));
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
