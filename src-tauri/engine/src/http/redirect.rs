//! A GET that follows redirects, with each hop checked before it is made.

use std::time::Duration;

use reqwest::header::{HeaderMap, LOCATION};
use url::Url;

use super::address::{self, Reach};
use super::{Failure, Http, Response, Route, in_slot, link};

/// For a request with all its redirects, from its first byte to its last.
pub const TIME_LIMIT: Duration = Duration::from_secs(30);
pub const REDIRECT_LIMIT: usize = 10;

#[derive(Clone)]
pub struct Get {
    pub url: Url,
    pub headers: HeaderMap,
    /// Headers for the host of `url` alone.
    pub credentials: HeaderMap,
    pub reach: Reach,
}

impl Get {
    /// For a URL that the user set.
    pub fn new(url: Url) -> Self {
        Self {
            url,
            headers: HeaderMap::new(),
            credentials: HeaderMap::new(),
            reach: Reach::Anywhere,
        }
    }
}

impl Http {
    /// Any status is an answer, except one that asks to wait.
    pub async fn get(&self, get: &Get) -> Result<Response, Failure> {
        let slots = self.host(&link::host(&get.url), |host| host.slots.clone());
        let timed = async { tokio::time::timeout(TIME_LIMIT, self.follow(get)).await };
        in_slot(&slots, timed).await.unwrap_or(Err(Failure::TimedOut))
    }

    /// Whether anything at all answers at the root of `url`'s site. It reads nothing there.
    pub async fn answers(&self, url: &Url) -> bool {
        let (Ok(client), Ok(root)) = (self.client(url), url.join("/")) else { return false };
        self.check_hold(url).is_ok()
            && client.head(root).timeout(TIME_LIMIT / 6).send().await.is_ok()
    }

    async fn follow(&self, get: &Get) -> Result<Response, Failure> {
        let (mut url, mut reach) = (get.url.clone(), get.reach);
        for _ in 0..=REDIRECT_LIMIT {
            self.check_hold(&url)?;
            let client = self.client_within(reach, &url).await?;
            let mut request = client.get(url.clone()).headers(get.headers.clone());
            if is_same_site(&get.url, &url) {
                request = request.headers(get.credentials.clone());
            }
            let response = request.send().await?;
            self.heed_head(&url, response.status(), response.headers())?;
            let location = response.headers().get(LOCATION);
            let Some(location) = location.filter(|_| response.status().is_redirection()) else {
                return Response::read(response).await;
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

    /// Fails while the host is to be left alone.
    pub fn check_hold(&self, url: &Url) -> Result<(), Failure> {
        let host = link::host(url);
        match self.host(&host, |host| host.held_until).filter(|&until| until > self.clock.now()) {
            Some(until) => Err(Failure::Limited { host, until, shown: self.clock.show(until) }),
            None => Ok(()),
        }
    }

    async fn client_within(&self, reach: Reach, url: &Url) -> Result<&reqwest::Client, Failure> {
        match reach {
            Reach::Anywhere => self.client(url),
            _ if address::is_plainly_local(url) => Err(Failure::LeadsToLocal),
            _ if self.proxy_for(url).is_none() => self.client_on(Route::Guarded),
            // A proxy looks the name up itself, so this is as much as can be checked.
            _ if address::is_local(url).await => Err(Failure::LeadsToLocal),
            _ => self.client_on(Route::Proxied),
        }
    }
}

/// The same origin, or the step up from http to https on one host.
fn is_same_site(from: &Url, to: &Url) -> bool {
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
