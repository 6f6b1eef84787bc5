//! The part of a web source that must not be shown: headers, and a URL with a password or token.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use regex::Regex;
use reqwest::header::{AUTHORIZATION, HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::error::{Error, Result};
use crate::http::Get;

/// It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Credentials {
    /// The location as typed, if the one that is shown lacks something.
    pub location: Option<String>,
    headers: Vec<(String, String)>,
}

impl Credentials {
    /// The location to show, and what was taken from it and from `headers`.
    pub(super) fn split(location: String, headers: &[String]) -> Result<(String, Option<Self>)> {
        let shown = without_secrets(&location);
        let credentials =
            Self { location: (shown != location).then_some(location), headers: vec![] };
        Ok((shown, credentials.with_headers(headers)?))
    }

    /// `None` if nothing is left to keep.
    pub fn with_headers(self, lines: &[String]) -> Result<Option<Self>> {
        let parse = |line: &String| {
            let pair = line.split_once(':').map(|(name, value)| (name.trim(), value.trim()));
            let pair = pair.filter(|(name, value)| header(name, value).is_some());
            pair.map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or_else(|| {
                Error::invalid(t!(
                    "A header cannot be used. Give each as “Name: value”, on one line."
                ))
            })
        };
        let lines = lines.iter().filter(|line| !line.trim().is_empty());
        let headers: Vec<_> = lines.map(parse).collect::<Result<_>>()?;
        Ok((self.location.is_some() || !headers.is_empty()).then_some(Self { headers, ..self }))
    }

    pub fn header_names(&self) -> Vec<String> {
        self.headers.iter().map(|(name, _)| name.clone()).collect()
    }

    /// A request for `url`, with any password in it turned into a header that no redirect carries off.
    pub(super) fn get(&self, mut url: Url) -> Get {
        let login = format!("{}:{}", url.username(), url.password().unwrap_or_default());
        _ = (url.set_username(""), url.set_password(None));
        let basic = BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&login)));
        let basic =
            header(AUTHORIZATION.as_str(), &format!("Basic {basic}")).filter(|_| login != ":");
        let mut get = Get::new(url);
        let own = self.headers.iter().filter_map(|(name, value)| header(name, value));
        for (name, value) in basic.into_iter().chain(own) {
            get.credentials.insert(name, value);
        }
        get
    }
}

pub fn header(name: &str, value: &str) -> Option<(HeaderName, HeaderValue)> {
    let mut value: HeaderValue = value.parse().ok()?;
    value.set_sensitive(true);
    Some((name.parse().ok()?, value))
}

pub(super) fn without_secrets(location: &str) -> String {
    SECRETS[1].replace_all(&SECRETS[0].replace(location, "$1"), "$1$3…").into_owned()
}

/// `bytes` without the secrets of `get`, which some servers echo in an error or in links.
pub(super) fn scrub(get: &Get, bytes: Vec<u8>) -> Vec<u8> {
    let is_public = |name: &str| {
        ["accept", "user-agent", "content", "referer", "origin"]
            .iter()
            .any(|it| name.starts_with(it))
    };
    let headers = get.credentials.iter().filter(|(name, _)| !is_public(name.as_str()));
    let parameters = SECRETS[1].find_iter(get.url.as_str()).map(|pair| pair.as_str());
    let values = headers.filter_map(|(_, value)| value.to_str().ok()).chain(parameters);
    let words = values.flat_map(|value| value.split([' ', ';'])).map(|word| {
        word.split_once('=')
            .map_or(word, |(name, value)| if value.len() < 2 { name } else { value })
    });
    let secrets = Vec::from_iter(words.filter(|word| word.len() >= 8).map(regex::escape));
    match regex::bytes::Regex::new(&secrets.join("|")) {
        Ok(pattern) if !secrets.is_empty() => pattern.replace_all(&bytes, b"***").into_owned(),
        _ => bytes,
    }
}

/// A login, and a parameter. A short value of one called `key` or `code` is more likely a topic.
static SECRETS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let login = r"^([a-zA-Z]+://)[^/?#]*@";
    let parameter = r"(?i)([?&][a-z_-]*(token|secret|password|passwd|api[_-]?key|signature)=)[^&#]+|([?&](key|auth|sig|code|pass|feed)=)[^&#]{16,}";
    [login, parameter].map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passwords_and_tokens_are_taken_out_of_what_is_shown() {
        for (typed, shown) in [
            ("https://li:p@ss@a.example/x@y", "https://a.example/x@y"),
            (
                "https://a.example/?q=1&Private_Token=abc#x",
                "https://a.example/?q=1&Private_Token=…#x",
            ),
            ("https://a.example/?key=0123456789abcdef", "https://a.example/?key=…"),
            ("https://a.example/?key=prices&tokens=5", "https://a.example/?key=prices&tokens=5"),
        ] {
            assert_eq!(without_secrets(typed), shown);
        }
    }
}
