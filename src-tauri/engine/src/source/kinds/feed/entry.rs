//! An entry's fields as an item. Its title, text, categories and attached files are its content.

use std::collections::BTreeSet;

use regex::Regex;
use url::Url;

use super::field::{Field, Fields};
use super::{attachment, date, prose};
use crate::base::http::link;
use crate::base::short_hash;
use crate::domain::SourceError;
use crate::source::Item;
use crate::source::web::html::{self, Extract};
use crate::text::{Block, Document, ItemKind, Margin, Region, clip};

// The names that each part goes by, best first.
const TITLE: [&str; 3] = ["title", "dc:title", "atom:title"];
const SUMMARY: [&str; 7] = [
    "description",
    "summary",
    "media:description",
    "media:group media:description",
    "media:content media:description",
    ":summary",
    "dc:description",
];
const CONTENT: [&str; 6] =
    [":encoded", "content", "content_html", "content_text", "atom:content", ":body"];
const CATEGORY: [&str; 4] = ["category", "tags", "dc:subject", "atom:category"];
const ID: [&str; 2] = ["guid", "id"];
const DATE: [&str; 9] = [
    "pubDate",
    "published",
    "date_published",
    "issued",
    "dc:date",
    "updated",
    ":updated",
    "modified",
    "date_modified",
];

pub fn item(mut fields: Fields, base: &Url, ignored: &[Regex]) -> Result<Item, SourceError> {
    let id = fields.named(&ID).and_then(Field::trimmed).unwrap_or_default().to_owned();
    let permalink = Url::parse(&id).ok().filter(link::is_web);
    let link = link_of(&fields, &fields.base(base), permalink.clone()).map(link::clean_cautiously);
    let published = DATE.iter().find_map(|name| date::parse(fields.named(&[name])?.trimmed()?));

    let words = [&TITLE[..], &SUMMARY, &CONTENT].map(|names| fields.take(names));
    let stamp = short_hash(words.iter().flatten().map(|it| it.text.as_str()));
    let [title, summary, content] = words.map(Option::unwrap_or_default);
    let Extract { text: mut title, mut margins } = prose::line(&title, ignored)?;
    let [summary, content] =
        [prose::extract(&summary, ignored)?, prose::extract(&content, ignored)?];
    let (teaser, mut text) = match is_teaser(&summary.text, &content.text) {
        true => (summary.text, content.text),
        false => (String::new(), summary.text + &content.text),
    };
    if title.is_empty() && text.is_empty() {
        title = link.clone().unwrap_or_default();
    }
    let files = BTreeSet::from_iter(fields.0.iter().filter_map(|it| attachment::name(it, base)));
    for (label, values) in [("Category", categories(&mut fields)), ("Attachment", files)] {
        if !values.is_empty() {
            let line = format!("{label}: {}", Vec::from_iter(values).join(", "));
            let Extract { text: line, margins: blanked } = html::plain(&line, ignored);
            text += &line;
            margins.extend(blanked);
        }
    }
    margins.extend(summary.margins.into_iter().chain(content.margins));
    margins.extend(fields.into_margins(ignored)?);

    let mut document = Document::new(ItemKind::Entry, title, text).with_margins(margins);
    // A notice in a teaser is in the content already.
    let teaser = teaser.lines().map(|it| Margin::new(Region::Metadata, "summary", Block::of(it).1));
    document.margins.extend(teaser);
    let key = permalink.map_or(id, link::clean_cautiously);
    Ok(Item { key, stamp: Some(stamp), document: Some(document), link, published })
}

/// Whether the summary is only how the content begins.
fn is_teaser(summary: &str, content: &str) -> bool {
    let letters = |text: &str, limit| {
        String::from_iter(text.chars().filter(|c| c.is_alphanumeric()).take(limit))
    };
    !content.is_empty() && letters(content, 2000).contains(&letters(summary, 20))
}

fn categories(fields: &mut Fields) -> BTreeSet<String> {
    let name = |field: &mut Field| {
        let text = Some(std::mem::take(&mut field.text)).filter(|text| !text.trim().is_empty());
        let name = text.or_else(|| field.take_attribute("label"));
        Some(clip(&name.or_else(|| field.take_attribute("term"))?, usize::MAX))
    };
    let all = fields.0.iter_mut().filter(|it| CATEGORY.iter().any(|name| it.is(name)));
    all.filter_map(name).filter(|name| !name.is_empty()).collect()
}

/// Where people can read the entry.
fn link_of(fields: &Fields, base: &Url, permalink: Option<Url>) -> Option<Url> {
    let page = |field: &Field| {
        let href = field.attribute("href").or(field.trimmed());
        let is_own = field.attribute("rel").is_none_or(|rel| rel == "alternate");
        link::resolve(&field.base(base), href.filter(|_| is_own)?)
    };
    let named = |name: &str| fields.0.iter().filter(|it| it.is(name)).find_map(page);
    let file = || fields.0.iter().find_map(|it| link::resolve(base, attachment::address(it)?));
    ["link", "url", "atom:link", "external_url"]
        .into_iter()
        .find_map(named)
        .or(permalink)
        .or_else(file)
}
