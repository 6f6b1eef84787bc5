//! What an address or a `search:` means, before anything is fetched from it.

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use super::{Credentials, filters, search};
use crate::base::http::{is_same_site, link};
use crate::base::{Error, Result};
use crate::domain::{NewSource, SourceKind, Web};
use crate::source::kinds;

pub fn is_address(location: &str) -> bool {
    location.contains("://") || search::query(location).is_some()
}

pub(super) fn is_mail(location: &str) -> bool {
    Url::parse(location)
        .ok()
        .as_ref()
        .and_then(kinds::by_address)
        .is_some_and(|it| it.about().kind() == SourceKind::MAIL)
}

/// The source, and the secrets that were taken out of it. Its kind is the one that the user named,
/// else the one that its filters or its address imply, and else left for its first body to show.
pub fn recognise(new: &NewSource) -> Result<(Web, Option<Credentials>)> {
    let filters = filters::checked(new.filters.clone())?;
    let (location, implied) = locate(new)?;
    let headers = new.headers.as_deref().unwrap_or_default();
    let is_mail = is_mail(&location);
    let (url, credentials) = match is_mail {
        true => Credentials::split_mail(&location, new.password.as_deref())?,
        false => Credentials::split(location, headers)?,
    };
    if !is_mail
        && (!filters.from.is_empty() || new.password.as_ref().is_some_and(|it| !it.is_empty()))
    {
        return Err(Error::invalid(t!(
            "A sender and a password are for mail, whose address begins with imaps://."
        )));
    }
    credentials.iter().try_for_each(|it| it.check_suits(&filters))?;

    let by_filters = || kinds::by_filters(&filters).map(|source| source.about().kind());
    let kind = new.kind.clone().or_else(by_filters).or(implied.clone());
    let source = kind.as_ref().map(kinds::named).transpose();
    let source = source.map_err(|cause| Error::invalid(cause.to_string()))?;
    let is_bound = source.is_some_and(|it| it.about().needs_known_address);
    if source.is_some_and(|it| it.about().is_crawled) && (filters.split.is_some() || filters.render)
    {
        return Err(Error::invalid(t!("The pages of a whole site cannot be split or rendered.")));
    }
    if (is_bound || is_mail || url.starts_with("search:")) && kind != implied {
        return Err(Error::invalid(t!("{url} cannot be read as that kind of source.", url)));
    }
    let headers = credentials.iter().flat_map(Credentials::header_names).collect();
    Ok((Web { kind, url, filters, headers, secret: None }, credentials))
}

/// The location as it is kept, and the kind that it implies.
fn locate(new: &NewSource) -> Result<(String, Option<SourceKind>)> {
    let is_bare_query = new.kind == Some(SourceKind::SEARCH) && !is_address(&new.location);
    match search::query(&new.location).or(is_bare_query.then(|| new.location.trim())) {
        Some("") => Err(Error::invalid(t!("Put the words to search for after `search:`."))),
        Some(query) => Ok((format!("search:{query}"), Some(SourceKind::SEARCH))),
        None => {
            let (location, url) = address(&new.location)?;
            Ok((location, kinds::by_address(&url).map(|source| source.about().kind())))
        }
    }
}

/// Whether `location` is an address on the source's own site.
pub fn shares_a_site(web: &Web, location: &str) -> bool {
    let urls = Url::parse(&web.url).ok().zip(address(location).ok());
    // A mail server's address has no origin, so there the scheme, the user and the host must stay.
    let account = |url: &Url| (url.scheme().to_owned(), url.username().to_owned(), link::host(url));
    urls.is_some_and(|(own, (_, other))| {
        is_same_site(&own, &other) || account(&own) == account(&other)
    })
}

/// The location with the scheme that it is fetched by, and as a URL.
fn address(location: &str) -> Result<(String, Url)> {
    static FEED_SCHEME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(?i)^feed:(//|https://)").expect("the pattern is valid"));
    let location = FEED_SCHEME.replace(location.trim(), "https://").into_owned();
    let problem = match Url::parse(&location) {
        Ok(url) if link::is_web(&url) || is_mail(&location) => return Ok((location, url)),
        Ok(url) => t!("Tidings reads http, https and imaps, not {}", url.scheme()),
        Err(cause) => cause.to_string(),
    };
    Err(Error::invalid(t!(
        "The address cannot be used: {problem}. Give one like https://example.com/news.",
        problem
    )))
}
