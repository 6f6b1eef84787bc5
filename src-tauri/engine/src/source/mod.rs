//! Things that list items. A source never touches the store and draws no conclusions.

mod folder;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use folder::Folder;

use crate::clock::Time;
use crate::error::{Error, Result};
use crate::id::SourceId;

/// A source as the user gives it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
#[non_exhaustive]
pub struct NewSource {
    /// A path or a URL.
    pub location: String,
    /// Recognised from the location unless given.
    pub kind: Option<SourceKind>,
    /// Globs. If there are any, a note must match one.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum SourceKind {
    Folder,
}

impl NewSource {
    pub fn at(location: impl Into<String>) -> Self {
        Self { location: location.into(), ..Self::default() }
    }

    pub(crate) fn recognise(&self) -> Result<SourceSpec> {
        let path = local_path(&self.location)?;
        if self.kind.is_none() && !path.is_dir() {
            let problem = if path.exists() {
                "is a file; give the folder that holds it"
            } else {
                "does not exist; check the path"
            };
            return Err(Error::not_found(format!("{} {problem}.", path.display())));
        }
        Folder::new(path, self.include.clone(), self.exclude.clone()).map(SourceSpec::Folder)
    }
}

/// The absolute path that `location` names. A leading `~` is the home folder.
pub fn local_path(location: &str) -> Result<PathBuf> {
    if location.trim().is_empty() || location.contains("://") {
        return Err(Error::invalid(format!(
            "“{location}” is not a folder. Give the path of a folder on this machine."
        )));
    }
    let at_home = Path::new(location).strip_prefix("~").ok().zip(std::env::home_dir());
    let path = at_home.map_or(PathBuf::from(location), |(rest, home)| home.join(rest));
    let path = std::path::absolute(&path).map_err(|cause| Error::io("find", &path, cause))?;
    Ok(path.components().collect())
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SourceSpec {
    Folder(Folder),
}

impl SourceSpec {
    /// Lists the items. `stamp_of` gives the stamp with which an item was last listed.
    pub(crate) fn fetch(
        &self,
        stamp_of: &dyn Fn(&str) -> Option<i64>,
    ) -> Result<Listing, SourceError> {
        match self {
            Self::Folder(folder) => folder.list(stamp_of),
        }
    }

    /// The folder whose file events are a cue to scan.
    pub(crate) fn folder(&self) -> Option<&Folder> {
        match self {
            Self::Folder(folder) => Some(folder),
        }
    }
}

/// A source of a watch, and its health.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Source {
    pub id: SourceId,
    /// The location as the user typed it.
    #[serde(rename = "source")]
    pub name: String,
    #[serde(flatten)]
    pub spec: SourceSpec,
    /// When it was last seen clearly.
    pub last_seen: Option<Time>,
    /// Set while it is unseen.
    pub outage: Option<Outage>,
    /// What the last clear scan had to leave out.
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Outage {
    pub error: String,
    /// The user can end the outage by accepting the source as it is now.
    pub emptied: bool,
    pub since: Time,
    pub failures: u32,
    /// Scheduled runs leave the source alone until then.
    pub retry_at: Time,
}

/// Why a source could not be read, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SourceError {
    #[error("{0}")]
    Unreadable(String),
    #[error(
        "It is suddenly empty, as a drive is when it is not mounted. Reconnect it or, if all was \
         really deleted, accept it as empty in the window or with `tidings watch accept`."
    )]
    Emptied,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub items: Vec<Item>,
    pub skipped: Vec<Skipped>,
    /// Whether an item that is neither listed nor skipped is gone.
    pub complete: bool,
}

#[derive(Debug)]
pub struct Item {
    /// Stable within the source.
    pub key: String,
    /// Any value that is sure to change with the content. It spares the next scan a read.
    pub stamp: Option<i64>,
    /// `None` if the stamp is the one that the snapshot has.
    pub text: Option<String>,
}

/// An item, or a subfolder of items, that is there but could not be read. It keeps its snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Skipped {
    pub item: String,
    pub reason: String,
    /// Likely to pass by itself, and so worth no alert.
    #[serde(skip)]
    pub(crate) fleeting: bool,
}

impl Skipped {
    pub(crate) fn covers(&self, key: &str) -> bool {
        key.strip_prefix(&self.item).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}
