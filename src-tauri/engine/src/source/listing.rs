//! What a source gives: a list of items, or the reason why there is none.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::clock::Time;
use crate::http::Failure;
use crate::text::Document;

#[derive(Debug, Default)]
pub struct Listing {
    pub items: Vec<Item>,
    pub skipped: Vec<Skipped>,
    /// Whether an item that is neither listed nor skipped is gone. Otherwise the listing is a
    /// window, which items roll out of.
    pub complete: bool,
}

#[derive(Debug, Default)]
pub struct Item {
    /// Stable and unique in a complete listing. In a window it is only the id that the item
    /// claims to have, and may be empty.
    pub key: String,
    /// Any value that is sure to change with the content. An item that keeps it is not compared.
    pub stamp: Option<i64>,
    /// May be `None` if the stamp is the one that the snapshot has.
    pub document: Option<Document>,
    /// Where people can read it, without tracking.
    pub link: Option<String>,
    pub published: Option<Time>,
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

/// Why a source could not be read, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SourceError {
    #[error("{0}")]
    Unreadable(String),
    /// It looks broken, but may really have become so.
    #[error("{}", t!("{} If that is how it really is now, accept it in the window or with `tidings watch accept`.", _0))]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_readers_panic_is_an_error_that_does_not_quote_the_source() {
        assert_eq!(SourceError::contain::<()>(|| panic!("its text")), Err(SourceError::bug()));
    }
}
