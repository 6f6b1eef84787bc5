//! Requests to other machines, within stated limits and with errors that name no secret.

mod address;
mod failure;
mod intake;
pub mod link;
mod queries;
mod redirect;
mod relay;
pub mod secrets;
mod wait;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use reqwest::header::{AsHeaderName, HeaderMap};
use reqwest::{Client, StatusCode};
use tokio::sync::Semaphore;
use url::Url;

use super::{Clock, Time, decode};

pub use address::{Reach, is_plainly_local, is_this_machine};
pub use failure::{Failure, root_cause};
pub use intake::{Digest, FILE_LIMIT, Intake, is_for_text};
pub use queries::Queries;
pub use redirect::{Conditions, Get, is_same_site};
pub use relay::Relay;
pub use wait::Wait;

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
    clients: [OnceLock<Client>; 4],
    /// For each host that is being asked, how many more requests it may get.
    slots: Mutex<HashMap<String, Arc<Semaphore>>>,
    waits: Mutex<HashMap<String, Wait>>,
}

#[derive(Clone, Copy)]
enum Route {
    Direct,
    /// Direct, and without TLS, so that it needs no certificates.
    Plain,
    /// Direct, and to public addresses only.
    Guarded,
    Proxied,
}

pub struct Response {
    pub url: Url,
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
    /// In the place of the bytes, if only that was asked for.
    pub digest: Option<Digest>,
}

impl Http {
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            proxies: OnceLock::new(),
            clients: <_>::default(),
            slots: Mutex::default(),
            waits: Mutex::default(),
        }
    }

    /// The client for a URL that the user set. It follows no redirect.
    pub fn client(&self, url: &Url) -> Result<&Client, Failure> {
        self.client_on(match url.scheme() {
            _ if self.is_proxied(url) => Route::Proxied,
            "http" => Route::Plain,
            _ => Route::Direct,
        })
    }

    fn is_proxied(&self, url: &Url) -> bool {
        proxy_for(self.proxies.get_or_init(Matcher::from_system), url).is_some()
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
            Route::Plain => builder.no_proxy().tls_certs_only([]),
            Route::Guarded => builder.no_proxy().dns_resolver(address::PublicOnly),
            Route::Proxied => builder,
        };
        let client = client.build()?;
        Ok(slot.get_or_init(|| client))
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    fn slots_of(&self, url: &Url) -> Arc<Semaphore> {
        const PARALLEL: usize = 4;
        let mut slots = lock(&self.slots);
        slots.retain(|_, it| Arc::strong_count(it) > 1);
        slots.entry(link::host(url)).or_insert_with(|| Arc::new(Semaphore::new(PARALLEL))).clone()
    }
}

/// The system's proxy for `url`. This machine is never behind one.
fn proxy_for(proxies: &Matcher, url: &Url) -> Option<Intercept> {
    proxies.intercept(&url.as_str().parse().ok().filter(|_| !address::is_this_machine(url))?)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Response {
    pub async fn read(response: reqwest::Response) -> Result<Self, Failure> {
        Intake::Text.read(response).await
    }

    /// For a service's short reply, which is taken to be UTF-8.
    pub fn text(&self) -> Cow<'_, str> {
        decode(&self.bytes, None).text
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
