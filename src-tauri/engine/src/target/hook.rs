//! A request to a service, and whether a failure leaves it certain that nothing arrived.

use std::path::Path;
use std::time::Duration;

use reqwest::{Method, RequestBuilder, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::runtime::Handle;
use url::Url;

use super::SendError;
use crate::base::http::{Failure, Http, Response};
use crate::base::{Error, Result, Secret, short_hash};
use crate::domain::{Receipt, TargetSpec};
use crate::text::clip;

const TIME_LIMIT: Duration = Duration::from_secs(30);

/// What a target's secret holds. It has no `Debug`, so that it cannot reach a log.
#[derive(Serialize, Deserialize)]
pub struct Access {
    pub url: Url,
    pub token: Option<String>,
}

impl Access {
    pub fn of(spec: &TargetSpec, data_dir: &Path) -> Result<Self> {
        let kept = spec.secret.as_ref().ok_or_else(lost_address)?.reveal(data_dir)?;
        let mut access: Self = serde_json::from_str(&kept).map_err(|_| lost_address())?;
        if access.token.is_none()
            && let Some(variable) = super::of(&spec.kind)?.token_variable(&access.url)
        {
            access.token = Secret::or_variable(None, variable, data_dir)?;
        }
        Ok(access)
    }
}

pub struct Hook<'a> {
    pub http: &'a Http,
    pub access: Access,
}

impl Hook<'_> {
    pub fn url(&self) -> &Url {
        &self.access.url
    }

    /// Posts to a webhook. Its answer, unless the status or the body says that it was refused.
    pub fn post(
        &self,
        url: &Url,
        finish: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response, SendError> {
        let response = self.request(Method::POST, url, finish)?;
        match is_refusal(&json(&response)) {
            true => Err(SendError::Failed(self.complaint(&response))),
            false => Ok(response),
        }
    }

    /// The answer, if its status is a success. No redirect is followed, because the user gave
    /// permission for one place.
    pub fn request(
        &self,
        method: Method,
        url: &Url,
        finish: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response, SendError> {
        let exchange = async {
            let key = self.access.token.as_deref();
            self.http.check_wait(url, key)?;
            let response = Response::read(
                finish(self.http.client(url)?.request(method, url.clone())).send().await?,
            )
            .await?;
            self.http.heed(url, key, response.status, &response.headers).map(|()| response)
        };
        let timed =
            Handle::current().block_on(async { tokio::time::timeout(TIME_LIMIT, exchange).await });
        match timed.unwrap_or(Err(Failure::TimedOut)) {
            Ok(response) if response.status.is_success() => Ok(response),
            Ok(response) if may_have_acted(response.status) => {
                Err(SendError::Unknown(self.complaint(&response)))
            }
            Ok(response) => Err(SendError::Failed(self.complaint(&response))),
            Err(failure @ (Failure::Unreachable { .. } | Failure::Limited { .. })) => {
                Err(SendError::Failed(failure.to_string()))
            }
            Err(failure) => Err(SendError::Unknown(failure.to_string())),
        }
    }

    pub fn with_token(&self, request: RequestBuilder) -> RequestBuilder {
        self.access.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    /// What the service said, without any part of the credentials that it may have echoed.
    pub fn complaint(&self, response: &Response) -> String {
        let (json, text) = (json(response), response.text());
        let said = ["message", "msg", "errmsg", "error", "description"]
            .iter()
            .find_map(|field| json[field].as_str());
        let said = said.unwrap_or(if text.trim_start().starts_with('<') { "" } else { &text });
        let parts = self.access.url[url::Position::BeforePath..].split(['/', '?', '&', '=']);
        let secrets = parts.chain(self.access.url.password()).chain(self.access.token.as_deref());
        let mut secrets = Vec::from_iter(secrets.filter(|part| part.len() >= 6));
        // One may be a part of another.
        secrets.sort_by_key(|part| std::cmp::Reverse(part.len()));
        let said = secrets.into_iter().fold(said.to_owned(), |said, part| said.replace(part, "…"));
        clip(&t!("The service answered {}. {said}", response.status, said), 300)
    }
}

/// WeCom, DingTalk and others answer with status 200 either way.
fn is_refusal(answer: &Value) -> bool {
    let code = &answer["errcode"];
    code.as_i64().or_else(|| code.as_str()?.parse().ok()).is_some_and(|code| code != 0)
        || answer["ok"] == false
        || answer["success"] == false
}

/// A server may fail after it has done the work. Only a few of its errors say that it took nothing
/// on, or that Cloudflare did not reach it.
fn may_have_acted(status: StatusCode) -> bool {
    status.is_server_error()
        && !matches!(status.as_u16(), 501 | 503 | 505 | 511 | 521..=523 | 525 | 526 | 530)
}

/// A receipt, if the answer is the one that the service gives for a message that it has taken.
pub fn confirmed(is_its_answer: bool) -> Result<Receipt, SendError> {
    is_its_answer.then(Receipt::default).ok_or_else(foreign_answer)
}

/// A success that the service would not have worded so, such as a proxy's login page.
pub fn foreign_answer() -> SendError {
    SendError::Unknown(t!("The answer is not the service's own. Check the address.").into())
}

pub fn json(response: &Response) -> Value {
    serde_json::from_slice(&response.bytes).unwrap_or_default()
}

pub fn lost_address() -> Error {
    Error::conflict(t!("The target's address is no longer kept. Add the action again."))
}

/// A webhook's URL is a credential, so it is shown as its host, with a hash in place of the rest.
pub fn masked(url: &Url) -> String {
    format!("{}/…{:08x}", url.origin().ascii_serialization(), short_hash([url.as_str()]) as u32)
}

/// The parts of the URL's path.
pub fn steps(url: &Url) -> Vec<&str> {
    url.path().split('/').filter(|step| !step.is_empty()).collect()
}

/// The length of a string as services count it, in UTF-16.
pub fn length(text: &Value) -> usize {
    text.as_str().unwrap_or_default().encode_utf16().count()
}
