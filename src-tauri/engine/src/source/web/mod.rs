//! Sources behind a URL. Each is fetched in the same way, and then read as its kind.

mod body;
mod browser;
mod credentials;
mod echo;
mod feed;
mod fetch;
mod filters;
mod html;
mod json;

mod page;

mod releases;
pub mod search;
pub(super) mod xml;

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use super::Listing;
use crate::base::http::link;
use crate::base::http::secrets::{LEFT_OUT, secret_parameters};
use crate::base::{Error, Result};
use crate::domain::{Body, Filters, Shape, SourceError, Web, WebKind};

pub use credentials::Credentials;
pub use fetch::{Fetched, Request, read_once};

pub use json::RecordList;

/// All that one body says.
#[derive(Debug, Default)]
pub struct Reading {
    pub listing: Listing,
    pub shape: Shape,
    /// What the source calls itself.
    pub title: String,
    /// The feeds that a page advertises.
    pub feeds: Vec<String>,
    /// The lists of records that JSON has.
    pub lists: Vec<RecordList>,
}

pub fn is_address(location: &str) -> bool {
    location.contains("://") || search::query(location).is_some()
}

impl Web {
    pub(super) fn new(
        location: &str,
        kind: Option<WebKind>,
        filters: Filters,
        headers: &[String],
    ) -> Result<(Self, Option<Credentials>)> {
        let filters = filters.checked()?;
        let (location, implied) = match search::query(location) {
            Some("") => {
                return Err(Error::invalid(t!("Put the words to search for after `search:`.")));
            }
            Some(query) => (format!("search:{query}"), Some(WebKind::Search)),
            None if kind == Some(WebKind::Search) && !is_address(location) => {
                return Self::new(&format!("search:{location}"), kind, filters, headers);
            }
            None => {
                let (location, url) = address(location)?;
                let known = releases::endpoint(&url).map(|_| WebKind::Releases);
                (location, known.or(search::is_brave(&url).then_some(WebKind::Search)))
            }
        };
        let (url, credentials) = Credentials::split(location, headers)?;
        credentials.iter().try_for_each(|it| it.check_suits(&filters))?;
        let kind = kind.or(filters.kind()).or(implied);
        if (kind == Some(WebKind::Releases) || url.starts_with("search:")) && kind != implied {
            return Err(Error::invalid(t!("{url} cannot be read as that kind of source.", url)));
        }
        let headers = credentials.iter().flat_map(Credentials::header_names).collect();
        Ok((Self { kind, url, filters, headers, secret: None }, credentials))
    }

    pub(crate) fn read(&self, kind: WebKind, body: &Body) -> Result<Reading, SourceError> {
        SourceError::contain(|| match kind {
            WebKind::Feed => feed::read(body, &self.filters),
            WebKind::Page => page::read(&self.url, body, &self.filters),
            WebKind::Json => json::read(&self.url, body, &self.filters),
            WebKind::Releases => releases::read(&self.url, body),
            WebKind::Search => search::read(body),
        })
    }

    /// The headers that an export has in the place of this source's, and of its password.
    pub(crate) fn headers_left_out(&self) -> Vec<String> {
        let has_login = self.secret.is_some()
            && self.headers.is_empty()
            && secret_parameters(&self.url).next().is_none();
        let names =
            self.headers.iter().map(String::as_str).chain(has_login.then_some("Authorization"));
        names.map(|name| format!("{name}: {LEFT_OUT}")).collect()
    }

    /// Whether `location` is an address on this source's own site.
    pub(crate) fn shares_a_site_with(&self, location: &str) -> bool {
        let urls = Url::parse(&self.url).ok().zip(address(location).ok());
        urls.is_some_and(|(own, (_, other))| crate::base::http::is_same_site(&own, &other))
    }

    /// Whether `later` is the same thing at an address that may be new. Another repository has the
    /// same tags and another search other results, so those are other sources.
    pub(crate) fn goes_on_as(&self, later: &Self) -> bool {
        let can_move = !matches!(self.kind, Some(WebKind::Releases | WebKind::Search));
        (later.kind.is_none() || later.kind == self.kind)
            && (later.url == self.url || (can_move && self.shares_a_site_with(&later.url)))
    }
}

/// The location with the scheme that it is fetched by, and as a URL.
fn address(location: &str) -> Result<(String, Url)> {
    static FEED_SCHEME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(?i)^feed:(//|https://)").expect("the pattern is valid"));
    let location = FEED_SCHEME.replace(location.trim(), "https://").into_owned();
    let problem = match Url::parse(&location) {
        Ok(url) if link::is_web(&url) => return Ok((location, url)),
        Ok(url) => t!("Tidings reads http and https, not {}", url.scheme()),
        Err(cause) => cause.to_string(),
    };
    Err(Error::invalid(t!(
        "The address cannot be used: {problem}. Give one like https://example.com/news.",
        problem
    )))
}
