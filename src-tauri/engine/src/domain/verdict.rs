//! What analysts make of changes, before the ledger takes it in.

use std::collections::HashMap;
use std::sync::Arc;

use super::{ChangeKind, Cited, Evidence, Filing, FindingId, ItemRef, Level, Opinion};
use crate::text::{Row, Stake, Statement, Verdict, in_context, squeezed};

/// An edit, where it happened, and how it bears on the rest of the ledger.
#[derive(Debug)]
pub struct Observation {
    pub edit: Edit,
    pub kind: ChangeKind,
    /// The item of the edit's old statement, and of its new one. They differ after a move.
    pub from: Arc<ItemRef>,
    pub to: Arc<ItemRef>,
    /// Observations with the same summary are shown as one.
    pub summary: Option<String>,
    /// The title of an entry or a record that came or went as a whole.
    pub headline: Option<Arc<str>>,
    /// The row or list item that came, went or moved as a whole.
    pub row: Option<Arc<Row>>,
    /// The standing claims that its new statement bears on, best first. All have the same kind of
    /// relation, and there are several only where one fact stands in several places.
    pub rivals: Vec<Rival>,
    /// For a statement that is learned.
    pub filing: Option<Box<Filing>>,
    /// Its item came or went as a whole.
    pub with_item: bool,
    /// The user has said that its place matters.
    pub is_wanted: bool,
}

impl Observation {
    /// The statement that a finding would cite, in its item.
    pub fn subject(&self) -> Option<(&ItemRef, &Statement)> {
        match self.edit.sides() {
            [_, Some(new)] => Some((&self.to, new)),
            [old, None] => Some((&self.from, old?)),
        }
    }

    /// The finding that it would be.
    pub fn finding(&self) -> Option<FindingId> {
        let (item, statement) = self.subject()?;
        Some(FindingId::of(&item.key, &in_context(&statement.context(), &statement.text)))
    }

    /// Of an edit within one item, with nothing else known about it.
    pub fn new(item: &Arc<ItemRef>, edit: Edit, kind: ChangeKind) -> Self {
        let (from, to) = (item.clone(), item.clone());
        Self {
            edit,
            kind,
            from,
            to,
            summary: None,
            headline: None,
            row: None,
            rivals: Vec::new(),
            filing: None,
            with_item: false,
            is_wanted: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(
    clippy::large_enum_variant,
    reason = "revisions are common, and a box for each would cost more"
)]
pub enum Edit {
    Added(Statement),
    Removed(Statement),
    Revised {
        old: Statement,
        new: Statement,
        verdict: Verdict,
        /// The verdict rests on more than these two texts: on a split, a merge or a move.
        regrouped: bool,
    },
    /// Enters the ledger without being news: part of a baseline, or of a split sentence.
    Learned(Statement),
    /// Leaves the ledger without being news.
    Forgotten(Statement),
    /// The ledger has it, and the item turns out not to.
    Lapsed {
        evidence: Evidence,
        is_news: bool,
    },
    /// The item still says it, and the ledger has it as corrected by something that is gone.
    Restored(Evidence),
}

impl Edit {
    /// The statement before it, and the one after.
    pub fn sides(&self) -> [Option<&Statement>; 2] {
        match self {
            Self::Added(new) | Self::Learned(new) => [None, Some(new)],
            Self::Removed(old) | Self::Forgotten(old) => [Some(old), None],
            Self::Revised { old, new, .. } => [Some(old), Some(new)],
            Self::Lapsed { .. } | Self::Restored(_) => [None, None],
        }
    }

    /// Whether a reader would see it, as opposed to a statement that only has new markup or whose
    /// heading was renamed.
    pub fn is_visible(&self) -> bool {
        match self {
            Self::Revised { old, new, verdict: Verdict::Same, regrouped } => {
                *regrouped || squeezed(&old.text) != squeezed(&new.text)
            }
            _ => true,
        }
    }

    /// The same bookkeeping with nothing to tell.
    pub fn quietly(self) -> Self {
        match self {
            Self::Added(new) => Self::Learned(new),
            Self::Removed(old) => Self::Forgotten(old),
            Self::Revised { old, new, .. } => {
                Self::Revised { old, new, verdict: Verdict::Same, regrouped: false }
            }
            quiet => quiet,
        }
    }

    pub fn is_news(&self) -> bool {
        !matches!(
            self,
            Self::Learned(_)
                | Self::Forgotten(_)
                | Self::Lapsed { is_news: false, .. }
                | Self::Revised { verdict: Verdict::Same, .. }
        )
    }
}

#[derive(Clone, Debug)]
pub struct Rival {
    pub evidence: Evidence,
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The same story in other words: it adds evidence.
    Repeats,
    /// The same subject with another value.
    Overturns(Stake),
    /// The two disagree, but may be about different things. Nothing is retired.
    Conflicts,
}

#[derive(Clone)]
pub struct Judgement {
    pub level: Level,
    pub reason: String,
    /// Only on the finding that the answer quotes. Its neighbours share the level, up to minor
    /// unless they are edits of the same field.
    pub opinion: Option<Opinion>,
    pub overturns: Option<Cited>,
    /// For an edit: the old text is still true.
    pub rewords: bool,
}

/// For each finding that the language model has answered for.
pub type Judgements = HashMap<FindingId, Judgement>;
