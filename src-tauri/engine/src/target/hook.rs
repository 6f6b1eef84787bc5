//! A request to a service, and whether a failure leaves it certain that nothing arrived.

use std::path::Path;
use std::time::Duration;

use reqwest::{Method, RequestBuilder, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::runtime::Handle;
use url::Url;

use super::Attempt;
use crate::base::http::{Failure, Http, Response, is_this_machine};
use crate::base::{Error, Result, Secret};
use crate::domain::{TargetKind, TargetSpec};
use crate::text::clip;

const TIME_LIMIT: Duration = Duration::from_secs(30);

/// It has no `Debug`, so that it cannot reach a log.
#[derive(Serialize, Deserialize)]
pub struct Access {
    pub url: Url,
    pub token: Option<String>,
}

impl Access {
    pub fn of(target: &TargetSpec, data_dir: &Path) -> Result<Self> {
        let lost =
            || Error::conflict(t!("The target's address is no longer kept. Add the action again."));
        let kept = target.secret.as_ref().ok_or_else(lost)?.reveal(data_dir)?;
        let mut access: Self = serde_json::from_str(&kept).map_err(|_| lost())?;
        // Any host may have an API like GitHub's, and the variable's token is not for them.
        let is_its_host =
            access.url.host_str() == Some("api.github.com") || is_this_machine(&access.url);
        if target.kind == TargetKind::Github && is_its_host && access.token.is_none() {
            access.token = Secret::or_variable(None, "TIDINGS_GITHUB_TOKEN", data_dir)?;
        }
        Ok(access)
    }
}

pub struct Hook<'a> {
    pub http: &'a Http,
    pub access: Access,
}

impl Hook<'_> {
    /// The answer, if its status is a success. No redirect is followed: leave was given for one place.
    pub fn request(
        &self,
        method: Method,
        url: Url,
        finish: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response, Attempt> {
        let exchange = async {
            let key = self.access.token.as_deref();
            self.http.check_wait(&url, key)?;
            let response = Response::read(
                finish(self.http.client(&url)?.request(method, url.clone())).send().await?,
            )
            .await?;
            self.http.heed(&url, key, response.status, &response.headers).map(|()| response)
        };
        let timed =
            Handle::current().block_on(async { tokio::time::timeout(TIME_LIMIT, exchange).await });
        match timed.unwrap_or(Err(Failure::TimedOut)) {
            Ok(response) if response.status.is_success() => Ok(response),
            Ok(response) if may_have_acted(response.status) => {
                Err(Attempt::Unknown(self.complaint(&response)))
            }
            Ok(response) => Err(Attempt::Failed(self.complaint(&response))),
            Err(failure @ (Failure::Unreachable { .. } | Failure::Limited { .. })) => {
                Err(Attempt::Failed(failure.to_string()))
            }
            Err(failure) => Err(Attempt::Unknown(failure.to_string())),
        }
    }

    pub fn with_token(&self, request: RequestBuilder) -> RequestBuilder {
        self.access.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    /// What the service said, without any part of the credentials that it may have echoed.
    pub fn complaint(&self, response: &Response) -> String {
        let (json, text) = (json(response), String::from_utf8_lossy(&response.bytes));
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

/// A server may fail after it has done the work. Only a few of its errors say that it took nothing
/// on, or that Cloudflare did not reach it.
fn may_have_acted(status: StatusCode) -> bool {
    status.is_server_error()
        && !matches!(status.as_u16(), 501 | 503 | 505 | 511 | 521..=523 | 525 | 526 | 530)
}

/// A success that the service would not have worded so, such as a proxy's login page.
pub fn foreign_answer() -> Attempt {
    Attempt::Unknown(t!("The answer is not the service's own. Check the address.").into())
}

pub fn json(response: &Response) -> Value {
    serde_json::from_slice(&response.bytes).unwrap_or_default()
}
