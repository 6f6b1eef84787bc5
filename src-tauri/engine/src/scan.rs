//! Compares what a source lists with its snapshot.

use std::collections::HashMap;

use crate::id::{ChangeId, ItemId, VersionId};
use crate::source::{Item, Listing, Skipped, SourceError};
use crate::text::{fingerprint, short_hash};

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
}

#[derive(Debug)]
pub enum Update {
    New(Content),
    Changed(ItemId, Content),
    /// Other characters, but the same fingerprint. The item's quotes must follow.
    Reformatted(ItemId, Content),
    /// The same characters, under a new key or stamp.
    Relabelled(ItemId, Content),
    Gone(ItemId, String),
}

#[derive(Debug)]
pub struct Content {
    pub key: String,
    pub stamp: Option<i64>,
    pub text: String,
    /// A hash of the exact text.
    pub digest: i64,
    pub fingerprint: [u8; 32],
}

/// A source's items as last seen clearly, by key.
pub type Snapshot = HashMap<String, Seen>;

#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub id: ItemId,
    pub stamp: Option<i64>,
    pub digest: i64,
    pub fingerprint: [u8; 32],
}

/// A queued change to one item.
#[derive(Clone, Debug)]
pub struct Change {
    pub id: ChangeId,
    pub item: ItemRef,
    pub kind: ChangeKind,
    pub before: Option<VersionId>,
    pub after: Option<VersionId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemRef {
    pub id: ItemId,
    pub key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ChangeKind {
    New,
    Changed,
    Gone,
    Baseline,
    Reformatted,
}

impl ChangeKind {
    /// Whether the change is researched. The others only bring the ledger up to date.
    pub fn is_news(self) -> bool {
        matches!(self, Self::New | Self::Changed | Self::Gone)
    }
}

/// `snapshot` is `None` before the baseline. Unless the user has said to `accept_empty`, a source
/// that lost all its items at once is taken for unreadable.
pub fn compare(
    snapshot: Option<Snapshot>,
    listing: Result<Listing, SourceError>,
    accept_empty: bool,
) -> Scan {
    let listing = match listing {
        Ok(listing) => listing,
        Err(error) => return Scan::Unseen(error),
    };
    let Some(snapshot) = snapshot else { return Scan::Baseline(sight(Snapshot::new(), listing)) };
    if listing.items.is_empty()
        && listing.skipped.is_empty()
        && !snapshot.is_empty()
        && !accept_empty
    {
        return Scan::Unseen(SourceError::Emptied);
    }
    let sighting = sight(snapshot, listing);
    let is_news =
        |update: &Update| matches!(update, Update::New(_) | Update::Changed(..) | Update::Gone(..));
    if sighting.updates.iter().any(is_news) {
        Scan::Changed(sighting)
    } else {
        Scan::Unchanged(sighting)
    }
}

fn sight(mut snapshot: Snapshot, listing: Listing) -> Sighting {
    let Listing { items, skipped, complete } = listing;
    let (count, mut updates, mut arrivals) = (items.len(), Vec::new(), Vec::new());
    for Item { key, stamp, text } in items {
        let seen = snapshot.remove(&key);
        let Some(text) = text else { continue };
        let digest = short_hash([text.as_str()]);
        let same = seen.filter(|seen| seen.digest == digest);
        let fingerprint = same.map_or_else(|| fingerprint(&text), |seen| seen.fingerprint);
        let content = Content { key, stamp, text, digest, fingerprint };
        match seen {
            None => arrivals.push(content),
            Some(seen) if seen.digest == digest && seen.stamp == stamp => {}
            Some(seen) => updates.push(update(seen, content)),
        }
    }

    let is_gone = |key: &str| complete && !skipped.iter().any(|skipped| skipped.covers(key));
    let mut departed: HashMap<[u8; 32], Vec<(String, Seen)>> = HashMap::new();
    let mut missing: Vec<_> = snapshot.into_iter().filter(|(key, _)| is_gone(key)).collect();
    missing.sort_unstable_by(|a, b| b.0.cmp(&a.0));
    for (key, seen) in missing {
        departed.entry(seen.fingerprint).or_default().push((key, seen));
    }
    for content in arrivals {
        updates.push(match departed.get_mut(&content.fingerprint).and_then(Vec::pop) {
            Some((_, renamed)) => update(renamed, content),
            None => Update::New(content),
        });
    }
    let mut gone: Vec<_> = departed.into_values().flatten().collect();
    gone.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    updates.extend(gone.into_iter().map(|(key, seen)| Update::Gone(seen.id, key)));
    Sighting { updates, skipped, items: count }
}

fn update(seen: Seen, content: Content) -> Update {
    if seen.digest == content.digest {
        Update::Relabelled(seen.id, content)
    } else if seen.fingerprint == content.fingerprint {
        Update::Reformatted(seen.id, content)
    } else {
        Update::Changed(seen.id, content)
    }
}
