//! Gets a web source's body, unless it is the one that came last time.

use std::path::Path;

use reqwest::StatusCode;
use reqwest::header::{ACCEPT, HeaderValue};
use url::Url;

use super::browser::Browser;
use super::{Credentials, echo, html, releases, search};
use crate::base::Time;
use crate::base::http::{Get, Http, Response};
use crate::domain::{Body, Memo, Settings, SourceError, Validators, Web, WebKind};
use crate::source::Item;

/// All that a fetch needs, secrets included.
pub struct Request {
    kind: Option<WebKind>,
    get: Get,
    /// The browser that is to render the page.
    browser: Option<Browser>,
    /// The hash of the last body.
    known: Option<i64>,
}

pub enum Fetched {
    NotModified,
    /// The body that came last time, by its hash.
    Same(i64, Validators),
    Fresh(WebKind, Body, Validators),
}

impl Fetched {
    /// For a request that was not conditional.
    pub fn body(self) -> Result<(WebKind, Body), SourceError> {
        match self {
            Self::Fresh(kind, body, _) => Ok((kind, body)),
            _ => Err(SourceError::unreadable(t!("The server sent no content."))),
        }
    }
}

impl Web {
    /// It may ask the keychain, and so block.
    pub(crate) fn request(
        &self,
        credentials: &Credentials,
        settings: &Settings,
        data_dir: &Path,
    ) -> Result<Request, SourceError> {
        let location = credentials.location.as_ref().unwrap_or(&self.url);
        credentials.check_complete(location)?;
        credentials.check_suits(&self.filters).map_err(SourceError::unreadable)?;
        let get = match search::query(location) {
            Some(query) => settings.search.get(data_dir, query).map_err(SourceError::unreadable)?,
            None => credentials.get(Url::parse(location).map_err(SourceError::unreadable)?),
        };
        let browser = || Browser::find(settings, credentials.location.is_some());
        let browser = self.filters.render.then(browser).transpose()?;
        Ok(Request { kind: self.kind, get, browser, known: None })
    }
}

impl Request {
    /// Asks only for what differs from the last body. A script may change a page that has not.
    pub fn after(mut self, memo: &Memo, now: Time) -> Self {
        if self.browser.is_none() {
            self.get.conditions = memo.conditions(now);
        }
        Self { known: memo.body, ..self }
    }

    pub fn url(&self) -> &Url {
        &self.get.url
    }

    pub async fn send(&self, http: &Http) -> Result<Fetched, SourceError> {
        let Some((mut body, mut validators)) = self.send_as(self.kind, http).await? else {
            return Ok(Fetched::NotModified);
        };
        let kind = self.kind.map_or_else(|| SourceError::contain(|| body.kind()), Ok)?;
        // A SearXNG page that was pasted from the browser has to be asked for again as JSON.
        if self.kind.is_none() && kind == WebKind::Search && body.json().is_err() {
            (body, validators) =
                self.send_as(Some(kind), http).await?.unwrap_or((body, validators));
        }
        body.bytes = echo::scrub(&self.get, body.bytes);
        Ok(match body.hash() {
            hash if self.known == Some(hash) => Fetched::Same(hash, validators),
            _ => Fetched::Fresh(kind, body, validators),
        })
    }

    /// `None` for "not modified".
    async fn send_as(
        &self,
        kind: Option<WebKind>,
        http: &Http,
    ) -> Result<Option<(Body, Validators)>, SourceError> {
        let mut get = self.get.clone();
        let accept = match kind {
            Some(WebKind::Feed) => {
                "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8"
            }
            Some(WebKind::Page) => "text/html, */*;q=0.8",
            Some(WebKind::Releases) => "application/vnd.github+json",
            Some(WebKind::Search) => "application/json",
            Some(WebKind::Json) => "application/json, */*;q=0.8",
            None => "*/*",
        };
        get.headers.insert(ACCEPT, HeaderValue::from_static(accept));
        match kind {
            Some(WebKind::Releases) => return releases::fetch(http, get).await,
            Some(WebKind::Search) => get.url = search::endpoint(get.url),
            _ => {}
        }
        let Some(response) = if_modified(http, &get, kind).await? else { return Ok(None) };
        let validators = Validators::of(&response);
        let body = match (kind, &self.browser) {
            (Some(WebKind::Page), Some(browser)) => browser.render(response).await?,
            _ => response.into(),
        };
        Ok(Some((body, validators)))
    }
}

/// The thing asked for, or `None` for "not modified".
pub(super) async fn if_modified(
    http: &Http,
    get: &Get,
    kind: Option<WebKind>,
) -> Result<Option<Response>, SourceError> {
    let response = http.get(get).await?;
    match response.status == StatusCode::NOT_MODIFIED && get.conditions_for(&response.url).is_some()
    {
        true => Ok(None),
        false => success(response, kind).map(Some),
    }
}

/// The items at a URL that is not watched.
pub async fn read_once(http: &Http, get: Get, kind: WebKind) -> Result<Vec<Item>, SourceError> {
    let web = Web {
        kind: Some(kind),
        url: String::new(),
        filters: <_>::default(),
        headers: vec![],
        secret: None,
    };
    let (kind, body) =
        Request { kind: web.kind, get, browser: None, known: None }.send(http).await?.body()?;
    Ok(web.read(kind, &body)?.listing.items)
}

/// The response, if its status says that it is the thing asked for.
pub(super) fn success(response: Response, kind: Option<WebKind>) -> Result<Response, SourceError> {
    let status = response.status;
    if matches!(status.as_u16(), 200 | 203) {
        return Ok(response);
    }
    let searxng = kind == Some(WebKind::Search) && !search::is_brave(&response.url);
    let wall = Body::from(response)
        .text()
        .ok()
        .and_then(|text| html::wall_in(&text))
        .map(html::Wall::explain);
    let advice = match status.as_u16() {
        403 if searxng => {
            t!("SearXNG does that until `json` is among search.formats in its settings.")
        }
        401 | 403 | 503 | 511 if let Some(wall) = wall => wall,
        401 | 403 => t!("It may need a password or a token, which a header can carry."),
        404 | 410 => t!("Check the address."),
        500.. => t!("That usually passes."),
        _ => t!("That is not the content."),
    };
    Err(SourceError::Unreadable(t!("The server answered {status}. {advice}", status, advice)))
}
