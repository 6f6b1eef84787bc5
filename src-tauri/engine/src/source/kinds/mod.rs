//! The kinds of source, a file for each, and how the right one is found.

use url::Url;

use super::web::BodyText;
use super::{About, Fit, Source, folder};
use crate::domain::{Body, FilterGroup, Filters, SourceError, SourceKind};

// Users see them in this order. Where two fit equally well, the earlier one is taken.
register! {
    dyn Source:
    feed::Feed,
    page::Page,
    site::Site,
    document::Document,
    file::File,
    json::Json,
    xml::Xml,
    releases::Releases,
    search::Search,
    mail::Mail,
}

/// Every kind. The folder is among them, though it is walked and not fetched.
pub fn all() -> impl Iterator<Item = About> {
    std::iter::once(folder::about()).chain(REGISTERED.iter().map(|source| source.about()))
}

/// The kind of web source that has this name.
pub fn named(name: &SourceKind) -> Result<&'static dyn Source, SourceError> {
    first(|source| source.about().name == name.as_str()).ok_or_else(|| {
        let known = Vec::from_iter(all().map(|about| about.name)).join(", ");
        SourceError::Unreadable(t!(
            "“{name}” is not a kind of source. Use one of: {known}.",
            name,
            known
        ))
    })
}

pub(super) fn by_address(url: &Url) -> Option<&'static dyn Source> {
    first(|source| source.is_at(url))
}

/// The kind that the user must mean, to have set these filters.
pub(super) fn by_filters(filters: &Filters) -> Option<&'static dyn Source> {
    let has_selectors =
        [&filters.keep, &filters.drop, &filters.split].iter().any(|it| it.is_some());
    let group = if has_selectors || filters.render {
        FilterGroup::Selectors
    } else if filters.records.is_some() || filters.id_field.is_some() {
        FilterGroup::Records
    } else {
        return None;
    };
    first(|source| source.about().filters.contains(&group))
}

/// The kind that fits `body` best. Content counts before labels, which servers often get wrong.
pub(super) fn by_body(body: &Body) -> Result<(&'static dyn Source, Fit), SourceError> {
    best(|source| source.is_in_file(body)).map_or_else(|| by_text(&BodyText::of(body)?), Ok)
}

fn by_text(body: &BodyText) -> Result<(&'static dyn Source, Fit), SourceError> {
    best(|source| source.is_in(body)).ok_or_else(|| body.why_unknown())
}

fn best(fit: impl Fn(&dyn Source) -> Fit) -> Option<(&'static dyn Source, Fit)> {
    let fits = REGISTERED.iter().map(|&source| (source, fit(source)));
    fits.filter(|&(_, fit)| fit != Fit::No).min_by_key(|&(_, fit)| std::cmp::Reverse(fit))
}

fn first(test: impl Fn(&dyn Source) -> bool) -> Option<&'static dyn Source> {
    REGISTERED.iter().copied().find(|&source| test(source))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_kinds_share_a_name() {
        let names = std::collections::HashSet::<_>::from_iter(all().map(|it| it.name));
        assert_eq!(names.len(), all().count());
    }

    #[test]
    fn a_body_is_of_the_kind_that_fits_it_best() {
        for (text, expected) in [
            ("<?xml version='1.0'?><rss/>", "feed"),
            (r#"{"version": "https://jsonfeed.org/version/1"}"#, "feed"),
            (r#"{"type": "search", "query": {}}"#, "search"),
            ("<html><meta name=generator content=searxng>", "search"),
            (r#"{"version": 1}"#, "json"),
            ("[1, 2]", "json"),
            ("%PDF-1.7", "document"),
            ("PK\x03\x04\0\0\0\0", "file"),
            ("[Notice] Closed today.", "page"),
            ("<?xml version='1.0'?><html>", "page"),
            ("<?xml version='1.0'?><urlset/>", "xml"),
            ("{\"a\": 1}\r\n\r\n{\"a\": 2}", "json"),
            ("[1]\nSee the first note.", "page"),
            (r#"{"version": "#, "The JSON is cut off."),
        ] {
            let url = "https://a.example/?q=tides".parse().unwrap();
            let body = Body { url, content_type: None, bytes: text.into() };
            let found = by_body(&body);
            let found = found.map_or_else(|it| it.to_string(), |it| it.0.about().name.to_string());
            assert_eq!(found, expected, "{text}");
        }
    }
}
