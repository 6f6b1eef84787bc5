//! The `rules` analyst: what changed, and which claims that bears on, by the words alone.

mod across;
mod align;
mod compare;
mod drift;
mod edit;
mod heading;
mod index;
mod moves;
mod recalibrate;
mod recall;
mod sieve;
mod summary;
mod unpaired;

use self::compare::{Differences, Versions};
use self::sieve::Sieve;
use super::{Analyst, Case, Matter, Verdicts};
use crate::base::{Result, VersionId};
use crate::domain::{Change, ChangeKind, Edit, Heading, ItemRef, Observation, Step};
use crate::store::Store;
use crate::text::Document;
use std::collections::HashMap;

pub use across::{Bearing, Candidate, Exclusion, Ground, choose, doubted, survey};

#[cfg(any(test, feature = "fuzz"))]
pub use edit::edits;
pub use index::related;

pub use moves::successions;

/// How many items are checked in one transaction.
const CHECKING_BATCH: usize = 500;

pub struct Rules;

impl Analyst for Rules {
    fn judge(&self, case: &Case, earlier: Verdicts) -> Result<Verdicts> {
        let verdicts = match case.matter {
            Matter::Changes(changes) => of_changes(case, changes, earlier)?,
            Matter::Items(items) => {
                let observations = of_items(case, items)?;
                // A ledger that agrees with its items leaves nothing to ask a model.
                Verdicts { is_final: observations.is_empty(), observations, ..earlier }
            }
        };
        Ok(verdicts.with_rivals())
    }
}

fn of_changes(case: &Case, changes: &[Change], earlier: Verdicts) -> Result<Verdicts> {
    let (store, mut found) = (case.cx.store(), Differences::default());
    let sieve = store.read(|db| Sieve::of(db, case.watch))?;
    let mut items = across::Items::new(store);
    for (done, (before, after)) in moves::successions(store, changes)?.into_iter().enumerate() {
        case.step(Step::Researching, done, changes.len())?;
        let statements = Versions::read(store, before, after)?.compare(&sieve, &mut found);
        if let Some(version) = after.after {
            items.offer(version, statements);
        }
    }
    let Differences { mut observations, set_aside } = found;
    moves::join_moved_statements(&mut observations);
    let total = observations.len();
    let step = |done| case.step(Step::Researching, done, total);
    let candidates = across::candidates(case.watch.id, items, &mut observations, step)?;
    let is_marginal = changes.iter().all(|change| change.kind == ChangeKind::Marginal)
        && !observations.iter().any(|seen| seen.edit.is_news());
    Ok(Verdicts {
        observations,
        set_aside,
        candidates,
        is_marginal,
        is_final: is_marginal,
        ..earlier
    })
}

fn of_items(case: &Case, items: &[(ItemRef, VersionId)]) -> Result<Vec<Observation>> {
    let mut observations = Vec::new();
    for (batch, some) in items.chunks(CHECKING_BATCH).enumerate() {
        case.step(Step::Recalibrating, batch * CHECKING_BATCH, items.len())?;
        case.cx.store().read(|db| {
            for (item, version) in some {
                observations.extend(recalibrate::differences(db, item.clone(), *version)?);
            }
            Ok(())
        })?;
    }
    Ok(observations)
}

/// What the ledger must take in from a change that is not news: a baseline or a reformatting.
pub fn learn(store: &Store, change: &Change) -> Result<Vec<Observation>> {
    let mut observations = Versions::read(store, change, change)?.quietly();
    let mut headings = HashMap::new();
    for seen in &mut observations {
        if let Edit::Learned(new) = &seen.edit {
            let heading = headings
                .entry(new.context())
                .or_insert_with_key(|it| Heading::new(&seen.to, it.clone()));
            seen.filing = Some(Box::new(heading.file(new)));
        }
    }
    Ok(observations)
}

fn read(store: &Store, version: Option<VersionId>) -> Result<Document> {
    version.map_or(Ok(Document::default()), |version| store.read(|db| db.version(version)))
}
