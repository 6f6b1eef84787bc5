//! Asks a site for things as its robots.txt allows, and no faster.

use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use texting_robots::Robot;
use tokio::sync::Mutex;
use tokio::time::Instant;
use url::Url;

use super::bounds::{Bounds, is_same_host};
use crate::base::http::{Conditions, Get, Http, Response, link};
use crate::domain::{SourceError, Web};
use crate::source::Source;
use crate::source::web::{Request, echo, refusal};

const AGENT: &str = "Tidings";

/// How many requests are on their way at once, unless the site asks for a delay.
const PARALLEL: usize = 4;

/// With a longer delay, a run would read next to nothing.
const DELAY_LIMIT: Duration = Duration::from_secs(300);

pub struct Client<'a> {
    pub kind: &'static dyn Source,
    /// The source's filters.
    pub web: Web,
    pub bounds: Bounds,
    /// Where the source's own address has led.
    pub start: Url,
    /// No sitemap lists the pages.
    pub follows_links: bool,
    http: &'a Http,
    get: Get,
    robots: Option<Robot>,
    last_asked: Mutex<Instant>,
}

impl<'a> Client<'a> {
    /// Also returns the answer at the source's own address.
    pub async fn enter(
        kind: &'static dyn Source,
        request: &Request,
        http: &'a Http,
    ) -> Result<(Self, Response), SourceError> {
        let (get, typed) =
            (Get { conditions: None, ..request.accepting(kind.about().accept) }, request.url());
        let mut client = Self {
            kind,
            web: Web { filters: request.filters().clone(), ..Web::default() },
            bounds: Bounds::new(typed, typed),
            start: typed.clone(),
            follows_links: false,
            http,
            robots: robots(http, &get).await?,
            get,
            last_asked: Mutex::new(Instant::now()),
        };
        if client.delay() > DELAY_LIMIT {
            return Err(SourceError::Unreadable(t!(
                "Its robots.txt asks for more than {} seconds between two requests.",
                DELAY_LIMIT.as_secs()
            )));
        }
        let answer = client.ask(typed, None, true).await?;
        if !is_same_host(typed, &answer.url) {
            return Err(SourceError::Unreadable(t!(
                "It leads to {}. Watch that site instead.",
                link::host(&answer.url)
            )));
        }
        client.bounds = Bounds::new(typed, &answer.url);
        client.start = client
            .bounds
            .page(&answer.url)
            .or(client.bounds.on_host(typed))
            .unwrap_or(client.start);
        client.get = client.get.onward(typed, client.start.clone()).await;
        if answer.url.origin() != typed.origin() {
            client.robots = robots(http, &client.get).await?;
        }
        Ok((client, answer))
    }

    pub fn may_ask(&self, url: &Url) -> bool {
        self.robots.as_ref().is_none_or(|it| it.allowed(url.as_str()))
    }

    /// Those that robots.txt names.
    pub fn sitemaps(&self) -> Vec<Url> {
        let named = self.robots.iter().flat_map(|it| &it.sitemaps);
        named.filter_map(|it| self.bounds.on_host(&link::resolve(&self.start, it)?)).collect()
    }

    pub fn delay(&self) -> Duration {
        let seconds = self.robots.as_ref().and_then(|it| it.delay).filter(|&it| it > 0.0);
        seconds
            .map_or(Duration::ZERO, |it| Duration::try_from_secs_f32(it).unwrap_or(Duration::MAX))
    }

    pub fn parallel(&self) -> usize {
        if self.delay().is_zero() { PARALLEL } else { 1 }
    }

    /// `url` must be on the site's host, since the request has the source's headers.
    pub async fn ask(
        &self,
        url: &Url,
        conditions: Option<Conditions>,
        follows_redirects: bool,
    ) -> Result<Response, SourceError> {
        if !self.may_ask(url) {
            return Err(SourceError::unreadable(t!(
                "The site's robots.txt does not allow Tidings to read it."
            )));
        }
        let get = Get { url: url.clone(), conditions, follows_redirects, ..self.get.clone() };
        let mut turn = None;
        if !self.delay().is_zero() {
            let last = turn.insert(self.last_asked.lock().await);
            tokio::time::sleep_until(**last + self.delay().min(DELAY_LIMIT)).await;
        }
        let response = self.http.get(&get).await;
        turn.into_iter().for_each(|mut last| *last = Instant::now());
        let response = response?;
        Ok(Response { bytes: echo::scrub(&get, response.bytes), ..response })
    }
}

/// As RFC 9309 has it, a file that is missing allows everything, and a server that fails allows nothing.
async fn robots(http: &Http, site: &Get) -> Result<Option<Robot>, SourceError> {
    let url = site.url.join("/robots.txt").map_err(SourceError::unreadable)?;
    let response = http.get(&Get { url, headers: HeaderMap::new(), ..site.clone() }).await?;
    match response.status {
        StatusCode::OK => Robot::new(AGENT, response.text().as_bytes())
            .map(Some)
            .map_err(|_| SourceError::unreadable(t!("The site's robots.txt cannot be made out."))),
        status if status.is_server_error() => {
            Err(refusal(status, t!("That was for robots.txt, without which no page is asked for.")))
        }
        _ => Ok(None),
    }
}
