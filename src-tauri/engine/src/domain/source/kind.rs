//! The name of a kind of source. Which kinds there are is for `source` to say.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The name of a kind of source, such as `feed`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SourceKind(#[ts(type = "string")] Cow<'static, str>);

impl SourceKind {
    // A kind is named here only if another feature is built on it, as OPML is on feeds.
    pub const FOLDER: Self = Self::named("folder");
    pub const FEED: Self = Self::named("feed");
    pub const FILE: Self = Self::named("file");
    pub const PAGE: Self = Self::named("page");
    pub const SEARCH: Self = Self::named("search");
    pub const MAIL: Self = Self::named(Self::MAIL_NAME);
    pub(crate) const MAIL_NAME: &str = "mail";

    pub const fn named(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for SourceKind {
    fn from(name: String) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for SourceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Settings that narrow what is read. A kind of source takes all of a group or none of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FilterGroup {
    /// `include` and `exclude`.
    Globs,
    /// `keep`, `drop`, `split` and `render`.
    Selectors,
    /// `ignore`.
    Patterns,
    /// `records`, `id_field` and `ignore_fields`.
    Records,
    /// `from`, and a `password` in the place of headers.
    Senders,
}
