//! A standing query on SearXNG or the Brave Search API: a window of results, known by their URLs.

use reqwest::StatusCode;
use serde_json::Value;
use url::Url;

use super::feed::json_margins;
use crate::base::http::{Get, Http, link};
use crate::base::short_hash;
use crate::domain::{Body, SourceError, Web};
use crate::source::web::search::is_brave;
use crate::source::web::{BodyText, Download, Request, html, if_modified, refusal};
use crate::source::{About, Fetching, Fit, Item, Listing, Reading, Source};
use crate::text::{Document, ItemKind, clip};

pub struct Search;

impl Source for Search {
    fn about(&self) -> About {
        About {
            accept: "application/json",
            is_ranked: true,
            lists_articles: true,
            // Another search has other results.
            can_move: false,
            ..About::new("search", t!("Search"))
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        is_brave(url)
    }

    /// A SearXNG page that was pasted from the browser has to be asked for again as JSON.
    fn is_in(&self, body: &BodyText) -> Fit {
        match body.as_json() {
            Some(json) => Fit::Exact.when(is_answer(json)),
            None => Fit::Indirect.when(is_searxng_page(body)),
        }
    }

    fn fetch<'a>(&self, request: &'a Request, http: &'a Http) -> Fetching<'a> {
        Box::pin(fetch(http, request.accepting(self.about().accept)))
    }

    fn read(&self, body: &Body, _: &Web) -> Result<Reading, SourceError> {
        read(&BodyText::of(body)?)
    }
}

fn is_answer(json: &Value) -> bool {
    let searxng = json["query"].is_string()
        && json["results"].is_array()
        && json.get("unresponsive_engines").is_some();
    searxng || (json["type"] == "search" && json["query"].is_object())
}

fn is_searxng_page(body: &BodyText) -> bool {
    let generated =
        |dom: dom_query::Document| dom.select("meta[name=generator][content^=searx i]").exists();
    body.url.query_pairs().any(|(name, _)| name == "q")
        && html::is_html(&body.text)
        && html::parse(&body.text).is_ok_and(generated)
}

async fn fetch(http: &Http, mut get: Get) -> Result<Option<Download>, SourceError> {
    if !is_brave(&get.url) && !get.url.query_pairs().any(|(name, _)| name == "format") {
        get.url.query_pairs_mut().append_pair("format", "json");
    }
    let response = http.get(&get).await?;
    if response.status == StatusCode::FORBIDDEN && !is_brave(&response.url) {
        let advice = t!("SearXNG does that until `json` is among search.formats in its settings.");
        return Err(refusal(response.status, advice));
    }
    Ok(if_modified(response, &get)?.map(Download::from))
}

fn read(body: &BodyText) -> Result<Reading, SourceError> {
    let mut json = body.json()?;
    // Brave leaves `web` out when there are no results, and marks words up in its snippets.
    let (results, is_brave) = match json["results"].as_array() {
        Some(results) => (results.as_slice(), false),
        None if json["web"].is_object() || is_answer(&json) => {
            (json["web"]["results"].as_array().map_or(&[][..], Vec::as_slice), true)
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

    let (mut items, mut surroundings) = (Vec::new(), Vec::new());
    for result in results {
        match result["url"].as_str().and_then(|url| link::resolve(body.url, url)) {
            Some(url) => items.push(item(url, result.clone(), is_brave)?),
            None => surroundings.extend(json_margins(result)?),
        }
    }
    if let Some(results) = json.pointer_mut(if is_brave { "/web/results" } else { "/results" }) {
        results.take();
    }
    surroundings.extend(json_margins(&json)?);
    let listing = Listing { items, is_reworded: true, ..Listing::default() };
    Ok(Reading { listing, surroundings, ..Reading::default() })
}

fn item(mut url: Url, mut result: Value, is_brave: bool) -> Result<Item, SourceError> {
    let mut take = |name: &str| match result[name].take().as_str().unwrap_or_default() {
        text if is_brave => html::inline(text),
        text => Ok(clip(text, usize::MAX)),
    };
    let (title, snippet) =
        (take("title")?, take(if is_brave { "description" } else { "content" })?);
    url.set_fragment(None);
    let url = link::clean(url);
    let html::Extract { text, mut margins } = html::plain(&snippet, &[]);
    margins.extend(json_margins(&result)?);
    let title = if title.is_empty() { url.clone() } else { title };
    Ok(Item {
        stamp: Some(short_hash([link::identity(&url).as_str()])),
        document: Some(Document { margins, ..Document::new(ItemKind::Entry, title, text) }),
        link: Some(url.clone()),
        key: url,
        published: None,
    })
}
