//! Works through a watch's queue. A change on which Tidings fails stays queued and holds up no other.

use chrono::TimeDelta;

use super::Run;
use crate::analyst::{Analyst, Case, Matter, Verdicts, rules};
use crate::base::{Error, ErrorCode, ItemId, Result};
use crate::context::Context;
use crate::domain::{Change, ChangeKind, ItemRef, Step, Watch, notice};
use crate::ledger;
use crate::text::clip;

/// A fault that lasts this long is the change's own, and will not pass.
const STUCK_FOR: TimeDelta = TimeDelta::days(1);

pub(super) struct Queue<'a> {
    cx: &'a Context,
    watch: &'a Watch,
    /// The items on whose changes this run has failed, each with the cause.
    stuck: Vec<(ItemRef, String)>,
}

impl<'a> Queue<'a> {
    pub fn of(run: &'a Run) -> Self {
        Self { cx: &run.cx, watch: &run.watch, stuck: Vec::new() }
    }

    /// Hands each batch to `work`, as the changes that only bring the ledger up to date and those
    /// that are news. There is usually one. A crash or a stop may have left an earlier scan's behind.
    pub fn drain(
        &mut self,
        mut work: impl FnMut(&[Change], &[Change]) -> Result<()>,
    ) -> Result<()> {
        while let Some(changes) = self.oldest_batch()? {
            let (quiet, news): (Vec<_>, Vec<_>) =
                changes.into_iter().partition(|change| change.kind == ChangeKind::Quiet);
            match Error::contain(|| work(&quiet, &news)) {
                Err(error) if error.code() == ErrorCode::Internal => self.single_out(error)?,
                done => done?,
            }
        }
        Ok(())
    }

    /// Fails if a change had to be left in the queue.
    pub fn check(&self) -> Result<()> {
        let Some((item, cause)) = self.stuck.first() else { return Ok(()) };
        let item = clip(&item.key, 200);
        let message = t!("A change to {item} could not be researched. {cause}", item, cause);
        Err(Error::new(ErrorCode::Internal, message))
    }

    pub fn stuck_items(&self) -> Vec<ItemId> {
        self.stuck.iter().map(|(item, _)| item.id).collect()
    }

    fn oldest_batch(&self) -> Result<Option<Vec<Change>>> {
        self.cx.store().read(|db| db.oldest_batch(self.watch.id, &self.stuck_items()))
    }

    /// Finds the changes that their batch has failed on with `error`. That stands if there are none.
    fn single_out(&mut self, error: Error) -> Result<()> {
        let (changes, mut is_explained) = (self.oldest_batch()?.unwrap_or_default(), false);
        // A note that was renamed and edited at once is two changes, which stay together.
        let pairs = Error::contain(|| rules::successions(self.cx.store(), &changes));
        let pairs = pairs.unwrap_or_else(|_| changes.iter().map(|it| (it, it)).collect());
        for (done, (old, new)) in pairs.into_iter().enumerate() {
            self.cx.step_on(self.watch, Step::Researching, done, changes.len())?;
            let mut together = vec![old.clone(), new.clone()];
            together.dedup_by_key(|change| change.id);
            match self.rehearse(&together) {
                Err(cause) if cause.code() == ErrorCode::Internal => {
                    is_explained = true;
                    if !self.skip_version(new, &cause)? {
                        let stuck = together.into_iter().map(|it| (it.item, cause.to_string()));
                        self.stuck.extend(stuck.rev());
                    }
                }
                tried => _ = tried?,
            }
        }
        if is_explained { Ok(()) } else { Err(error) }
    }

    /// Tries whether changes can be researched and recorded, and keeps nothing. Returns whether they
    /// amount to anything.
    fn rehearse(&self, changes: &[Change]) -> Result<bool> {
        let Self { cx, watch, .. } = *self;
        Error::contain(|| {
            let case = Case { cx, watch, matter: Matter::Changes(changes) };
            let verdicts = rules::Rules.judge(&case, Verdicts::default())?;
            cx.store().rehearse(|db| {
                let newest = db.newest_claim()?;
                ledger::foresee(db, watch, cx.clock().now(), &verdicts.observations)?;
                let (brief, grader) = verdicts.record(db, watch, cx.clock().now())?;
                verdicts.still_holding(db, watch.id, &grader, &brief, newest)?;
                brief.outline().plain();
                Ok(!verdicts.observations.is_empty())
            })
        })
    }

    /// If `change` has been stuck for long, and its item has since become something that can be
    /// researched, goes straight from before it to that. Returns whether it did.
    fn skip_version(&self, change: &Change, cause: &Error) -> Result<bool> {
        let (store, watch) = (self.cx.store(), self.watch.id);
        let (queued_at, all) =
            store.read(|db| Ok((db.queued_at(change.id)?, db.changes_to(&change.item)?)))?;
        let is_old = queued_at.is_none_or(|at| self.cx.clock().now() - at >= STUCK_FOR);
        let Some([first, .., last]) = is_old.then_some(&all[..]) else { return Ok(false) };
        let is_quiet = all.iter().all(|it| it.kind == ChangeKind::Quiet);
        let kind = if is_quiet { ChangeKind::Quiet } else { ChangeKind::News };
        let joined = Change { before: first.before, kind, ..last.clone() };
        match self.rehearse(std::slice::from_ref(&joined)) {
            Ok(true) => {}
            Err(error) if error.code() == ErrorCode::Stopped => return Err(error),
            _ => return Ok(false),
        }
        store.write(|db| {
            db.join_changes(&all, &joined)?;
            let entry = notice::skipped_version(watch, &change.item.key, &cause.to_string());
            db.file(&entry, self.cx.clock().now()).map(|_| true)
        })
    }
}
