//! A standing query on SearXNG or the Brave Search API: a window of results, known by their URLs.

use std::path::Path;

use serde_json::Value;
use url::Url;

use super::{Reading, credentials, html};
use crate::base::http::{Get, link};
use crate::base::{Error, Result, Secret, short_hash};
use crate::domain::{Body, SearchProvider, SearchSettings, SourceError};
use crate::source::{Item, Listing};
use crate::text::{Document, ItemKind, clip};

const BRAVE_PATH: &str = "/res/v1/web/search";

impl SearchSettings {
    /// The request for `query`. It may ask the keychain, and so block.
    pub fn get(&self, data_dir: &Path, query: &str) -> Result<Get> {
        let (base, path) = match (self.provider, self.base()) {
            (SearchProvider::Searxng, Some(base)) => (base, "/search"),
            (SearchProvider::Brave, Some(base)) => (base, BRAVE_PATH),
            _ => {
                return Err(Error::invalid(t!(
                    "Search needs a server or a key. Set search.provider to searxng with \
                     search.base-url, or to brave with search.api-key."
                )));
            }
        };
        let url = format!("{}{path}", base.as_str().trim_end_matches('/').trim_end_matches(path));
        let url = Url::parse_with_params(&url, [("q", query)]);
        let mut get = Get::new(url.map_err(|cause| {
            Error::invalid(t!("search.base-url cannot be used: {cause}.", cause))
        })?);
        if self.provider == SearchProvider::Brave {
            let key =
                Secret::or_variable(self.api_key.as_ref(), "TIDINGS_SEARCH_API_KEY", data_dir)?;
            let key = key.and_then(|key| credentials::header("x-subscription-token", &key));
            get.credentials.extend([
                key.ok_or_else(|| Error::invalid(t!("Brave needs a key. Set search.api-key.")))?
            ]);
        }
        Ok(get)
    }
}

/// The words of a location such as `search:tidal power`.
pub fn query(location: &str) -> Option<&str> {
    let (scheme, query) = location.trim().split_once(':')?;
    scheme.eq_ignore_ascii_case("search").then_some(query.trim())
}

pub(super) fn is_brave(url: &Url) -> bool {
    url.path().ends_with(BRAVE_PATH)
}

pub(super) fn is_answer(json: &Value) -> bool {
    let searxng = json["query"].is_string()
        && json["results"].is_array()
        && json.get("unresponsive_engines").is_some();
    searxng || (json["type"] == "search" && json["query"].is_object())
}

pub(super) fn is_searxng_page(url: &Url, source: &str) -> bool {
    let generated =
        |dom: dom_query::Document| dom.select("meta[name=generator][content^=searx i]").exists();
    url.query_pairs().any(|(name, _)| name == "q") && html::parse(source).is_ok_and(generated)
}

pub(super) fn endpoint(mut url: Url) -> Url {
    if !is_brave(&url) && !url.query_pairs().any(|(name, _)| name == "format") {
        url.query_pairs_mut().append_pair("format", "json");
    }
    url
}

pub(super) fn read(body: &Body) -> Result<Reading, SourceError> {
    let json = body.json()?;
    // Brave leaves `web` out when there are no results, and marks words up in its snippets.
    let (results, snippet, is_brave) = match json["results"].as_array() {
        Some(results) => (results.as_slice(), "content", false),
        None if json["web"].is_object() || is_answer(&json) => {
            (json["web"]["results"].as_array().map_or(&[][..], Vec::as_slice), "description", true)
        }
        None => {
            return Err(SourceError::unreadable(t!("The answer is not a list of search results.")));
        }
    };
    if let Some(engines) =
        json["unresponsive_engines"].as_array().filter(|it| results.is_empty() && !it.is_empty())
    {
        let engines = clip(&Value::from(engines.clone()).to_string(), 200);
        return Err(SourceError::Unreadable(t!(
            "The search failed: its engines did not answer. {engines}",
            engines
        )));
    }

    let mut items = Vec::new();
    for result in results {
        let text = |name: &str| match result[name].as_str().unwrap_or_default() {
            text if is_brave => html::inline(text),
            text => Ok(clip(text, usize::MAX)),
        };
        let Some(mut url) = result["url"].as_str().and_then(|url| link::resolve(&body.url, url))
        else {
            continue;
        };
        url.set_fragment(None);
        let url = link::clean(url);
        let title = Some(text("title")?).filter(|title| !title.is_empty()).unwrap_or(url.clone());
        items.push(Item {
            // The title and snippet vary from one search to the next, so only the first are kept.
            stamp: Some(short_hash([link::identity(&url).as_str()])),
            document: Some(Document {
                kind: ItemKind::Entry,
                title,
                text: html::plain(&text(snippet)?, &[]),
            }),
            link: Some(url.clone()),
            key: url,
            published: None,
        });
    }
    Ok(Reading { listing: Listing { items, ..Listing::default() }, ..Reading::default() })
}
