//! The `rules` analyst: what changed, and which claims that bears on, by the words alone.

mod across;
mod align;

mod edit;
mod index;

mod moves;
mod recalibrate;

mod subject;
mod summary;

use std::collections::HashMap;
use std::sync::Arc;

use super::{Analyst, Case, Matter, Verdicts};
use crate::base::{Result, VersionId};
use crate::domain::{Change, ChangeKind, Edit, ItemRef, Observation, Place, Step};
use crate::store::Store;
use crate::text::{Document, ItemKind, STATEMENTS_VERSION};

pub use across::{Candidate, choose};

#[cfg(test)]
pub use edit::edits;
pub use index::{matching, related};

pub use moves::successions;

/// How many items are checked in one transaction.
const CHECKING_BATCH: usize = 500;

pub struct Rules;

impl Analyst for Rules {
    fn judge(&self, case: &Case, earlier: Verdicts) -> Result<Verdicts> {
        let (observations, candidates) = match case.matter {
            Matter::Changes(changes) => of_changes(case, changes)?,
            Matter::Items(items) => (of_items(case, items)?, Vec::new()),
        };
        // A ledger that agrees with its items leaves nothing to ask a model.
        let is_final = matches!(case.matter, Matter::Items(_)) && observations.is_empty();
        Ok(Verdicts { observations, candidates, is_final, ..earlier }.with_rivals())
    }
}

fn of_changes(case: &Case, changes: &[Change]) -> Result<(Vec<Observation>, Vec<Vec<Candidate>>)> {
    let (store, mut observations) = (case.cx.store(), Vec::new());
    for (done, (before, after)) in moves::successions(store, changes)?.into_iter().enumerate() {
        case.step(Step::Researching, done, changes.len())?;
        observations.extend(compare(store, before, after)?);
    }
    moves::join_moved_statements(&mut observations);
    let step = |done| case.step(Step::Researching, done, observations.len());
    let candidates = across::candidates(store, case.watch.id, &observations, step)?;
    Ok((observations, candidates))
}

fn of_items(case: &Case, items: &[(ItemRef, VersionId)]) -> Result<Vec<Observation>> {
    let is_outdated = case.watch.statements_version != STATEMENTS_VERSION;
    let mut observations = Vec::new();
    for (batch, some) in items.chunks(CHECKING_BATCH).enumerate() {
        case.step(Step::Recalibrating, batch * CHECKING_BATCH, items.len())?;
        case.cx.store().read(|db| {
            for (item, version) in some {
                observations.extend(recalibrate::differences(
                    db,
                    item.clone(),
                    *version,
                    is_outdated,
                )?);
            }
            Ok(())
        })?;
    }
    Ok(observations)
}

/// What the ledger must take in from a change that is not news: a baseline or a reformatting.
pub fn learn(store: &Store, change: &Change) -> Result<Vec<Observation>> {
    let mut observations = compare(store, change, change)?;
    let mut places = HashMap::new();
    for seen in &mut observations {
        if let Edit::Learned(new) = &seen.edit {
            let place = places
                .entry(new.context())
                .or_insert_with_key(|it| Place::new(&seen.to, it.clone()));
            seen.filing = Some(Box::new(place.file(new)));
        }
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
        edits = edits.into_iter().map(edit::rewritten).collect();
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
        filing: None,
    };
    Ok(edits.into_iter().zip(summaries).map(observe).collect())
}

fn read(store: &Store, version: Option<VersionId>) -> Result<Document> {
    version.map_or(Ok(Document::default()), |version| store.read(|db| db.version(version)))
}
