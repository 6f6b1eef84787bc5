//! The request for a web source, with its secrets.

use crate::base::{Error, Result, Secret};
use crate::context::Context;
use crate::domain::{Settings, SourceError, Web};
use crate::source::web::{Credentials, Request};

/// The request for a web source, or why there can be none. `given` stands in for its secret.
pub fn request(
    cx: &Context,
    web: &Web,
    given: Option<Credentials>,
) -> Result<Result<Request, SourceError>> {
    Ok(request_under(&cx.store().read(|db| db.settings())?, cx, web, given))
}

/// The same, with settings that have been read.
pub(super) fn request_under(
    settings: &Settings,
    cx: &Context,
    web: &Web,
    given: Option<Credentials>,
) -> Result<Request, SourceError> {
    let credentials =
        web.secret.as_ref().map_or(Ok(given.unwrap_or_default()), |it| credentials(cx, it));
    let request = |credentials| Request::new(web, &credentials, settings, cx.data_dir());
    credentials.map_err(SourceError::unreadable).and_then(request)
}

pub fn credentials(cx: &Context, secret: &Secret) -> Result<Credentials> {
    serde_json::from_str(&secret.reveal(cx.data_dir())?).map_err(|_| {
        Error::invalid(t!("The source's password or headers are damaged. Enter them again."))
    })
}
