//! Follows a page that only sends the browser on, by a `Refresh` header or its `<meta>` twin.

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use super::{html, if_modified};
use crate::base::decode;
use crate::base::http::{Failure, Get, Http, Response, link};
use crate::domain::SourceError;

const HOP_LIMIT: usize = 5;

/// A page that stays for more seconds than this is there to be read.
const DELAY_LIMIT: f32 = 30.0;

/// The response at which `get` ends, or `None` for "not modified".
pub async fn follow(http: &Http, get: &Get) -> Result<Option<Response>, SourceError> {
    let mut get = get.clone();
    for _ in 0..=HOP_LIMIT {
        let Some(response) = if_modified(http.get(&get).await?, &get)? else { return Ok(None) };
        let by_header = response.header("refresh").and_then(|it| target(it, &response.url));
        let Some(next) = by_header.or_else(|| in_page(&response.bytes, &response.url)) else {
            return Ok(Some(response));
        };
        get = get.onward(&response.url, next).await;
    }
    Err(Failure::RedirectLoop.into())
}

/// Where the page at `url` sends the browser. Few pages do, so the others are not parsed.
pub fn in_page(bytes: &[u8], url: &Url) -> Option<Url> {
    static TAG: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(r#"(?i-u)http-equiv\s*=\s*["']?refresh"#)
            .expect("the pattern is valid")
    });
    let text = TAG.is_match(bytes).then(|| decode(bytes, None).text)?;
    let dom = html::parse(Some(&text).filter(|it| html::is_html(it))?).ok()?;
    target(&dom.select_single("meta[http-equiv=refresh i]").attr("content")?, url)
}

/// A page that reloads itself, ends a session later on or starts a download is the content.
fn target(instruction: &str, url: &Url) -> Option<Url> {
    static INSTRUCTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)^\s*([0-9.]+)\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)"#)
            .expect("the pattern is valid")
    });
    let parts = INSTRUCTION.captures(instruction)?;
    let (delay, next) = (parts[1].parse::<f32>().ok()?, link::resolve(url, &parts[2])?);
    let is_same_page = next.origin() == url.origin() && next.path() == url.path();
    let reloads = is_same_page && (delay > 0.0 || next.query() == url.query());
    (delay <= DELAY_LIMIT && !reloads && !html::is_file(next.path())).then_some(next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_prompt_step_to_another_page_is_followed() {
        let url = "https://a.example/docs/old".parse().unwrap();
        for (instruction, expected) in [
            ("0; url=/new", Some("https://a.example/new")),
            ("1;URL='new.htm'", Some("https://a.example/docs/new.htm")),
            ("0, https://b.example/", Some("https://b.example/")),
            ("0; url=?lang=en", Some("https://a.example/docs/old?lang=en")),
            ("300", None),
            ("10; url=old?t=1", None),
            ("900; url=/logout", None),
            ("2; url=/lark-1.2.zip", None),
            ("0; url=file:///notes", None),
        ] {
            assert_eq!(
                target(instruction, &url).as_ref().map(Url::as_str),
                expected,
                "{instruction}"
            );
        }
    }
}
