//! The part of a web source that must not be shown: headers, and a URL with a password or token.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use reqwest::header::{AUTHORIZATION, HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};
use url::{Position, Url};

use crate::base::http::Get;
use crate::base::http::secrets::{
    LEFT_OUT, has_login, is_left_out, refill, secret_parameters, without_secrets,
};
use crate::base::{Error, Result};
use crate::domain::{Filters, SourceError};

/// It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Credentials {
    /// The location as typed, if the one that is shown lacks something.
    pub location: Option<String>,
    headers: Vec<(String, String)>,
    /// For mail.
    #[serde(default)]
    pub password: Option<String>,
}

/// For a mail server. It has no `Debug` either.
pub struct Login {
    pub user: String,
    pub password: String,
}

impl Credentials {
    /// As [`Self::split`], for a folder of mail. Its user is shown, to tell two accounts apart.
    pub(super) fn split_mail(
        location: &str,
        password: Option<&str>,
    ) -> Result<(String, Option<Self>)> {
        let url = Url::parse(location).ok().filter(|it| it.has_host() && !it.username().is_empty());
        let mut url = url.ok_or_else(|| {
            Error::invalid(t!(
                "Give the user and the server, as in imaps://li@example.com@imap.example.com/INBOX."
            ))
        })?;
        let own = url.password().map(|it| percent_decode_str(it).decode_utf8_lossy().into_owned());
        let password = own.or(password.map(str::to_owned)).filter(|it| !it.is_empty());
        _ = url.set_password(None);
        let (user, place) =
            (percent_decode_str(url.username()), percent_decode_str(&url[Position::BeforeHost..]));
        let plain = format!(
            "{}://{}@{}",
            url.scheme(),
            user.decode_utf8_lossy(),
            place.decode_utf8_lossy()
        );
        let shown = if Url::parse(&plain).as_ref() == Ok(&url) { plain } else { url.into() };
        Ok((shown, password.is_some().then(|| Self { password, ..Self::default() })))
    }

    pub(super) fn login(&self, url: &Url) -> Option<Login> {
        let user = percent_decode_str(url.username()).decode_utf8_lossy().into_owned();
        Some(Login { user, password: self.password.clone()? })
    }

    /// The location to show, and what was taken from it and from `headers`.
    pub(super) fn split(location: String, headers: &[String]) -> Result<(String, Option<Self>)> {
        let shown = without_secrets(&location);
        let credentials =
            Self { location: (shown != location).then_some(location), ..Self::default() };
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
        refill(typed, self.location.as_deref().unwrap_or_default())
    }

    /// Fails if a secret is still only its stand-in from an export. A server would take the request
    /// for a guest's.
    pub fn check_complete(&self, location: &str) -> Result<(), SourceError> {
        if super::location::is_mail(location) && self.password.is_none() {
            return Err(SourceError::unreadable(t!(
                "The source needs its password. Edit the source and enter it. `tidings source edit` takes it with `--password -`."
            )));
        }
        let headers = self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let missing = secret_parameters(location).chain(headers).filter(|(_, it)| is_left_out(it));
        match Vec::from_iter(missing.map(|(name, _)| name)).join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(SourceError::Unreadable(t!(
                "The source needs its secret ({names}), which no export has. Edit the source and enter it. `tidings source edit` takes it in the whole address or with `--header`.",
                names
            ))),
        }
    }

    /// A browser cannot be told to send a header to one host alone.
    pub(super) fn check_suits(&self, filters: &Filters) -> Result<()> {
        let has_login = self.location.as_ref().is_some_and(|it| has_login(it));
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
