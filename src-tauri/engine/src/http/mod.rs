//! Requests to other machines, within stated limits and with errors that name no secret.

mod address;
mod failure;
pub mod link;
mod redirect;
mod wait;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use hyper_util::client::proxy::matcher::Matcher;
use reqwest::header::{AsHeaderName, HeaderMap};
use reqwest::{Client, StatusCode};
use tokio::sync::Semaphore;
use url::Url;

pub use address::{Reach, is_local, is_plainly_local, is_this_machine};
pub use failure::{Failure, root_cause};
pub use redirect::Get;

use crate::clock::{Clock, Time};

pub const USER_AGENT: &str = concat!("Tidings/", env!("CARGO_PKG_VERSION"), " (change watcher)");

/// The most bytes of one answer, after decompression.
pub const SIZE_LIMIT: usize = 16 << 20;
const CONNECT_LIMIT: Duration = Duration::from_secs(10);

/// A request that takes longer than this stops counting against any limit on parallel requests.
pub const PATIENCE: Duration = Duration::from_secs(1);

pub struct Http {
    clock: Clock,
    proxies: OnceLock<Matcher>,
    /// One for each [`Route`], made at first use: loading the certificates takes a while.
    clients: [OnceLock<Client>; 3],
    hosts: Mutex<HashMap<String, Host>>,
}

#[derive(Clone, Copy)]
enum Route {
    Direct,
    /// Direct, and to public addresses only.
    Guarded,
    Proxied,
}

/// What this process remembers of a host.
struct Host {
    slots: Arc<Semaphore>,
    /// It has asked to be left alone until then.
    held_until: Option<Time>,
}

pub struct Response {
    pub url: Url,
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Http {
    pub fn new(clock: Clock) -> Self {
        Self { clock, proxies: OnceLock::new(), clients: <_>::default(), hosts: Mutex::default() }
    }

    /// The client for a URL that the user set. It follows no redirect.
    pub fn client(&self, url: &Url) -> Result<&Client, Failure> {
        self.client_on(if self.proxy_for(url).is_some() { Route::Proxied } else { Route::Direct })
    }

    /// The system's proxy for `url`, as host and port. This machine is never behind one.
    pub fn proxy_for(&self, url: &Url) -> Option<String> {
        let uri = url.as_str().parse().ok().filter(|_| !address::is_this_machine(url))?;
        let proxy = self.proxies.get_or_init(Matcher::from_system).intercept(&uri)?;
        proxy.uri().authority().map(ToString::to_string)
    }

    fn client_on(&self, route: Route) -> Result<&Client, Failure> {
        let slot = &self.clients[route as usize];
        if let Some(client) = slot.get() {
            return Ok(client);
        }
        let builder = Client::builder()
            .user_agent(USER_AGENT)
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_LIMIT);
        let client = match route {
            Route::Direct => builder.no_proxy(),
            Route::Guarded => builder.no_proxy().dns_resolver(address::PublicOnly),
            Route::Proxied => builder,
        };
        let client = client.build()?;
        Ok(slot.get_or_init(|| client))
    }

    /// How long the server has itself asked to be left alone.
    pub fn wait_asked_by(&self, response: &Response) -> Option<Duration> {
        let now = self.clock.now();
        Some(
            (wait::stated(response.status, &response.headers, now)? - now)
                .to_std()
                .unwrap_or_default(),
        )
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// Fails if `response` asks for a wait, and holds its host until then.
    pub fn heed(&self, response: &Response) -> Result<(), Failure> {
        self.heed_head(&response.url, response.status, &response.headers)
    }

    fn heed_head(&self, url: &Url, status: StatusCode, headers: &HeaderMap) -> Result<(), Failure> {
        let Some(until) = wait::asked_for(status, headers, self.clock.now()) else { return Ok(()) };
        self.hold(&link::host(url), until);
        self.check_hold(url)
    }

    /// The hosts that are being left alone, and until when.
    pub fn holds(&self) -> Vec<(String, Time)> {
        let hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
        hosts.iter().filter_map(|(name, host)| Some((name.clone(), host.held_until?))).collect()
    }

    /// Sends nothing to `host` before `until`.
    pub fn hold(&self, host: &str, until: Time) {
        self.host(host, |host| host.held_until = host.held_until.max(Some(until)));
    }

    fn host<T>(&self, name: &str, work: impl FnOnce(&mut Host) -> T) -> T {
        const PARALLEL: usize = 4;
        let mut hosts: MutexGuard<_> = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
        let now = self.clock.now();
        hosts.retain(|_, it| Arc::strong_count(&it.slots) > 1 || it.held_until > Some(now));
        let fresh = || Host { slots: Arc::new(Semaphore::new(PARALLEL)), held_until: None };
        work(hosts.entry(name.to_owned()).or_insert_with(fresh))
    }
}

impl Response {
    pub async fn read(mut response: reqwest::Response) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(Failure::broke_off)? {
            if bytes.len() + chunk.len() > SIZE_LIMIT {
                return Err(Failure::TooLarge);
            }
            bytes.extend_from_slice(&chunk);
        }
        let headers = std::mem::take(response.headers_mut());
        Ok(Self { url: response.url().clone(), status: response.status(), headers, bytes })
    }

    pub fn header(&self, name: impl AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

/// Does `work` in one of `slots`, and gives the slot up if that takes long: what is slow must not
/// hold up what is not.
pub async fn in_slot<T>(slots: &Semaphore, work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    let slot = slots.acquire().await;
    let early = tokio::time::timeout(PATIENCE, &mut work).await;
    drop(slot);
    match early {
        Ok(done) => done,
        Err(_) => work.await,
    }
}
