//! Turns queued changes into observations. It reads the store and never writes to it.

mod across;
mod align;
mod analyst;
mod consult;
mod edit;
mod judge;
mod moves;
mod spelling;
mod subject;
mod summary;

use std::sync::Arc;

pub use across::{Relation, Rival};
pub use analyst::{Analyst, Setup};
pub use edit::Edit;
pub use judge::{Stake, Verdict, judge};

use crate::error::{ErrorCode, Result};
use crate::id::{VersionId, WatchId};
use crate::scan::{Change, ChangeKind, ItemRef};
use crate::store::Store;
use crate::text::{Document, ItemKind};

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
    pub rival: Option<Rival>,
}

#[derive(Default)]
pub struct Research {
    pub observations: Vec<Observation>,
    pub analyst: Analyst,
    /// Why a lesser analyst than the chosen one did the work.
    pub fallback: Option<String>,
    /// How many questions a model answered.
    pub calls: usize,
}

/// What `changes` amount to, against the ledger as it stands. `step` is told how much is done of
/// how much, and ends the research by failing.
pub fn research(
    store: &Store,
    watch: WatchId,
    changes: &[Change],
    step: impl Fn(usize, usize) -> Result<()>,
) -> Result<Research> {
    let mut observations = Vec::new();
    for (done, (before, after)) in moves::successions(store, changes)?.into_iter().enumerate() {
        step(done, changes.len())?;
        observations.extend(compare(store, before, after)?);
    }
    moves::join_moved_statements(&mut observations);
    let mut candidates =
        across::candidates(store, watch, &observations, |done| step(done, observations.len()))?;

    let mut research = Research::default();
    let instead = |cause: &str| {
        Some(format!(
            "{cause}, so the rules did this research. `tidings model install`, or Settings, sets the model up."
        ))
    };
    match store.read(Setup::load)? {
        Setup::Rules => {}
        Setup::ModelMissing => research.fallback = instead("The on-device model is missing"),
        Setup::OnDevice(model) => {
            match consult::consult(&model, &mut observations, &mut candidates, step) {
                Ok(calls) => (research.analyst, research.calls) = (Analyst::OnDevice, calls),
                Err(error) if error.code() == ErrorCode::Model => {
                    research.fallback = instead(&error.to_string())
                }
                Err(error) => return Err(error),
            }
        }
    }

    for (observation, candidates) in observations.iter_mut().zip(candidates) {
        observation.rival = across::choose(candidates);
    }
    Ok(Research { observations, ..research })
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
    let (old_document, new_document) = (read(store, before.before)?, read(store, after.after)?);
    let (old, new) = (old_document.statements(), new_document.statements());
    let keep_unchanged = before.item != after.item;
    let mut edits = match old_document.headline().and(new_document.headline()) {
        Some(_) => edit::under_headlines(&old, &new, keep_unchanged),
        None => edit::edits(&old, &new, keep_unchanged),
    };
    if after.kind == ChangeKind::Quiet {
        edits = edits.into_iter().map(Edit::quietly).collect();
    } else if after.item.kind == ItemKind::Entry {
        edits = edits.into_iter().map(Edit::rewritten).collect();
    }
    let title =
        [new_document.title, old_document.title].into_iter().find(|title| !title.is_empty());
    let summaries =
        summary::summaries(title.as_ref().unwrap_or(&after.item.key), &old, &new, &edits);
    let is_whole =
        after.item.kind.has_title() && (before.before.is_none() || after.after.is_none());
    let headline: Option<Arc<str>> = is_whole.then(|| title.unwrap_or_default().into());
    let (from, to) = (Arc::new(before.item.clone()), Arc::new(after.item.clone()));
    let observe = |(edit, summary)| Observation {
        edit,
        kind: after.kind,
        from: from.clone(),
        to: to.clone(),
        summary,
        headline: headline.clone(),
        rival: None,
    };
    Ok(edits.into_iter().zip(summaries).map(observe).collect())
}

fn read(store: &Store, version: Option<VersionId>) -> Result<Document> {
    version.map_or(Ok(Document::default()), |version| store.read(|db| db.version(version)))
}
