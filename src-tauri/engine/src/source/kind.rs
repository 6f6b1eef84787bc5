//! What a kind of source must say and do. The kinds themselves are in [`kinds`](super::kinds).

use std::pin::Pin;

use url::Url;

use super::Reading;
use super::web::{BodyText, Download, Request};
use crate::base::http::Http;
use crate::domain::{Body, FilterGroup, SourceError, SourceKind, Web};

/// A kind of source behind a URL. Most kinds need only `about`, `read` and a way to be recognised.
pub trait Source: Sync {
    fn about(&self) -> About;

    /// Whether the address alone shows a source to be of this kind.
    fn is_at(&self, _url: &Url) -> bool {
        false
    }

    /// How well the first body from an address of no known kind fits this one, if that is for files.
    fn is_in_file(&self, _body: &Body) -> Fit {
        Fit::No
    }

    /// How well such a body fits it as text. This is asked only if it is no file.
    fn is_in(&self, _body: &BodyText) -> Fit {
        Fit::No
    }

    /// Gets the body. By default that takes one request, which is conditional where it can be.
    fn fetch<'a>(&self, request: &'a Request, http: &'a Http) -> Fetching<'a> {
        Box::pin(request.download(http, self.about().accept))
    }

    /// Lists the body's items. A stored body is read again when the filters change, so the result
    /// must depend on nothing but the arguments.
    fn read(&self, body: &Body, web: &Web) -> Result<Reading, SourceError>;
}

/// A fetch on its way. It gives `None` for "not modified".
pub type Fetching<'a> =
    Pin<Box<dyn Future<Output = Result<Option<Download>, SourceError>> + Send + 'a>>;

/// All that the rest of Tidings knows of a kind.
pub struct About {
    /// As it is stored, and as `--kind` takes it.
    pub name: &'static str,
    /// In the user's language.
    pub label: &'static str,
    pub filters: &'static [FilterGroup],
    /// The `Accept` header of its requests.
    pub accept: &'static str,
    /// Caches may serve its old and new versions by turns, and those turns are not news.
    pub may_flip: bool,
    /// Its items are ranked and not dated, so none were missed when all of them are new.
    pub is_ranked: bool,
    /// Its items are keyed by their links, and only hint at the articles there, which are read too.
    pub lists_articles: bool,
    /// At another address on the same site it is still the same source, and keeps its history.
    pub can_move: bool,
    /// It can be read only at an address that [`Source::is_at`] knows.
    pub needs_known_address: bool,
    /// It is all the pages under its address. They are found by a crawl, and `read` gets each.
    pub is_crawled: bool,
}

impl About {
    /// A kind with no filters and nothing unusual about it.
    pub fn new(name: &'static str, label: &'static str) -> Self {
        Self {
            name,
            label,
            filters: &[],
            accept: ANYTHING,
            may_flip: false,
            is_ranked: false,
            lists_articles: false,
            can_move: true,
            needs_known_address: false,
            is_crawled: false,
        }
    }

    pub fn kind(&self) -> SourceKind {
        SourceKind::named(self.name)
    }
}

/// The `Accept` header that prefers nothing.
pub(super) const ANYTHING: &str = "*/*";

/// How well a body fits a kind, from worst to best. The best fit wins, so a new kind need not be
/// listed before the general ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// The kind can read it for want of a better one, as any JSON can be read as records.
    Loose,
    /// It comes from a source of this kind, but in another form. It has to be fetched again.
    Indirect,
    Exact,
}

impl Fit {
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::No }
    }
}
