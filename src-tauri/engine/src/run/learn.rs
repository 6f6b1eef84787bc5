//! Brings the ledger up to date with changes that are not news, of which a baseline may have many.

use std::sync::mpsc::sync_channel;

use super::Run;
use crate::analyst::rules;
use crate::answer::standing;
use crate::base::Result;
use crate::domain::{Change, Observation, Step};
use crate::ledger;
use crate::store::Store;
use crate::text::STATEMENTS_VERSION;

/// How many statements share a transaction. Other processes write in between. Each transaction
/// rewrites most of the ledger's index, so a large baseline takes large ones.
const SMALLEST_BATCH: usize = 10_000;
const LARGEST_BATCH: usize = 200_000;

/// The cache, in bytes, that keeps the index from one batch to the next.
const SMALLEST_CACHE: usize = 64 << 20;
const CACHE_PER_STATEMENT: usize = 2 << 10;

/// How many items are filed anew in one transaction.
const REFILING_BATCH: usize = 2000;

type Batch<'a> = (&'a [Change], Vec<Observation>);

/// After an upgrade, files the ledger as statements are read now. If that is stopped, it starts over.
pub(super) fn refile(run: &Run) -> Result<()> {
    let (store, watch) = (run.cx.store(), &run.watch);
    if watch.statements_version == STATEMENTS_VERSION {
        return Ok(());
    }
    let items = store.read(|db| db.items_in_ledger(watch.id))?;
    let mut writer = store.bulk(SMALLEST_CACHE)?;
    for (batch, some) in items.chunks(REFILING_BATCH).enumerate() {
        run.cx.step_on(watch, Step::Learning, batch * REFILING_BATCH, items.len())?;
        let now = run.cx.clock().now();
        writer.write(|db| {
            some.iter()
                .try_for_each(|(item, version)| ledger::refile(db, watch, now, item, *version))
        })?;
    }
    store.write(|db| db.set_refiled(watch.id))
}

pub(super) fn learn(run: &Run, changes: &[Change]) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let (store, clock, mut done) = (run.cx.store(), run.cx.clock(), 0);
    let size = (changes.len() / 2).clamp(SMALLEST_BATCH, LARGEST_BATCH);
    let mut writer = store.bulk(SMALLEST_CACHE.max(size * CACHE_PER_STATEMENT))?;
    let mut restored = Vec::new();
    run.cx.step_on(&run.watch, Step::Learning, done, changes.len())?;
    // One batch is read while the one before it is written.
    std::thread::scope(|scope| -> Result<()> {
        let (sender, read) = sync_channel(0);
        scope.spawn(move || batches(store, changes, size).try_for_each(|it| sender.send(it).ok()));
        for batch in read {
            let (some, observations) = batch?;
            run.cx.step_on(&run.watch, Step::Learning, done, changes.len())?;
            writer.write(|db| {
                let brief = ledger::record(db, &run.watch, clock.now(), &observations)?;
                restored.extend(brief.new.iter().filter(|it| it.restored).map(|it| it.cited.claim));
                db.dequeue(some)
            })?;
            done += some.len();
            // Writing is what a large baseline waits for, so it does not also free the memory.
            scope.spawn(move || drop(observations));
        }
        Ok(())
    })?;
    if restored.is_empty() { Ok(()) } else { standing::mend(&run.cx, &run.watch, &restored) }
}

fn batches<'a>(
    store: &Store,
    mut rest: &'a [Change],
    size: usize,
) -> impl Iterator<Item = Result<Batch<'a>>> {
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
