//! A source behind a URL, and what it answered.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use crate::base::http::secrets::{LEFT_OUT, secret_parameters};
use crate::base::{Secret, short_hash};
use crate::domain::SourceKind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Web {
    /// `None` until the first clear answer shows it. After that it stays.
    pub kind: Option<SourceKind>,
    /// As typed, without any password or token.
    pub url: String,
    #[serde(flatten)]
    pub filters: Filters,
    /// The names of the headers that are sent. Their values are in the secret.
    pub headers: Vec<String>,
    pub secret: Option<Secret>,
}

impl Web {
    /// The headers that an export has in the place of this source's, and of its password.
    pub(crate) fn headers_left_out(&self) -> Vec<String> {
        let has_login = self.secret.is_some()
            && self.kind != Some(SourceKind::MAIL)
            && self.headers.is_empty()
            && secret_parameters(&self.url).next().is_none();
        let names =
            self.headers.iter().map(String::as_str).chain(has_login.then_some("Authorization"));
        names.map(|name| format!("{name}: {LEFT_OUT}")).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Filters {
    /// A CSS selector for the parts of a page to read, in place of its main content.
    pub keep: Option<String>,
    /// A CSS selector for the parts of a page to leave out.
    pub drop: Option<String>,
    /// A CSS selector for the parts of a page that are each an item.
    pub split: Option<String>,
    /// Regular expressions for text to leave out of a page or a feed's entries.
    pub ignore: Vec<String>,
    /// Have Chromium run the page's JavaScript first.
    pub render: bool,
    /// A JSONPath to the records.
    pub records: Option<String>,
    /// The field that tells records apart.
    pub id_field: Option<String>,
    /// Fields to leave out, by name or by a path with dots.
    pub ignore_fields: Vec<String>,
    /// The senders whose mail is read, each an address or a domain. With none, all mail is.
    pub from: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Body {
    /// Where it came from, after redirects and without secrets. Its links are relative to this.
    pub url: Url,
    pub content_type: Option<String>,
    pub bytes: Vec<u8>,
}

impl Body {
    /// As the server labelled it, such as `text/html`, or else empty.
    pub fn media_type(&self) -> String {
        let media = self.content_type.as_deref().and_then(|it| it.parse::<mime::Mime>().ok());
        media.map_or_else(String::new, |it| it.essence_str().into())
    }

    pub fn hash(&self) -> i64 {
        let bytes = blake3::hash(&self.bytes).to_hex();
        short_hash([self.content_type.as_deref().unwrap_or_default(), &bytes])
    }
}
