//! A look at a folder of notes.

use std::time::Duration;

use super::{Scan, Scanner, Sighting};
use crate::base::Result;
use crate::domain::{
    ChangeKind, Folder, Memo, Outcome, SourceError, SourceReport, Unsettled, Update, WatchedSource,
};
use crate::source::{folder, readers};

impl Scanner {
    pub(super) fn look_at_folder(
        &self,
        source: &WatchedSource,
        folder: &Folder,
    ) -> Result<SourceReport> {
        let (scan, memo) = self.scan_folder(source, folder)?;
        let (now, settle) = (self.cx.clock().now(), self.settle);
        let put_off = |wait| Unsettled::after(source.memo.unsettled, now, wait, settle);
        if let Some(unsettled) = self.time_to_settle(folder, &scan).and_then(put_off) {
            return self.put_off(source, unsettled);
        }

        // What new globs or new readers bring in or leave out is not news. All else is.
        let was_unknown = |key: &str| readers::was_unknown(key, &source.memo.extensions);
        let admits = folder::admission(folder);
        let admitted = folder::admission(source.memo.read_as.as_ref().unwrap_or(folder));
        let kind = |update: &Update| match update {
            Update::New(new) if !admitted(&new.key) || was_unknown(&new.key) => ChangeKind::Quiet,
            Update::Gone(_, key) if !admits(key) => ChangeKind::Quiet,
            _ => ChangeKind::News,
        };
        if let Scan::Changed(Sighting { items: 0, skipped, updates, .. }) = &scan
            && skipped.is_empty()
            && !self.accepts(source)
            && (folder::is_bare(folder) || updates.iter().any(|it| kind(it) == ChangeKind::News))
        {
            let doubt = t!("It is suddenly empty, as a drive is when it is not mounted.");
            return self.unseen(source, SourceError::Doubtful(doubt.into()));
        }
        let mut report = self.commit(source, scan, kind, |db, _| db.set_memo(source.id, &memo))?;
        if report.outcome == Outcome::Baseline {
            report.notes.extend(memo.not_read.sentence());
            report.not_read = memo.not_read;
        }
        Ok(report)
    }

    /// The scan, and the memo that goes with it.
    fn scan_folder(&self, source: &WatchedSource, folder: &Folder) -> Result<(Scan, Memo)> {
        let mut memo = source.memo.clone();
        (memo.read_as, memo.unsettled, memo.extensions) = (None, None, readers::extensions());
        let survey = match folder::survey(folder) {
            Ok(survey) => survey,
            Err(error) => return Ok((Scan::Unseen(error), memo)),
        };
        let stamp = survey.stamp();
        if stamp.is_some() && stamp == memo.body && !self.recalibrates {
            let (items, skipped) = (memo.items, source.skipped.clone());
            return Ok((Scan::Unchanged(Sighting { items, skipped, ..<_>::default() }), memo));
        }

        let snapshot = self.snapshot(source)?;
        let trusted = snapshot.as_ref().filter(|_| !self.recalibrates);
        let refused = if self.recalibrates { &<_>::default() } else { &source.memo.refused };
        let mut listing = survey.read(|key| trusted?.get(key)?.marks.stamp, refused);
        memo.newly_locked.clear();
        // A lock is worth an alert only once a second look has met it.
        for file in listing.skipped.iter_mut().filter(|it| it.is_locked) {
            file.fleeting = !source.skipped.iter().any(|known| known.item == file.item);
            memo.newly_locked.extend(file.fleeting.then(|| file.item.clone()));
        }
        let lasting = listing
            .skipped
            .iter()
            .filter_map(|it| Some((it.item.clone(), (it.stamp?, it.reason.clone()))));
        (memo.refused, memo.not_read) = (lasting.collect(), listing.not_read.clone());
        // Any other note that could not be read must be tried again.
        (memo.body, memo.items) =
            (stamp.filter(|_| listing.skipped.len() == memo.refused.len()), listing.items.len());
        Ok((super::compare(snapshot, Ok(listing)), memo))
    }

    /// A user who starts a run has finished saving.
    fn time_to_settle(&self, folder: &Folder, scan: &Scan) -> Option<Duration> {
        let Scan::Changed(sighting) = Some(scan).filter(|_| !self.cause.is_the_user())? else {
            return None;
        };
        let notes = sighting.updates.iter().filter(|it| it.is_news()).map(Update::key);
        folder::time_to_settle(folder, notes, self.settle, self.cx.clock().now())
    }

    /// Leaves the snapshot alone.
    fn put_off(&self, source: &WatchedSource, unsettled: Unsettled) -> Result<SourceReport> {
        let mut memo = source.memo.clone();
        memo.unsettled = Some(unsettled);
        self.cx.store().write(|db| db.set_memo(source.id, &memo))?;
        let note = t!("It is still being edited, so its changes are left for a later run.");
        Ok(SourceReport {
            items: memo.items,
            notes: vec![note.into()],
            is_put_off: true,
            ..SourceReport::new(source, Outcome::Unchanged)
        })
    }
}
