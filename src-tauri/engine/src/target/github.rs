//! An issue in a repository. GitHub has no idempotency key, so each issue has one hidden in its body.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use url::Url;

use super::hook::{self, Hook};
use super::{AboutTarget, Form, Place, SendError, Target, Trace};
use crate::base::http::{is_this_machine, link};
use crate::base::{Error, ErrorCode, Result};
use crate::domain::{Payload, Receipt};

/// How many pages of the newest issues are searched for an earlier attempt.
const PAGES: usize = 3;
const PAGE_SIZE: usize = 100;

pub struct Github;

impl Target for Github {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "github",
            label: t!("GitHub issue"),
            form: Form::Issue,
            can_be_undone: true,
            token: Some("an access token"),
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        endpoint(url).is_some()
    }

    fn locate(&self, url: Url) -> Result<(String, Url)> {
        endpoint(&url).ok_or_else(|| {
            Error::invalid(t!("Give a repository, as in https://github.com/OWNER/REPO."))
        })
    }

    /// Any host may have an API like GitHub's, and the variable's token is not for them.
    fn token_variable(&self, url: &Url) -> Option<&'static str> {
        (url.host_str() == Some("api.github.com") || is_this_machine(url))
            .then_some("TIDINGS_GITHUB_TOKEN")
    }

    /// GitHub finds mentions and references after it has undone backslashes. A zero-width space
    /// stops it.
    fn body(&self, payload: &Payload) -> Value {
        let inert = |text: &str| {
            text.replace('@', "@\u{200b}")
                .replace("\\#", "\\#\u{200b}")
                .replace("GH-", "GH\u{200b}-")
        };
        let title = inert(&payload.name).replace('#', "#\u{200b}");
        let body = format!("{}\n\n{}", inert(payload.content.trim_end()), marker(payload));
        json!({"title": title, "body": body})
    }

    fn fits(&self, payload: &Payload) -> bool {
        let issue = self.body(payload);
        hook::length(&issue["body"]) <= 65_000 && hook::length(&issue["title"]) <= 256
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let (hook, issue) = (to.hook()?, self.body(payload));
        let response =
            hook.request(Method::POST, hook.url(), |it| prepared(hook, it).json(&issue))?;
        receipt(&hook::json(&response)).ok_or_else(hook::foreign_answer)
    }

    fn trace(&self, at: &Place, payload: &Payload) -> Result<Trace, SendError> {
        let (hook, marker) = (at.hook()?, marker(payload));
        let is_it = |issue: &&Value| issue["body"].as_str().is_some_and(|it| it.contains(&marker));
        for page in 1..=PAGES {
            let issues = newest_issues(hook, page)?;
            match issues.iter().find(is_it).and_then(receipt) {
                Some(receipt) => return Ok(Trace::Found(receipt)),
                None if issues.len() < PAGE_SIZE => return Ok(Trace::Absent),
                None => {}
            }
        }
        Ok(Trace::CannotTell)
    }

    fn take_back(&self, from: &Place, _payload: &Payload, receipt: &Receipt) -> Result<()> {
        let hook = from.hook()?;
        let number = receipt.number.ok_or_else(super::cannot_be_taken_back)?;
        let mut url = hook.url().clone();
        url.set_path(&format!("{}/{number}", hook.url().path().trim_end_matches('/')));
        let closed = json!({"state": "closed", "state_reason": "not_planned"});
        let answer = hook.request(Method::PATCH, &url, |it| prepared(hook, it).json(&closed));
        answer.map(drop).map_err(|cause| {
            let message = t!("Issue {number} could not be closed. {cause}", number, cause);
            Error::new(ErrorCode::Network, message)
        })
    }
}

/// The repository as it is shown, and the API's URL for its issues, which may be given on any host.
fn endpoint(url: &Url) -> Option<(String, Url)> {
    match (url.host_str()?.trim_start_matches("www."), &hook::steps(url)[..]) {
        (_, [.., "repos", owner, repository, "issues"]) => {
            let host = link::host(url).replace("api.github.com", "github.com");
            Some((format!("{host}/{owner}/{repository}"), url.clone()))
        }
        ("github.com", [owner, repository] | [owner, repository, "issues"]) => {
            let repository = repository.trim_end_matches(".git");
            let issues = format!("https://api.github.com/repos/{owner}/{repository}/issues");
            endpoint(&issues.parse().ok()?)
        }
        _ => None,
    }
}

fn marker(payload: &Payload) -> String {
    format!("<!-- tidings:{} -->", payload.key)
}

fn newest_issues(hook: &Hook, page: usize) -> Result<Vec<Value>, SendError> {
    let mut url = hook.url().clone();
    url.set_query(Some(&format!(
        "state=all&sort=created&direction=desc&per_page={PAGE_SIZE}&page={page}"
    )));
    let response = hook.request(Method::GET, &url, |it| prepared(hook, it))?;
    serde_json::from_slice(&response.bytes).map_err(|_| hook::foreign_answer())
}

fn prepared(hook: &Hook, request: RequestBuilder) -> RequestBuilder {
    hook.with_token(request)
        .header("accept", "application/vnd.github+json")
        .header("x-github-api-version", "2022-11-28")
}

fn receipt(issue: &Value) -> Option<Receipt> {
    let link = issue["html_url"]
        .as_str()
        .and_then(|it| it.parse().ok())
        .filter(link::is_web)
        .map(String::from);
    Some(Receipt { link, number: Some(issue["number"].as_u64()?) })
}
