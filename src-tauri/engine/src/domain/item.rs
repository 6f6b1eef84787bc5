//! What a source lists, and how that differs from its snapshot.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::http::Failure;
use crate::base::{ItemId, Time};
use crate::text::Document;

/// An item, or a subfolder of items, that is there but could not be read. It keeps its snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Skipped {
    pub item: String,
    pub reason: String,
    /// Likely to pass by itself, and so worth no alert.
    #[serde(skip)]
    pub(crate) fleeting: bool,
    /// Another program has it to itself, as a virus scanner does for a moment.
    #[serde(skip)]
    pub(crate) is_locked: bool,
    /// A file is sure to fail again for as long as it has this stamp.
    #[serde(skip)]
    pub(crate) stamp: Option<i64>,
}

impl Skipped {
    pub(crate) fn because(item: String, reason: impl Into<String>) -> Self {
        Self { item, reason: reason.into(), fleeting: false, is_locked: false, stamp: None }
    }

    pub(crate) fn covers(&self, key: &str) -> bool {
        key.strip_prefix(&self.item).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

/// Why a source could not be read, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SourceError {
    #[error("{0}")]
    Unreadable(String),
    /// It looks broken, but may really have become so.
    #[error("{}", t!("{} If that is how it really is now, accept it in the window. `tidings watch accept` does that too.", _0))]
    Doubtful(String),
    #[error(transparent)]
    Http(#[from] Failure),
    /// Nor can any other source be reached.
    #[error("{}", t!("{} This machine seems to be offline.", _0))]
    Offline(Failure),
}

impl SourceError {
    pub fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }

    /// Does `work` so that a panic in it costs only the source in hand.
    pub fn contain<T>(work: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Self::bug()))
    }

    /// A panic's message may quote the source, so it is left out.
    pub fn bug() -> Self {
        Self::unreadable(t!("Tidings hit a bug while it read this source. Please report it."))
    }
}

#[derive(Debug)]
pub enum Update {
    New(Content),
    Changed(ItemId, Content),
    /// Other characters or other margins, but the same fingerprint. The item's quotes must follow.
    Reformatted(ItemId, Content),
    /// The same characters, under a new key, link or stamp.
    Relabelled(ItemId, Content),
    Gone(ItemId, String),
    /// A window no longer lists it. It stays in the snapshot, in time without its text, and its
    /// claims stand.
    RolledOff(ItemId, String),
}

impl Update {
    pub fn key(&self) -> &str {
        match self {
            Self::New(content)
            | Self::Changed(_, content)
            | Self::Reformatted(_, content)
            | Self::Relabelled(_, content) => &content.key,
            Self::Gone(_, key) | Self::RolledOff(_, key) => key,
        }
    }

    pub fn is_news(&self) -> bool {
        matches!(self, Self::New(_) | Self::Changed(..) | Self::Gone(..))
    }
}

#[derive(Debug)]
pub struct Content {
    pub key: String,
    pub marks: Marks,
    pub document: Document,
}

/// What an item is recognised by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub stamp: Option<i64>,
    /// A hash of the exact text, with its margins and its landmarks.
    pub digest: i64,
    /// Of the content alone.
    pub fingerprint: [u8; 32],
    pub link: Option<String>,
    /// In a window, the id that the item last claimed. Its key stays the one that it first had.
    pub claimed: Option<String>,
    /// In a window, a hash of its title.
    pub headline: Option<i64>,
    pub published: Option<Time>,
}

/// A source's items as last seen clearly, by key.
pub type Snapshot = HashMap<String, Seen>;

#[derive(Clone, Debug)]
pub struct Seen {
    pub id: ItemId,
    pub marks: Marks,
    /// The source's last listing had it.
    pub is_listed: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_readers_panic_is_an_error_that_does_not_quote_the_source() {
        assert_eq!(SourceError::contain::<()>(|| panic!("its text")), Err(SourceError::bug()));
    }
}
