//! The part of a web source that must not be shown: headers, and a URL with a password or token.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use regex::Regex;
use reqwest::header::{AUTHORIZATION, HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};
use url::Url;

use super::Filters;
use crate::error::{Error, Result};
use crate::http::Get;
use crate::source::SourceError;

/// Stands for a secret in what is shown and exported.
pub const LEFT_OUT: &str = "…";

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
    fn with_headers(self, lines: &[String]) -> Result<Option<Self>> {
        let parse = |line: &String| {
            let pair = line.split_once(':').map(|(name, value)| (name.trim(), value.trim()));
            let pair = pair
                .filter(|(name, value)| header(name, value.trim_start_matches(LEFT_OUT)).is_some());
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

    pub fn header_lines(&self) -> Vec<String> {
        self.headers.iter().map(|(name, value)| format!("{name}: {value}")).collect()
    }

    /// `typed`, an address on the same site, with the secrets that the user could not see to type again.
    pub fn complete(&self, typed: &str) -> String {
        let kept = self.location.as_deref().unwrap_or_default();
        let filled = PARAMETER.replace_all(typed.trim(), |found: &regex::Captures| {
            let own = secret_parameters(kept).find(|(name, _)| *name == &found[2]);
            let value =
                own.filter(|_| is_left_out(&found[3])).map_or(&found[3], |(_, value)| value);
            format!("{}{}={value}", &found[1], &found[2])
        });
        match LOGIN.captures(kept).filter(|_| !LOGIN.is_match(&filled)) {
            Some(login) => filled.replacen("://", &format!("://{}", &login[2]), 1),
            None => filled.into_owned(),
        }
    }

    /// Fails if a secret is still only its stand-in from an export. A server would take the request
    /// for a guest's.
    pub fn check_complete(&self, location: &str) -> Result<(), SourceError> {
        let headers = self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let missing = secret_parameters(location).chain(headers).filter(|(_, it)| is_left_out(it));
        match Vec::from_iter(missing.map(|(name, _)| name)).join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(SourceError::Unreadable(t!(
                "The source needs its secret ({names}), which no export has. Edit the source and enter it: \
                 in the window, or with `tidings source edit` and the whole address or `--header`.",
                names
            ))),
        }
    }

    /// A browser cannot be told to send a header to one host alone.
    pub(super) fn check_suits(&self, filters: &Filters) -> Result<()> {
        let has_login = self.location.as_ref().is_some_and(|it| LOGIN.is_match(it));
        match filters.render && (has_login || !self.headers.is_empty()) {
            true => Err(Error::invalid(t!(
                "A page cannot be rendered with headers or a password: the browser would not send them, \
                 and would see what a guest sees. Turn rendering off, or remove them."
            ))),
            false => Ok(()),
        }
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

pub fn without_secrets(location: &str) -> String {
    let blank = |found: &regex::Captures| match is_secret(&found[2], &found[3]) {
        true => format!("{}{}={LEFT_OUT}", &found[1], &found[2]),
        false => found[0].to_owned(),
    };
    PARAMETER.replace_all(&LOGIN.replace(location, "$1"), blank).into_owned()
}

/// Each one's name and value.
pub fn secret_parameters(location: &str) -> impl Iterator<Item = (&str, &str)> {
    let parameters = PARAMETER.captures_iter(location).map(|found| found.extract());
    parameters.map(|(_, [_, name, value])| (name, value)).filter(|(name, it)| is_secret(name, it))
}

fn is_left_out(value: &str) -> bool {
    percent_decode_str(value).eq(LEFT_OUT.bytes())
}

fn is_secret(name: &str, value: &str) -> bool {
    /// Names that are sure to be a secret's, and names under which a short value is more likely a topic.
    static NAMES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"(?i)(token|secret|passw(or)?d|passphrase|pwd|signature|credentials?|jwt|bearer|authorization|hmac|ticket|sess(ion)?[_-]?id|app[_-]?(id|code)|(api|app|access|auth|secret|private|client|consumer|subscription|license|user|dev|developer|feed|rss|pass|session|security|service)[_.-]?key([_-]?id)?)\]?$",
            r"(?i)key$|^(auth|sig|sign|code|pass|feed|session|sid|ak|sk|client[_-]?id)$",
        ]
        .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
    });
    let is_jwt = value.starts_with("eyJ") && value.matches('.').count() == 2;
    NAMES[0].is_match(name)
        || (NAMES[1].is_match(name) && value.len() >= 16)
        || is_jwt
        || is_left_out(value)
}

static LOGIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([a-zA-Z]+://)([^/?#]*@)").expect("the pattern is valid"));

static PARAMETER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([?&])([^=&#?]+)=([^&#]+)").expect("the pattern is valid"));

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
            (
                "https://a.example/?access_key=a&APPID=b&jwt=c&subscription-key=d&x=eyJh.eyJi.c",
                "https://a.example/?access_key=…&APPID=…&jwt=…&subscription-key=…&x=…",
            ),
            (
                "https://a.example/?sort_key=date&author=li",
                "https://a.example/?sort_key=date&author=li",
            ),
            ("https://a.example/?key=prices&tokens=5", "https://a.example/?key=prices&tokens=5"),
        ] {
            assert_eq!(without_secrets(typed), shown);
        }
    }
}
