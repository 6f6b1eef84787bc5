//! A look at one source: from what came back to a snapshot and a queue that agree with it.

use chrono::TimeDelta;

use super::articles::{self, Articles};
use super::{Scan, Scanner, Sighting, compare};
use crate::base::{Result, short_hash};
use crate::domain::{
    ChangeKind, Memo, NewSetAside, Outcome, Skipped, Snapshot, SourceKind, SourceReport, Update,
    WatchedSource, Web, notice,
};
use crate::source::web::{self, Download};
use crate::source::{Listing, Reading, Source, kinds};
use crate::store::Db;
use crate::text::{Document, ItemKind};

/// An entry that was published this long before the last look, and before the newest one known,
/// is backfill.
const BACKFILL_AGE: TimeDelta = TimeDelta::days(2);

impl Scanner {
    /// Notes that sources have been seen, and are known to be the same without a look at their snapshots.
    pub(super) fn note_unmoved(&self, sources: &[WatchedSource]) -> Result<()> {
        let now = self.cx.clock().now();
        self.cx.store().write(|db| {
            sources.iter().try_for_each(|source| {
                db.set_seen(source.id, now, &[])?;
                self.end_outage(db, source)?;
                db.set_memo(source.id, &source.memo)
            })
        })
    }

    pub(super) fn look_at_web(
        &self,
        source: &WatchedSource,
        web: &Web,
        kind: &dyn Source,
        Download { body, validators, has_stray_bytes }: Download,
    ) -> Result<SourceReport> {
        let (now, mut memo) = (self.cx.clock().now(), source.memo.clone());
        let believed = |reading: Reading| match self.accepts(source) {
            true => Ok(reading),
            false => memo.check(&reading.shape).map(|()| reading),
        };
        let Reading { mut listing, surroundings, shape, feeds, cursor, title, .. } =
            match web::read(kind, web, &body).and_then(believed) {
                Ok(reading) => reading,
                Err(error) => return self.unseen(source, error),
            };

        let (about, snapshot) = (kind.about(), self.snapshot(source)?);
        let Articles { learned, notes } = match about.lists_articles {
            true => articles::read(&self.cx, snapshot.as_ref(), &mut listing, &mut memo.unread)?,
            false => Articles::default(),
        };
        let surroundings = Document::surroundings(surroundings);
        let flips = about.may_flip && memo.enter(state(&listing, &surroundings), now);
        let old_before =
            source.last_seen.map(|seen| memo.newest.unwrap_or(seen).min(seen - BACKFILL_AGE));
        let change_kind = |update: &Update| match update {
            Update::New(new) if new.marks.published.is_some_and(|it| Some(it) < old_before) => {
                ChangeKind::Backfill
            }
            Update::Changed(_, it) if it.marks.link.iter().any(|it| learned.contains(it)) => {
                ChangeKind::Quiet
            }
            _ if flips => ChangeKind::Flip,
            _ => ChangeKind::News,
        };
        memo.cursor = cursor;
        memo.newest =
            listing.items.iter().map(|item| item.published).fold(memo.newest, Option::max);
        memo.read(shape, listing.items.len());
        let mut scan = super::compare(snapshot, Ok(listing)).with(self.surroundings(
            source,
            web,
            surroundings,
        )?);
        if let Scan::Changed(sighting) = &mut scan
            && about.is_ranked
        {
            sighting.gap = false;
        }
        let mut report = self.commit(source, scan, change_kind, |db, outcome| {
            memo.fetched(body.hash(), validators, outcome == Outcome::Changed, now);
            db.set_memo(source.id, &memo)?;
            if about.kind() == SourceKind::FEED {
                db.entitle(source.id, &title)?;
            }
            db.set_body(source.id, &Web { kind: Some(about.kind()), ..web.clone() }, &body)
        })?;
        report.notes.extend(notes);
        if has_stray_bytes {
            let note =
                t!("Some bytes of the answer are not valid in its encoding, and were read as “�”.");
            report.notes.push(note.into());
        }
        if report.outcome == Outcome::Baseline {
            report.notes.extend(
                feeds
                    .first()
                    .map(|feed| t!("The page has a feed, which may suit you better: {feed}", feed)),
            );
        }
        Ok(report)
    }

    /// After an edit of the filters or an upgrade of Tidings, reads the last body again as the next
    /// will be read, and takes the difference in quietly. Returns the source's memo after that.
    pub(super) fn read_again(&self, source: &WatchedSource, web: &Web) -> Result<Memo> {
        let kind = web.kind.as_ref().and_then(|kind| kinds::named(kind).ok());
        if let Some(kind) = kind.filter(|it| it.about().is_crawled) {
            return self.read_site_again(source, kind, web);
        }
        let (store, mut memo) = (self.cx.store(), source.memo.clone());
        let (body, mut snapshot) =
            store.read(|db| Ok((db.body(source.id)?, db.snapshot(source.id)?)))?;
        // What the next fetch finds in frames, or behind a stub, has been there all along.
        let page = body.as_ref().filter(|_| web.kind == Some(SourceKind::PAGE));
        memo.needs_baseline |= page.is_some_and(|it| web::is_incomplete(it, &web.filters));
        // If the new filters are for a page that has been redesigned, the old one has no match.
        let reading = kind.zip(body).and_then(|(kind, body)| web::read(kind, web, &body).ok());
        let Reading { mut listing, surroundings, shape, .. } = reading.unwrap_or_default();
        if kind.is_some_and(|kind| kind.about().lists_articles) {
            articles::keep(&self.cx, &snapshot, &mut listing)?;
        }
        snapshot.values_mut().for_each(|seen| seen.marks.stamp = None);
        memo.read(shape, listing.items.len());
        memo.forget_body();
        let mut updates = super::sight(snapshot, listing).updates;
        updates.extend(self.surroundings(source, web, Document::surroundings(surroundings))?);
        store.write(|db| {
            updates
                .iter()
                .try_for_each(|update| db.apply(source.id, self.run, update, ChangeKind::Quiet))?;
            db.set_memo(source.id, &memo)
        })?;
        Ok(memo)
    }

    fn surroundings(
        &self,
        source: &WatchedSource,
        web: &Web,
        document: Document,
    ) -> Result<Option<Update>> {
        let seen = self.cx.store().read(|db| db.surroundings(source.id))?;
        Ok(compare::surroundings(&web.url, document, seen.as_ref()))
    }

    pub(super) fn snapshot(&self, source: &WatchedSource) -> Result<Option<Snapshot>> {
        let seen = source.last_seen.filter(|_| !source.memo.needs_baseline);
        seen.map(|_| self.cx.store().read(|db| db.snapshot(source.id))).transpose()
    }

    /// Commits the snapshot, the queue and what `also` writes, together. `kind` sorts the news.
    pub(super) fn commit(
        &self,
        source: &WatchedSource,
        scan: Scan,
        kind: impl Fn(&Update) -> ChangeKind,
        also: impl FnOnce(&Db, Outcome) -> Result<()>,
    ) -> Result<SourceReport> {
        self.commit_after(&[], source, scan, kind, also)
    }

    /// The same, with updates that go first and are not news.
    pub(super) fn commit_after(
        &self,
        quiet: &[Update],
        source: &WatchedSource,
        scan: Scan,
        kind: impl Fn(&Update) -> ChangeKind,
        also: impl FnOnce(&Db, Outcome) -> Result<()>,
    ) -> Result<SourceReport> {
        let (outcome, Sighting { updates, skipped, items, gap }) = match scan {
            Scan::Baseline(sighting) => (Outcome::Baseline, sighting),
            Scan::Unchanged(sighting) => (Outcome::Unchanged, sighting),
            Scan::Changed(sighting) => (Outcome::Changed, sighting),
            Scan::Unseen(error) => return self.unseen(source, error),
        };
        let (now, watch) = (self.cx.clock().now(), self.watch.id);
        let kind = |update: &Update| match (outcome, update) {
            (Outcome::Baseline, _) => ChangeKind::Quiet,
            // Only a note has nothing beside its text.
            (_, Update::Reformatted(_, it))
                if source.spec.web().is_some() || it.document.kind != ItemKind::Note =>
            {
                ChangeKind::Marginal
            }
            _ if update.is_news() => kind(update),
            _ => ChangeKind::Quiet,
        };
        let is_news = |it: &&Skipped| {
            let is_known = source.skipped.iter().any(|known| known.item == it.item);
            !it.fleeting && (!is_known || source.memo.newly_locked.contains(&it.item))
        };
        let newly_skipped: Vec<&Skipped> = skipped.iter().filter(is_news).collect();
        let gap = gap.then(|| notice::gap(watch, source));
        self.cx.store().write(|db| {
            let quiet = quiet.iter().map(|update| (update, ChangeKind::Quiet));
            for (update, kind) in quiet.chain(updates.iter().map(|update| (update, kind(update)))) {
                db.apply(source.id, self.run, update, kind)?;
            }
            if outcome != Outcome::Baseline {
                db.set_aside(self.run, now, &rolled_off(db, source, &updates)?)?;
            }
            db.set_seen(source.id, now, &skipped)?;
            self.end_outage(db, source)?;
            let skipped =
                (!newly_skipped.is_empty()).then(|| notice::skipped(watch, source, &newly_skipped));
            skipped.iter().chain(&gap).try_for_each(|entry| db.file(entry, now).map(drop))?;
            also(db, outcome)
        })?;

        let notes = Vec::from_iter(gap.map(|gap| gap.body));
        let mut report =
            SourceReport { items, skipped, notes, ..SourceReport::new(source, outcome) };
        for update in updates.into_iter().filter(|update| kind(update) != ChangeKind::Quiet) {
            match update {
                Update::New(content) => report.new.push(content.key),
                Update::Changed(_, content) => report.changed.push(content.key),
                Update::Gone(_, key) => report.gone.push(key),
                Update::Reformatted(..) | Update::Relabelled(..) | Update::RolledOff(..) => {}
            }
        }
        if outcome == Outcome::Changed
            && [&report.new, &report.changed, &report.gone].iter().all(|it| it.is_empty())
        {
            report.outcome = Outcome::Unchanged;
        }
        Ok(report)
    }
}

fn rolled_off(db: &Db, source: &WatchedSource, updates: &[Update]) -> Result<Vec<NewSetAside>> {
    let mut all = Vec::new();
    for update in updates {
        if let Update::RolledOff(item, key) = update
            && let Some(version) = db.version_of(*item)?
        {
            let Document { title, text, .. } = db.version(version)?;
            let words = if title.is_empty() { text } else { title };
            all.push(NewSetAside::rolled_off(source.id, key.clone(), &words));
        }
    }
    Ok(all)
}

/// A hash of all the content, in any order.
fn state(listing: &Listing, surroundings: &Document) -> i64 {
    let documents = listing.items.iter().flat_map(|item| &item.document).chain([surroundings]);
    documents.map(|it| short_hash([it.title.as_str(), &it.text])).fold(0, i64::wrapping_add)
}
