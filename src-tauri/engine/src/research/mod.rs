//! Turns queued changes into observations. It reads the store and never writes to it.

mod across;
mod align;
mod edit;
mod judge;
mod moves;
mod spelling;
mod subject;
mod summary;

use std::sync::Arc;

pub use across::{Relation, Rival};
pub use edit::Edit;
pub use judge::{Stake, Verdict, judge};

use crate::error::Result;
use crate::id::WatchId;
use crate::scan::{Change, ChangeKind, ItemRef};
use crate::store::Store;
use crate::text::{Statement, statements};

/// An edit, where it happened, and how it bears on the rest of the ledger.
#[derive(Debug)]
pub struct Observation {
    pub edit: Edit,
    /// The item of the edit's old statement, and of its new one. They differ after a move.
    pub from: Arc<ItemRef>,
    pub to: Arc<ItemRef>,
    /// Observations with the same summary are shown as one.
    pub summary: Option<String>,
    pub rival: Option<Rival>,
}

/// What `changes` amount to, against the ledger as it stands. `step` is called between changes.
pub fn research(
    store: &Store,
    watch: WatchId,
    changes: &[Change],
    step: impl Fn(usize) -> Result<()>,
) -> Result<Vec<Observation>> {
    let mut observations = Vec::new();
    for (done, (before, after)) in moves::successions(store, changes)?.into_iter().enumerate() {
        step(done)?;
        observations.extend(compare(store, before, after)?);
    }
    moves::join_moved_statements(&mut observations);
    across::find_rivals(store, watch, &mut observations, || step(changes.len()))?;
    Ok(observations)
}

/// What the ledger must take in from changes that are not news: a baseline or a reformatting.
pub fn learn(store: &Store, changes: &[Change]) -> Result<Vec<Observation>> {
    let mut observations = Vec::new();
    for change in changes {
        observations.extend(compare(store, change, change)?);
    }
    Ok(observations)
}

/// Compares the old text of one change with the new text of another, which is usually the same.
fn compare(store: &Store, before: &Change, after: &Change) -> Result<Vec<Observation>> {
    let (old, new) = (read(store, before.before)?, read(store, after.after)?);
    let mut edits = edit::edits(&old, &new, before.item != after.item);
    if matches!(after.kind, ChangeKind::Baseline | ChangeKind::Reformatted) {
        edits = edits.into_iter().map(Edit::quietly).collect();
    }
    let summaries = summary::summaries(&after.item.key, &old, &new, &edits);
    let (from, to) = (Arc::new(before.item.clone()), Arc::new(after.item.clone()));
    let observe = |(edit, summary)| Observation {
        edit,
        from: from.clone(),
        to: to.clone(),
        summary,
        rival: None,
    };
    Ok(edits.into_iter().zip(summaries).map(observe).collect())
}

fn read(store: &Store, version: Option<crate::id::VersionId>) -> Result<Vec<Statement>> {
    let text = version.map(|version| store.read(|db| db.version(version))).transpose()?;
    Ok(text.as_deref().map(statements).unwrap_or_default())
}
