//! Gets a web source's body, unless it is the one that came last time.

use std::path::Path;

use reqwest::header::{ACCEPT, HeaderValue};
use url::Url;

use super::browser::Browser;
use super::crawl::{self, Itinerary, Tour};
use super::{BodyText, Credentials, Download, Login, echo, refresh, search};
use crate::base::Time;
use crate::base::http::{FILE_LIMIT, Failure, Get, Http, Intake};
use crate::domain::{
    Body, Filters, MailCursor, Memo, Settings, SourceError, SourceKind, Validators, Web,
};
use crate::source::kind::ANYTHING;
use crate::source::{Fit, Item, Reading, Source, kinds};

/// All that a fetch needs, secrets included.
pub struct Request {
    /// `None` if the body has to show it.
    kind: Option<&'static dyn Source>,
    get: Get,
    browser: Option<Browser>,
    filters: Filters,
    /// The hash of the last body.
    known: Option<i64>,
    login: Option<Login>,
    cursor: Option<MailCursor>,
    itinerary: Itinerary,
    /// For an address of no known kind. A large file is waited for only where the user has named it.
    intake: Intake,
}

pub enum Fetched {
    NotModified,
    /// The body that came last time, by its hash.
    Same(i64, Validators),
    Fresh(&'static dyn Source, Download),
    /// A site's pages.
    Toured(Tour),
}

impl Fetched {
    /// For a request that was not conditional.
    pub fn body(self) -> Result<(&'static dyn Source, Body), SourceError> {
        match self {
            Self::Fresh(kind, download) => Ok((kind, download.body)),
            _ => Err(SourceError::unreadable(t!("The server sent no content."))),
        }
    }
}

impl Request {
    /// It may ask the keychain, and so block.
    pub fn new(
        web: &Web,
        credentials: &Credentials,
        settings: &Settings,
        data_dir: &Path,
    ) -> Result<Self, SourceError> {
        let location = credentials.location.as_ref().unwrap_or(&web.url);
        credentials.check_complete(location)?;
        credentials.check_suits(&web.filters).map_err(SourceError::unreadable)?;
        let get = match search::query(location) {
            Some(query) => {
                search::get(&settings.search, data_dir, query).map_err(SourceError::unreadable)?
            }
            None => credentials.get(Url::parse(location).map_err(SourceError::unreadable)?),
        };
        let browser = || Browser::find(settings, credentials.location.is_some());
        let browser = web.filters.render.then(browser).transpose()?;
        let kind = web.kind.as_ref().map(kinds::named).transpose()?;
        let login = Url::parse(location).ok().and_then(|url| credentials.login(&url));
        Ok(Self {
            browser,
            filters: web.filters.clone(),
            login,
            intake: Intake::File,
            ..Self::plain(kind, get)
        })
    }

    fn plain(kind: Option<&'static dyn Source>, get: Get) -> Self {
        let (filters, itinerary) = Default::default();
        Self {
            kind,
            get,
            browser: None,
            filters,
            known: None,
            login: None,
            cursor: None,
            itinerary,
            intake: Intake::Text,
        }
    }

    /// Asks only for what differs from the last body. A script may change a page that has not.
    pub fn after(mut self, memo: &Memo, now: Time) -> Self {
        if self.browser.is_none() {
            self.get.conditions = memo.conditions(now);
        }
        Self { known: memo.body, cursor: memo.cursor, ..self }
    }

    /// For a site. Without this, only a few of its pages are asked for.
    pub fn along(self, itinerary: Itinerary) -> Self {
        Self { itinerary, ..self }
    }

    pub fn is_for_a_site(&self) -> bool {
        self.kind.is_some_and(|kind| kind.about().is_crawled)
    }

    pub fn login(&self) -> Result<&Login, SourceError> {
        self.login.as_ref().ok_or_else(SourceError::bug)
    }

    pub fn cursor(&self) -> Option<MailCursor> {
        self.cursor
    }

    pub fn url(&self) -> &Url {
        &self.get.url
    }

    /// The browser that is to render the page, if the user asked for that.
    pub fn browser(&self) -> Option<&Browser> {
        self.browser.as_ref()
    }

    pub fn filters(&self) -> &Filters {
        &self.filters
    }

    /// What to send, with `accept` as its `Accept` header.
    pub fn accepting(&self, accept: &'static str) -> Get {
        let mut get = self.get.clone();
        get.headers.insert(ACCEPT, HeaderValue::from_static(accept));
        get
    }

    /// Sends it as it is. `None` for "not modified".
    pub async fn download(
        &self,
        http: &Http,
        accept: &'static str,
    ) -> Result<Option<Download>, SourceError> {
        self.download_as(http, accept, Intake::Text).await
    }

    pub async fn download_as(
        &self,
        http: &Http,
        accept: &'static str,
        intake: Intake,
    ) -> Result<Option<Download>, SourceError> {
        let get = Get { intake, ..self.accepting(accept) };
        Ok(refresh::follow(http, &get).await?.map(Download::from))
    }

    pub async fn send(&self, http: &Http) -> Result<Fetched, SourceError> {
        let fetched = match self.kind {
            Some(kind) if kind.about().is_crawled => {
                return crawl::tour(kind, self, &self.itinerary, http).await.map(Fetched::Toured);
            }
            Some(kind) => kind.fetch(self, http).await?.map(|download| (kind, download)),
            None => self.discover(http).await?,
        };
        let Some((kind, mut download)) = fetched else { return Ok(Fetched::NotModified) };
        download.body.bytes = echo::scrub(&self.get, download.body.bytes);
        let hash = download.body.hash();
        if self.known == Some(hash) {
            return Ok(Fetched::Same(hash, download.validators));
        }
        let text = SourceError::contain(|| BodyText::of(&download.body));
        download.has_stray_bytes |= text.is_ok_and(|text| text.has_stray_bytes);
        Ok(Fetched::Fresh(kind, download))
    }

    /// Fetches a source of no known kind, and tells its kind by its body.
    async fn discover(
        &self,
        http: &Http,
    ) -> Result<Option<(&'static dyn Source, Download)>, SourceError> {
        let first = match self.download_as(http, ANYTHING, self.intake).await {
            // What is too large to read can still be watched by its hash.
            Err(SourceError::Http(Failure::TooLarge(FILE_LIMIT))) => {
                let kind = kinds::named(&SourceKind::FILE)?;
                return Ok(kind.fetch(self, http).await?.map(|download| (kind, download)));
            }
            first => first?,
        };
        let Some(first) = first else { return Ok(None) };
        let (kind, fit) = SourceError::contain(|| kinds::by_body(&first.body))?;
        let again = if fit == Fit::Indirect { kind.fetch(self, http).await? } else { None };
        Ok(Some((kind, again.unwrap_or(first))))
    }
}

/// The items at a URL that is not watched.
pub async fn read_once(http: &Http, get: Get, kind: SourceKind) -> Result<Vec<Item>, SourceError> {
    Ok(look_once(http, get, Some(kind)).await?.1.listing.items)
}

/// All that such a URL says. Without a `kind`, its body has to show one.
pub async fn look_once(
    http: &Http,
    get: Get,
    kind: Option<SourceKind>,
) -> Result<(SourceKind, Reading), SourceError> {
    let request = Request::plain(kind.as_ref().map(kinds::named).transpose()?, get);
    let (kind, body) = request.send(http).await?.body()?;
    Ok((kind.about().kind(), super::read(kind, &Web::default(), &body)?))
}
