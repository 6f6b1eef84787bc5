//! A source behind a URL, and what it answered.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use crate::base::Secret;
use crate::domain::SourceKind;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Web {
    /// `None` until the first clear answer shows it. After that it stays.
    pub kind: Option<WebKind>,
    /// As typed, without any password or token.
    pub url: String,
    #[serde(flatten)]
    pub filters: Filters,
    /// The names of the headers that are sent. Their values are in the secret.
    pub headers: Vec<String>,
    pub secret: Option<Secret>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WebKind {
    Feed,
    Page,
    Json,
    Releases,
    Search,
}

impl From<WebKind> for SourceKind {
    fn from(kind: WebKind) -> Self {
        match kind {
            WebKind::Feed => Self::Feed,
            WebKind::Page => Self::Page,
            WebKind::Json => Self::Json,
            WebKind::Releases => Self::Releases,
            WebKind::Search => Self::Search,
        }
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
}

#[derive(Clone, Debug)]
pub struct Body {
    /// Where it came from, after redirects and without secrets. Its links are relative to this.
    pub url: Url,
    pub content_type: Option<String>,
    pub bytes: Vec<u8>,
}
