//! What a watch may do with a brief, and how far it may go alone.
//!
//! A draft holds the exact payload and target. It is written with the brief, waits for leave if
//! it needs any, and is carried out by [`outbox`], never inside a transaction.

mod folder;
pub mod outbox;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use folder::PUBLISHED_ENDING;

use crate::brief::Brief;
use crate::clock::Clock;
use crate::error::{Error, Result};
use crate::id::{ActionId, BriefId, DraftId, EntryId, WatchId};
use crate::inbox::{Channel, EntryKind, NewEntry};
use crate::source::local_path;
use crate::store::Db;
use crate::watch::Watch;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Agency {
    /// Only the brief is reported; the target is not touched.
    #[default]
    Notify,
    Propose,
    Act,
}

/// An action as the user gives it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[non_exhaustive]
pub struct NewAction {
    /// A path or a URL.
    pub target: String,
    /// Recognised from the target unless given.
    pub kind: Option<TargetKind>,
    pub agency: Agency,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[derive(strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum TargetKind {
    Folder,
}

impl NewAction {
    pub fn new(target: impl Into<String>, agency: Agency) -> Self {
        Self { target: target.into(), kind: None, agency }
    }

    pub(crate) fn recognise(&self) -> Result<Target> {
        let path = local_path(&self.target)?;
        if path.exists() && !path.is_dir() {
            return Err(Error::invalid(format!(
                "{} is a file. Give a folder to publish briefs in.",
                path.display()
            )));
        }
        Ok(Target::Folder { path })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Target {
    /// Each brief becomes a Markdown file in this folder.
    Folder { path: PathBuf },
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Folder { path } => path.display().fmt(f),
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Action {
    pub id: ActionId,
    pub target: Target,
    pub agency: Agency,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Payload {
    /// The file's name.
    pub name: String,
    pub content: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Draft {
    pub target: Target,
    pub payload: Payload,
    /// Exactly where the payload goes.
    pub destination: String,
    pub state: DraftState,
    /// Why the last attempt failed.
    pub error: Option<String>,
    #[serde(skip)]
    pub(crate) id: DraftId,
    #[serde(skip)]
    pub(crate) watch: WatchId,
    #[serde(skip)]
    pub(crate) entry: Option<EntryId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum DraftState {
    Waiting,
    /// It has leave, and is carried out at the next chance.
    Released,
    Done,
    Rejected,
    Undone,
}

impl Target {
    pub(crate) fn destination(&self, payload: &Payload) -> String {
        match self {
            Self::Folder { path } => path.join(&payload.name).display().to_string(),
        }
    }

    /// Safe to repeat: a payload that is already there counts as sent.
    fn send(&self, payload: &Payload) -> Result<()> {
        match self {
            Self::Folder { path } => folder::publish(path, payload),
        }
    }

    fn take_back(&self, payload: &Payload) -> Result<()> {
        match self {
            Self::Folder { path } => folder::unpublish(path, payload),
        }
    }
}

/// Drafts what the watch's actions would do with `brief`.
pub fn draft(db: &Db, clock: &Clock, watch: &Watch, id: BriefId, brief: &Brief) -> Result<()> {
    for action in db.actions(watch.id)?.iter().filter(|action| action.agency != Agency::Notify) {
        let (now, outline) = (clock.now(), brief.outline());
        let payload = Payload {
            name: folder::file_name(clock.local(now).date(), &watch.spec.name, id),
            content: outline.markdown(&format!("{}, {}", watch.spec.name, clock.show(now))),
        };
        if action.agency == Agency::Act {
            db.add_draft(watch.id, action, &payload, None, DraftState::Released)?;
        } else {
            let title = format!("Publish this brief? {}", outline.title());
            let body = format!(
                "Approving writes {}:\n\n{}",
                action.target.destination(&payload),
                payload.content
            );
            let entry = db.file(
                &NewEntry::new(Channel::Proposal, EntryKind::Draft, Some(watch.id), title, body),
                now,
            )?;
            db.add_draft(watch.id, action, &payload, Some(entry), DraftState::Waiting)?;
        }
    }
    Ok(())
}
