//! A change to an item, as it waits in the queue.

use crate::id::{ChangeId, ItemId, SourceId, VersionId};
use crate::text::{ItemKind, Scope};

#[derive(Clone, Debug)]
pub struct Change {
    pub id: ChangeId,
    pub item: ItemRef,
    pub kind: ChangeKind,
    /// `None` for a new item.
    pub before: Option<VersionId>,
    /// `None` for a gone one.
    pub after: Option<VersionId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ItemRef {
    pub id: ItemId,
    pub source: SourceId,
    pub key: String,
    pub kind: ItemKind,
    pub link: Option<String>,
}

impl ItemRef {
    /// Whether a statement under `context` is the headline of an entry that `source` has listed.
    /// A source that repeats its own headline has something to say again.
    pub fn is_headline_of(&self, source: SourceId, context: &str) -> bool {
        self.kind == ItemKind::Entry && self.source == source && context.is_empty()
    }

    /// What the item's statements under `context` are about.
    pub fn scope(&self, context: &str) -> Scope {
        match self.kind {
            ItemKind::Entry => Scope::of_headline(context),
            _ => Scope::new(&self.key, context),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ChangeKind {
    News,
    /// An entry that is new to the snapshot, but older than what that has.
    Backfill,
    /// The source went back once more to a state that it has lately been in.
    Flip,
    /// It only brings the ledger up to date: a baseline, a reformatting or an edit of the filters.
    Quiet,
}
