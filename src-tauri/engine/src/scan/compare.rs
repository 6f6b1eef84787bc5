//! Compares what a source lists with its snapshot.

use super::{complete, window};
use crate::base::short_hash;
use crate::domain::{Content, Marks, Seen, Skipped, Snapshot, SourceError, Update};
use crate::source::{Item, Listing};
use crate::text::{Document, fingerprint};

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

impl Scan {
    /// The same with a further update.
    pub(super) fn with(self, update: Option<Update>) -> Self {
        let is_news = update.as_ref().is_some_and(Update::is_news);
        let extended = |mut sighting: Sighting| {
            sighting.updates.extend(update);
            sighting
        };
        match self {
            Self::Baseline(sighting) => Self::Baseline(extended(sighting)),
            Self::Unchanged(sighting) if !is_news => Self::Unchanged(extended(sighting)),
            Self::Unchanged(sighting) | Self::Changed(sighting) => {
                Self::Changed(extended(sighting))
            }
            unseen @ Self::Unseen(_) => unseen,
        }
    }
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

pub fn sight(mut snapshot: Snapshot, mut listing: Listing) -> Sighting {
    if listing.only_adds {
        listing.items.retain(|item| !snapshot.contains_key(&item.key));
        snapshot.clear();
    }
    match listing.complete {
        true => complete::sight(snapshot, listing),
        false => window::sight(&snapshot, listing),
    }
}

/// What it takes to bring a source's surroundings up to date. `name` is the source's address.
pub(super) fn surroundings(name: &str, document: Document, seen: Option<&Seen>) -> Option<Update> {
    let item = Item {
        key: name.into(),
        document: Some(document),
        link: Some(name.into()),
        ..Item::default()
    };
    match (content(item, seen)?, seen) {
        (content, Some(seen)) => (content.marks != seen.marks).then(|| update(content, seen)),
        (content, None) => Some(Update::New(content)),
    }
}

/// `None` for an item that was not read. `seen` spares a second fingerprint of the same text.
pub(super) fn content(item: Item, seen: Option<&Seen>) -> Option<Content> {
    let Item { key, stamp, document, link, published } = item;
    let document = document?;
    let (words, landmarks) = ([&*document.title, &document.text], document.landmarks.digest());
    let margins =
        document.margins.iter().flat_map(|it| [it.region.into(), it.place.as_str(), &it.text]);
    let digest = short_hash(words.into_iter().chain(margins).chain(landmarks.as_deref()));
    let fingerprint = match seen.filter(|seen| seen.marks.digest == digest) {
        Some(seen) => seen.marks.fingerprint,
        None => fingerprint(&format!("{}\n{}", document.title, document.text)),
    };
    let marks = Marks { stamp, digest, fingerprint, link, published, ..Marks::default() };
    Some(Content { key, marks, document })
}

pub(super) fn update(content: Content, seen: &Seen) -> Update {
    if seen.marks.digest == content.marks.digest {
        Update::Relabelled(seen.id, content)
    } else if seen.marks.fingerprint == content.marks.fingerprint {
        Update::Reformatted(seen.id, content)
    } else {
        Update::Changed(seen.id, content)
    }
}
