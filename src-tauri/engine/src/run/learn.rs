//! Brings the ledger up to date with changes that are not news, of which a baseline may have many.

use std::sync::mpsc::sync_channel;

use super::Run;
use crate::analyst::rules;
use crate::base::Result;
use crate::domain::{Change, Observation, Step};
use crate::ledger;
use crate::store::Store;

/// How many statements share a transaction. Other processes write in between. Each transaction
/// rewrites most of the ledger's index, so a large baseline takes large ones.
const SMALLEST_BATCH: usize = 10_000;
const LARGEST_BATCH: usize = 100_000;

type Batch<'a> = (&'a [Change], Vec<Observation>);

pub(super) fn learn(run: &Run, changes: &[Change]) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let (store, clock, mut done) = (run.cx.store(), run.cx.clock(), 0);
    run.cx.step_on(&run.watch, Step::Learning, done, changes.len())?;
    // One batch is read while the one before it is written.
    std::thread::scope(|scope| {
        let (sender, read) = sync_channel(0);
        scope.spawn(move || batches(store, changes).try_for_each(|it| sender.send(it).ok()));
        for batch in read {
            let (some, observations) = batch?;
            run.cx.step_on(&run.watch, Step::Learning, done, changes.len())?;
            store.write_in_bulk(|db| {
                ledger::record(db, &run.watch, clock.now(), &observations)?;
                db.dequeue(some)
            })?;
            done += some.len();
        }
        Ok(())
    })
}

fn batches<'a>(store: &Store, mut rest: &'a [Change]) -> impl Iterator<Item = Result<Batch<'a>>> {
    let size = (rest.len() / 2).clamp(SMALLEST_BATCH, LARGEST_BATCH);
    std::iter::from_fn(move || {
        let (mut taken, mut observations) = (0, Vec::new());
        while taken < rest.len() && observations.len() < size {
            match rules::learn(store, &rest[taken]) {
                Ok(more) => observations.extend(more),
                Err(error) => return Some(Err(error)),
            }
            taken += 1;
        }
        let some = rest.split_off(..taken)?;
        (taken > 0).then_some(Ok((some, observations)))
    })
}
