//! An issue in a repository. GitHub has no idempotency key, so each issue has one hidden in its body.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use url::Url;

use super::hook::{self, Hook};
use super::{Attempt, Trace};
use crate::base::http::link;
use crate::base::{Error, ErrorCode, Result};
use crate::domain::{Payload, Receipt};

/// How many pages of the newest issues are searched for an earlier attempt.
const PAGES: usize = 3;
const PAGE_SIZE: usize = 100;

/// The repository as it is shown, and the API's URL for its issues, which may be given on any host.
pub fn endpoint(url: &Url) -> Option<(String, Url)> {
    let steps = Vec::from_iter(url.path_segments()?.filter(|step| !step.is_empty()));
    let (host, owner, repository) = match (url.host_str()?.trim_start_matches("www."), &steps[..]) {
        (_, [.., "repos", owner, repository, "issues"]) => {
            (link::host(url).replace("api.github.com", "github.com"), owner, *repository)
        }
        ("github.com", [owner, repository] | [owner, repository, "issues"]) => {
            let issues = format!(
                "https://api.github.com/repos/{owner}/{}/issues",
                repository.trim_end_matches(".git")
            );
            return endpoint(&issues.parse().ok()?);
        }
        _ => return None,
    };
    Some((format!("{host}/{owner}/{repository}"), url.clone()))
}

/// GitHub finds mentions and references after it has undone backslashes. A zero-width space stops it.
pub fn body(payload: &Payload) -> Value {
    let inert = |text: &str| {
        text.replace('@', "@\u{200b}").replace("\\#", "\\#\u{200b}").replace("GH-", "GH\u{200b}-")
    };
    let title = inert(&payload.name).replace('#', "#\u{200b}");
    json!({"title": title, "body": format!("{}\n\n{}", inert(payload.content.trim_end()), marker(payload))})
}

fn marker(payload: &Payload) -> String {
    format!("<!-- tidings:{} -->", payload.key)
}

pub fn create(hook: &Hook, body: &Value) -> Result<Receipt, Attempt> {
    let response =
        hook.request(Method::POST, hook.access.url.clone(), |it| prepared(hook, it).json(body))?;
    receipt(&hook::json(&response)).ok_or_else(hook::foreign_answer)
}

pub fn trace(hook: &Hook, payload: &Payload) -> Trace {
    for page in 1..=PAGES {
        let mut url = hook.access.url.clone();
        url.set_query(Some(&format!(
            "state=all&sort=created&direction=desc&per_page={PAGE_SIZE}&page={page}"
        )));
        let listed =
            hook.request(Method::GET, url, |it| prepared(hook, it)).map(|it| hook::json(&it));
        let Ok(Value::Array(issues)) = listed else { break };
        let is_it =
            |issue: &&Value| issue["body"].as_str().is_some_and(|it| it.contains(&marker(payload)));
        match issues.iter().find(is_it).and_then(receipt) {
            Some(receipt) => return Trace::Found(receipt),
            None if issues.len() < PAGE_SIZE => return Trace::Absent,
            None => {}
        }
    }
    Trace::CannotTell
}

pub fn close(hook: &Hook, number: u64) -> Result<()> {
    let mut url = hook.access.url.clone();
    url.set_path(&format!("{}/{number}", hook.access.url.path().trim_end_matches('/')));
    let closed = json!({"state": "closed", "state_reason": "not_planned"});
    match hook.request(Method::PATCH, url, |it| prepared(hook, it).json(&closed)) {
        Err(Attempt::Failed(cause) | Attempt::Unknown(cause)) => Err(Error::new(
            ErrorCode::Network,
            t!("Issue {number} could not be closed. {cause}", number, cause),
        )),
        _ => Ok(()),
    }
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
