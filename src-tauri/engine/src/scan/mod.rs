//! Compares what a source lists with its snapshot.

mod change;
mod complete;
mod window;

use std::collections::HashMap;

pub use change::{Change, ChangeKind, ItemRef};

use crate::clock::Time;
use crate::id::ItemId;
use crate::source::{Item, Listing, Skipped, SourceError};
use crate::text::{Document, fingerprint, short_hash};

/// What one look at a source showed.
#[derive(Debug)]
pub enum Scan {
    Baseline(Sighting),
    /// The source was read and nothing moved, though a note may have been renamed or re-wrapped.
    Unchanged(Sighting),
    Changed(Sighting),
    /// The source could not be read. This is not `Unchanged`.
    Unseen(SourceError),
}

/// What it takes to bring the snapshot up to date.
#[derive(Debug, Default)]
pub struct Sighting {
    pub updates: Vec<Update>,
    pub skipped: Vec<Skipped>,
    pub items: usize,
    /// A window shares no item with the snapshot, so some may have come and gone in between.
    pub gap: bool,
}

#[derive(Debug)]
pub enum Update {
    New(Content),
    Changed(ItemId, Content),
    /// Other characters, but the same fingerprint. The item's quotes must follow.
    Reformatted(ItemId, Content),
    /// The same characters, under a new key, link or stamp.
    Relabelled(ItemId, Content),
    Gone(ItemId, String),
}

impl Update {
    pub fn key(&self) -> &str {
        match self {
            Self::New(content)
            | Self::Changed(_, content)
            | Self::Reformatted(_, content)
            | Self::Relabelled(_, content) => &content.key,
            Self::Gone(_, key) => key,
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
    pub published: Option<Time>,
}

/// What an item is recognised by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    pub stamp: Option<i64>,
    /// A hash of the exact text.
    pub digest: i64,
    pub fingerprint: [u8; 32],
    pub link: Option<String>,
    /// In a window, the id that the item last claimed. Its key stays the one that it first had.
    pub claimed: Option<String>,
}

/// A source's items as last seen clearly, by key.
pub type Snapshot = HashMap<String, Seen>;

#[derive(Clone, Debug)]
pub struct Seen {
    pub id: ItemId,
    pub marks: Marks,
}

/// `snapshot` is `None` before the baseline.
pub fn compare(snapshot: Option<Snapshot>, listing: Result<Listing, SourceError>) -> Scan {
    let listing = match listing {
        Ok(listing) => listing,
        Err(error) => return Scan::Unseen(error),
    };
    let Some(snapshot) = snapshot else { return Scan::Baseline(sight(Snapshot::new(), listing)) };
    match sight(snapshot, listing) {
        sighting if sighting.updates.iter().any(Update::is_news) => Scan::Changed(sighting),
        sighting => Scan::Unchanged(sighting),
    }
}

pub fn sight(snapshot: Snapshot, listing: Listing) -> Sighting {
    match listing.complete {
        true => complete::sight(snapshot, listing),
        false => window::sight(&snapshot, listing.items),
    }
}

impl Content {
    /// `None` for an item that was not read. `seen` spares a second fingerprint of the same text.
    fn of(item: Item, seen: Option<&Seen>) -> Option<Self> {
        let Item { key, stamp, document, link, published } = item;
        let document = document?;
        let digest = short_hash([document.title.as_str(), &document.text]);
        let fingerprint = match seen.filter(|seen| seen.marks.digest == digest) {
            Some(seen) => seen.marks.fingerprint,
            None => fingerprint(&format!("{}\n{}", document.title, document.text)),
        };
        let marks = Marks { stamp, digest, fingerprint, link, claimed: None };
        Some(Self { key, marks, document, published })
    }

    fn succeeding(self, seen: &Seen) -> Update {
        if seen.marks.digest == self.marks.digest {
            Update::Relabelled(seen.id, self)
        } else if seen.marks.fingerprint == self.marks.fingerprint {
            Update::Reformatted(seen.id, self)
        } else {
            Update::Changed(seen.id, self)
        }
    }
}
