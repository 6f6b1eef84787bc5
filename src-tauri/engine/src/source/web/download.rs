//! From a response to a body, or to the reason why the response is not the content.

use reqwest::StatusCode;
use reqwest::header::CONTENT_TYPE;

use super::{BodyText, html};
use crate::base::http::secrets::without_secrets;
use crate::base::http::{Get, Response, link};
use crate::domain::{Body, SourceError, Validators};

/// A body that has come whole.
pub struct Download {
    pub body: Body,
    pub validators: Validators,
    /// Some of what the server sent was not in its encoding.
    pub has_stray_bytes: bool,
}

impl From<Response> for Download {
    fn from(response: Response) -> Self {
        let validators = Validators::of(&response);
        let body = body_of(response);
        Self { body, validators, has_stray_bytes: false }
    }
}

/// What is kept of a response.
pub(super) fn body_of(response: Response) -> Body {
    let shown = without_secrets(&link::clean(response.url.clone()));
    let content_type = response.header(CONTENT_TYPE).map(str::to_owned);
    Body { url: shown.parse().unwrap_or(response.url), content_type, bytes: response.bytes }
}

/// The response to `get` if it is the thing asked for, or `None` for "not modified".
pub fn if_modified(response: Response, get: &Get) -> Result<Option<Response>, SourceError> {
    let was_conditional = get.conditions_for(&response.url).is_some();
    match response.status == StatusCode::NOT_MODIFIED && was_conditional {
        true => Ok(None),
        false => success(response).map(Some),
    }
}

/// The response, if its status says that it is the thing asked for.
pub fn success(response: Response) -> Result<Response, SourceError> {
    let status = response.status;
    if matches!(status.as_u16(), 200 | 203) {
        return Ok(response);
    }
    let wall = BodyText::of(&body_of(response)).ok().and_then(|body| html::wall_in(&body.text));
    let advice = match status.as_u16() {
        401 | 403 | 503 | 511 if let Some(wall) = wall => wall.explain(),
        401 | 403 => t!("It may need a password or a token, which a header can carry."),
        404 | 410 => t!("Check the address."),
        500.. => t!("That usually passes."),
        _ => t!("That is not the content."),
    };
    Err(refusal(status, advice))
}

pub fn refusal(status: StatusCode, advice: &str) -> SourceError {
    SourceError::Unreadable(t!("The server answered {status}. {advice}", status, advice))
}
