//! Turns queued changes into observations. It reads the store and never writes to it.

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

use super::OnDevice;
use crate::base::{ErrorCode, Result, VersionId, WatchId};
use crate::domain::{AnalystKind, Change, ChangeKind, Edit, Observation, Place};
use crate::store::Store;
use crate::text::{Document, ItemKind, Verdict, Weight, in_context};

pub use across::Candidate;

#[cfg(test)]
pub use edit::edits;
pub use index::{matching, related};

pub use moves::successions;
pub use recalibrate::differences;

#[derive(Default)]
pub struct Research {
    pub observations: Vec<Observation>,
    /// For each observation, the claims that it may bear on.
    candidates: Vec<Vec<Candidate>>,
    pub analyst: AnalystKind,
    /// How many questions the on-device model answered.
    pub calls: usize,
}

impl Research {
    /// What `changes` amount to by the rules, against the ledger as it stands. `step` is told how
    /// much is done of how much, and ends the research by failing.
    pub fn by_rules(
        store: &Store,
        watch: WatchId,
        changes: &[Change],
        step: impl Fn(usize, usize) -> Result<()>,
    ) -> Result<Self> {
        let mut observations = Vec::new();
        for (done, (before, after)) in moves::successions(store, changes)?.into_iter().enumerate() {
            step(done, changes.len())?;
            observations.extend(compare(store, before, after)?);
        }
        moves::join_moved_statements(&mut observations);
        let candidates =
            across::candidates(store, watch, &observations, |done| step(done, observations.len()))?;
        let mut research = Self { candidates, ..Self::of(observations) };
        research.choose_rivals();
        Ok(research)
    }

    pub fn of(observations: Vec<Observation>) -> Self {
        Self { observations, ..Self::default() }
    }

    /// Has the on-device model settle what the rules left open. Returns why not, if it should have.
    pub fn consult(
        &mut self,
        model: &OnDevice,
        step: impl Fn(usize, usize) -> Result<()>,
    ) -> Result<Option<String>> {
        let cause = match model {
            OnDevice::Unwanted => return Ok(None),
            OnDevice::Missing => t!("The on-device model is missing").into(),
            OnDevice::At(model) => {
                match super::on_device::consult(
                    model,
                    &mut self.observations,
                    &mut self.candidates,
                    step,
                ) {
                    Ok(calls) => {
                        (self.analyst, self.calls) = (AnalystKind::OnDevice, calls);
                        self.choose_rivals();
                        return Ok(None);
                    }
                    Err(error) if error.code() == ErrorCode::Model => error.to_string(),
                    Err(error) => return Err(error),
                }
            }
        };
        Ok(Some(t!(
            "{cause}, so the rules did this research. `tidings model install`, or Settings, sets the model up.",
            cause
        )))
    }

    /// Takes back the corrections of mere wording that `rewords`, given the item and the new text,
    /// says are none. A value that was overturned stays so.
    pub fn reword(&mut self, rewords: impl Fn(&str, &str) -> bool) {
        for Observation { edit, to, .. } in &mut self.observations {
            if let Edit::Revised {
                new, verdict: verdict @ Verdict::Overturns(Weight::Wording), ..
            } = edit
                && rewords(&to.key, &in_context(&new.context(), &new.text))
            {
                *verdict = Verdict::Extends;
            }
        }
    }

    fn choose_rivals(&mut self) {
        for (observation, candidates) in self.observations.iter_mut().zip(&self.candidates) {
            observation.rival = across::choose(candidates);
        }
    }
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
