//! A change to an item, as it waits in the queue.

use std::borrow::Cow;

use crate::base::{ChangeId, ItemId, SourceId, VersionId};
use crate::text::{ItemKind, Period, Scope};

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
        let (key, context) = self.place(context);
        Scope::new(key, &context)
    }

    pub fn period(&self, context: &str) -> Period {
        let (key, context) = self.place(context);
        Period::new(key, &context)
    }

    /// A headline says what happened. Only the names in it say to what.
    fn place<'a>(&'a self, context: &'a str) -> (&'a str, Cow<'a, str>) {
        if self.kind != ItemKind::Entry {
            return (&self.key, context.into());
        }
        let (mut names, mut follows_a_name) = (Vec::new(), false);
        for word in context.split_whitespace() {
            // "Order 20121" is a name too.
            let is_its_number = follows_a_name
                && word.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit());
            follows_a_name = word.contains(char::is_uppercase);
            names.extend((follows_a_name || is_its_number).then_some(word));
        }
        ("", names.join(" ").into())
    }

    /// Whether it is a note or another piece of writing in one of the user's folders.
    pub fn is_note(&self) -> bool {
        matches!(self.kind, ItemKind::Note | ItemKind::File) && self.link.is_none()
    }

    /// Whether each speaks of a thing of its own, whatever words they share. Notes and news may
    /// repeat anything, but two records, two vendors' pages, and the `pricing.md` of two folders are
    /// two things.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        let is_a_thing = |item: &Self| item.kind != ItemKind::Entry && !item.is_note();
        let are_parallel = self.is_note() && self.key == other.key && self.source != other.source;
        self.id != other.id && ((is_a_thing(self) && is_a_thing(other)) || are_parallel)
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
    /// The content is the same, and the margins may not be.
    Marginal,
    /// It only brings the ledger up to date: a baseline, a reformatting or an edit of the filters.
    Quiet,
}
