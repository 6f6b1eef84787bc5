//! A GET that follows redirects, with each hop checked before it is made.

use std::time::Duration;

use reqwest::cookie::{CookieStore, Jar};
use reqwest::header::{COOKIE, HeaderMap, HeaderValue, LOCATION, SET_COOKIE};
use tokio::time::{Instant, timeout, timeout_at};
use url::Url;

use super::address::{self, Reach};
use super::{Failure, Http, Intake, Response, Route, in_slot, link};

/// For a request with all its redirects, from its first byte to its last.
pub const TIME_LIMIT: Duration = Duration::from_secs(30);
/// For the bytes of a file, once it has begun to come.
pub const FILE_TIME_LIMIT: Duration = Duration::from_secs(600);
pub const REDIRECT_LIMIT: usize = 10;

#[derive(Clone)]
pub struct Get {
    pub url: Url,
    pub headers: HeaderMap,
    /// Headers for the host of `url` alone.
    pub credentials: HeaderMap,
    pub conditions: Option<Conditions>,
    pub reach: Reach,
    pub intake: Intake,
    /// If not, a redirect is the answer.
    pub follows_redirects: bool,
}

/// The headers that ask for one resource only if it has changed. Of any other that a redirect may
/// lead to, they say nothing.
#[derive(Clone)]
pub struct Conditions {
    /// The [`link::hash`] of its URL.
    pub resource: i64,
    pub headers: HeaderMap,
}

impl Get {
    /// For a URL that the user set.
    pub fn new(url: Url) -> Self {
        Self {
            url,
            headers: HeaderMap::new(),
            credentials: HeaderMap::new(),
            conditions: None,
            reach: Reach::Anywhere,
            intake: Intake::Text,
            follows_redirects: true,
        }
    }

    /// For a URL that the page at `page` leads to. It is guarded as a redirect would be.
    pub async fn onward(self, page: &Url, mut url: Url) -> Self {
        _ = (url.set_username(""), url.set_password(None));
        // A page that was reached by a redirect may be public although the first one was not.
        let reach = match self.reach {
            Reach::Anywhere if Reach::from(&self.url).await == Reach::Anywhere => {
                Reach::from(page).await
            }
            _ => Reach::Public,
        };
        Self { credentials: self.credentials_for(&url), url, reach, ..self }
    }

    pub fn conditions_for(&self, url: &Url) -> Option<&HeaderMap> {
        self.conditions.as_ref().filter(|it| it.resource == link::hash(url)).map(|it| &it.headers)
    }

    fn credentials_for(&self, url: &Url) -> HeaderMap {
        if is_same_site(&self.url, url) { self.credentials.clone() } else { HeaderMap::new() }
    }
}

impl Http {
    /// Any status is an answer, except one that asks to wait.
    pub async fn get(&self, get: &Get) -> Result<Response, Failure> {
        let slots = self.slots_of(&get.url);
        let timed = async {
            let deadline = Instant::now() + TIME_LIMIT;
            let response =
                timeout_at(deadline, self.follow(get)).await.map_err(|_| Failure::TimedOut)??;
            match get.intake.of(&response) {
                Intake::Text => timeout_at(deadline, Response::read(response))
                    .await
                    .map_err(|_| Failure::TimedOut)?,
                intake => timeout(FILE_TIME_LIMIT, intake.read(response))
                    .await
                    .map_err(|_| Failure::FileTimedOut)?,
            }
        };
        in_slot(&slots, timed).await
    }

    /// Whether anything at all answers at the root of `url`'s site. It reads nothing there.
    pub async fn answers(&self, url: &Url) -> bool {
        let (Ok(client), Ok(root)) = (self.client(url), url.join("/")) else { return false };
        self.check_wait(url, None).is_ok()
            && client.head(root).timeout(TIME_LIMIT / 6).send().await.is_ok()
    }

    async fn follow(&self, get: &Get) -> Result<reqwest::Response, Failure> {
        let (mut url, mut reach) = (get.url.clone(), get.reach);
        // Some sites redirect until their cookie comes back. None is kept beyond this request.
        let cookies = Jar::default();
        for _ in 0..=REDIRECT_LIMIT {
            let credentials = get.credentials_for(&url);
            let key = key_in(&credentials);
            self.check_wait(&url, key.as_deref())?;
            let request = self.client_within(reach, &url).await?.get(url.clone());
            let request = request
                .headers(get.headers.clone())
                .headers(get.conditions_for(&url).cloned().unwrap_or_default())
                .headers(with_cookies(credentials, cookies.cookies(&url)));
            let response = request.send().await?;
            self.heed(&url, key.as_deref(), response.status(), response.headers())?;
            cookies.set_cookies(&mut response.headers().get_all(SET_COOKIE).iter(), &url);
            let location = response.headers().get(LOCATION);
            let leads_on = get.follows_redirects && response.status().is_redirection();
            let Some(location) = location.filter(|_| leads_on) else {
                return Ok(response);
            };
            let next = link::resolve(&url, &String::from_utf8_lossy(location.as_bytes()));
            let next = next.ok_or(Failure::BadRedirect)?;
            if reach == Reach::Anywhere {
                reach = Reach::from(&url).await;
            }
            url = next;
        }
        Err(Failure::RedirectLoop)
    }

    async fn client_within(&self, reach: Reach, url: &Url) -> Result<&reqwest::Client, Failure> {
        match reach {
            Reach::Anywhere => self.client(url),
            _ if address::is_plainly_local(url) => Err(Failure::LeadsToLocal),
            _ if !self.is_proxied(url) => self.client_on(Route::Guarded),
            // A proxy looks the name up itself, so this is as much as can be checked.
            _ if address::is_local(url).await => Err(Failure::LeadsToLocal),
            _ => self.client_on(Route::Proxied),
        }
    }
}

/// What a server knows the sender by, if anything.
fn key_in(credentials: &HeaderMap) -> Option<String> {
    let values = credentials.values().filter_map(|value| value.to_str().ok());
    Some(String::from_iter(values)).filter(|key| !key.is_empty())
}

/// A cookie that the server has just `set` replaces the user's of the same name.
fn with_cookies(mut headers: HeaderMap, set: Option<HeaderValue>) -> HeaderMap {
    let Some(set) = set.as_ref().and_then(|set| set.to_str().ok()) else { return headers };
    let name = |cookie: &str| cookie.split('=').next().unwrap_or_default().trim().to_owned();
    let own = headers.get(COOKIE).and_then(|own| own.to_str().ok()).unwrap_or_default();
    let kept =
        own.split_terminator(';').filter(|own| set.split(';').all(|it| name(it) != name(own)));
    if let Ok(all) = Vec::from_iter(kept.map(str::trim).chain([set])).join("; ").parse() {
        headers.insert(COOKIE, all);
    }
    headers
}

/// The same origin, or the step up from http to https on one host.
pub fn is_same_site(from: &Url, to: &Url) -> bool {
    let usual_ports = from.port().is_none() && to.port().is_none();
    from.origin() == to.origin()
        || (from.host() == to.host() && usual_ports && to.scheme() == "https")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_stay_on_their_host_and_never_step_down_to_http() {
        for (from, to, same) in [
            ("https://a.example/x", "https://a.example/y", true),
            ("http://a.example/x", "https://a.example/x", true),
            ("https://a.example/x", "http://a.example/x", false),
            ("https://a.example/x", "https://cdn.a.example/x", false),
            ("https://a.example/x", "https://a.example:8443/x", false),
        ] {
            assert_eq!(is_same_site(&from.parse().unwrap(), &to.parse().unwrap()), same, "{to}");
        }
    }
}
