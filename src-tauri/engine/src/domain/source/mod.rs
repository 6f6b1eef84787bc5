//! A source of a watch: what it is, and how it has fared.

mod folder;
mod kind;
mod mail;
mod memo;
mod site;
mod web;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Skipped;
use crate::base::{Secret, SourceId, Time, lies_ahead};

pub use folder::{Folder, NotRead, PUBLISHED_ENDING, Unsettled};
pub use kind::{FilterGroup, SourceKind};
pub use mail::MailCursor;
pub use memo::{HELD_AFTER, Memo, Shape, UnreadArticle, Validators};
pub use site::{PackedBody, SitePage};
pub use web::{Body, Filters, Web};

/// A source as the user gives it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct NewSource {
    /// A path, a URL, or `search:` and a query.
    pub location: String,
    /// What a list of feeds calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub title: Option<String>,
    /// Recognised unless given.
    pub kind: Option<SourceKind>,
    /// Globs. If there are any, a note must match one.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    #[serde(flatten)]
    pub filters: Filters,
    /// Each as `Name: value`. In an edit, `None` keeps the source's own.
    pub headers: Option<Vec<String>>,
    /// For mail. In an edit, `None` keeps the source's own.
    pub password: Option<String>,
}

impl NewSource {
    pub fn at(location: impl Into<String>) -> Self {
        Self { location: location.into(), ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SourceSpec {
    Folder(Folder),
    #[serde(untagged)]
    Web(Box<Web>),
}

impl SourceSpec {
    /// `None` for a URL that has yet to be seen.
    pub fn kind(&self) -> Option<SourceKind> {
        match self {
            Self::Folder(_) => Some(SourceKind::FOLDER),
            Self::Web(web) => web.kind.clone(),
        }
    }

    /// Whether its text is the user's own, and leaves the machine only where they have said so.
    pub fn is_private(&self) -> bool {
        self.kind().is_some_and(|it| [SourceKind::FOLDER, SourceKind::MAIL].contains(&it))
    }

    pub fn secret(&self) -> Option<&Secret> {
        self.web()?.secret.as_ref()
    }

    pub(crate) fn folder(&self) -> Option<&Folder> {
        if let Self::Folder(folder) = self { Some(folder) } else { None }
    }

    pub(crate) fn web(&self) -> Option<&Web> {
        if let Self::Web(web) = self { Some(web) } else { None }
    }

    /// Whether both read the same things in the same way.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Web(a), Self::Web(b)) => {
                a.url == b.url && a.filters == b.filters && a.secret == b.secret
            }
            (Self::Folder(a), Self::Folder(b)) => {
                (&a.include, &a.exclude) == (&b.include, &b.exclude) && a.is_at(&b.path)
            }
            _ => false,
        }
    }
}

/// A source of a watch, and its health.
#[derive(Clone, Debug, Serialize, TS)]
pub struct WatchedSource {
    pub id: SourceId,
    /// The location as the user typed it, without any password or token.
    #[serde(rename = "source")]
    pub name: String,
    /// What a feed is called.
    pub title: Option<String>,
    #[serde(flatten)]
    pub spec: SourceSpec,
    /// When it was last seen clearly.
    pub last_seen: Option<Time>,
    /// Set while it is unseen.
    pub outage: Option<Outage>,
    /// What the last clear scan had to leave out.
    pub skipped: Vec<Skipped>,
    #[serde(skip)]
    pub(crate) memo: Memo,
    /// Its filters were edited after it was last seen.
    #[serde(skip)]
    pub(crate) edited: bool,
}

impl WatchedSource {
    /// As [`Self::settings`], for a user who has named the source as `typed`. An address may have a
    /// new secret in it, whereas a path may have been relative to somewhere else.
    pub fn settings_at(&self, typed: &str) -> NewSource {
        match self.spec {
            SourceSpec::Folder(_) => self.settings(),
            SourceSpec::Web(_) => NewSource { location: typed.into(), ..self.settings() },
        }
    }

    /// What an edit of the source starts from.
    pub fn settings(&self) -> NewSource {
        let (kind, title) = (self.spec.kind(), self.title.clone());
        let base = NewSource { kind, title, ..NewSource::at(&self.name) };
        match self.spec.clone() {
            // The name may be relative to where it was typed.
            SourceSpec::Folder(Folder { path, include, exclude }) => {
                NewSource { location: path.display().to_string(), include, exclude, ..base }
            }
            SourceSpec::Web(web) => NewSource { filters: web.filters, ..base },
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Outage {
    pub error: String,
    /// The user can end the outage by accepting the source as it is now.
    pub acceptable: bool,
    /// It is this machine that is cut off, not the source. The source has had no alert of its own.
    pub offline: bool,
    pub since: Time,
    pub failures: u32,
    /// Scheduled runs leave the source alone until then.
    pub retry_at: Time,
}

impl Outage {
    /// A failing source is tried at least this often, or at each shift if those are further apart.
    /// A server that has asked for longer is spared all the same.
    pub(crate) const LONGEST_REST: chrono::TimeDelta = chrono::TimeDelta::hours(6);

    pub(crate) fn rests_at(&self, now: Time) -> bool {
        lies_ahead(self.retry_at, now, Self::LONGEST_REST)
    }
}
