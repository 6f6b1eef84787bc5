//! What all sources behind a URL share: addresses, secrets, requests, and bodies as text.

pub mod article;
mod body;
mod browser;
pub(super) mod charset;
pub mod crawl;
mod credentials;
mod download;
mod echo;
mod fetch;
pub(super) mod filters;
pub(super) mod framed;
pub(super) mod html;
mod location;
pub(super) mod refresh;
pub mod search;
pub(super) mod xml;

use super::{Reading, Source};
use crate::domain::{Body, SourceError, Web};

pub use body::BodyText;
pub use credentials::{Credentials, Login};
pub use download::{Download, if_modified, refusal, success};
pub use echo::is_random;
pub use fetch::{Fetched, Request, look_once, read_once};
pub use framed::is_incomplete;
pub use html::PageRegion;
pub use location::{is_address, recognise, shares_a_site};

/// Reads a body, fresh or stored, as a `kind`. A panic costs only this source.
pub fn read(kind: &dyn Source, web: &Web, body: &Body) -> Result<Reading, SourceError> {
    SourceError::contain(|| kind.read(body, web))
}

/// The parts of a page that the user can choose from. Plain text has none.
pub fn regions(web: &Web, body: &Body) -> Result<Vec<PageRegion>, SourceError> {
    SourceError::contain(|| match BodyText::of(body)? {
        page if html::is_page(&page) => html::regions(&page.text, &web.filters),
        _ => Ok(Vec::new()),
    })
}
