//! A look at a whole site: from a crawl to a snapshot, with each page's body kept for a later reading.

use std::collections::HashSet;

use super::template::Template;
use super::{Scan, Scanner};
use crate::base::Result;
use crate::domain::{
    ChangeKind, Memo, Shape, SourceError, SourceReport, Update, WatchedSource, Web,
};
use crate::source::web::crawl::{self, Tour};
use crate::source::{Item, Listing, Source, web};

/// A site of at least this many pages is in doubt once it has lost half of them in one run.
const EMPTIED_FROM: usize = 10;

impl Scanner {
    pub(super) fn look_at_site(
        &self,
        source: &WatchedSource,
        mut tour: Tour,
    ) -> Result<SourceReport> {
        let (store, mut memo, listing) = (self.cx.store(), source.memo.clone(), tour.listing());
        let (before, now) = (memo.items, listing.items.len());
        if before >= EMPTIED_FROM && now * 2 < before && !self.accepts(source) {
            let doubt = t!("Of its {} pages, only {} are left.", before, now);
            return self.unseen(source, SourceError::Doubtful(doubt));
        }
        let is_partial = tour.waiting > 0 || !listing.skipped.is_empty();
        let mut scan = super::compare(self.snapshot(source)?, Ok(listing));
        let mut template = Template::default();
        if let Scan::Changed(sighting) | Scan::Unchanged(sighting) = &mut scan {
            let pages = now.saturating_sub(tour.waiting);
            template = store.read(|db| {
                Template::take_out(db, &mut sighting.updates, pages, &mut memo.template)
            })?;
        }
        memo.template.retain(|_| is_partial);
        memo.read(Shape::default(), now);

        // The baseline may take several runs.
        let late = tour.pages.values().filter(|it| !it.is_news).map(|it| it.url.as_str());
        let late = HashSet::<&str>::from_iter(late);
        let kind = |update: &Update| match update {
            Update::New(new) if late.contains(new.key.as_str()) => ChangeKind::Quiet,
            _ => ChangeKind::News,
        };
        let mut report = self.commit_after(&template.quiet, source, scan, kind, |db, _| {
            let kept = HashSet::<_>::from_iter(tour.pages.values().map(|it| &it.url));
            for page in db.site_pages(source.id)?.iter().filter(|it| !kept.contains(&it.url)) {
                db.forget_site_page(source.id, &page.url)?;
            }
            tour.pages.values().try_for_each(|page| db.save_site_page(source.id, page))?;
            tour.fresh
                .iter()
                .try_for_each(|(url, (_, body))| db.save_site_body(source.id, url, body))?;
            db.set_memo(source.id, &memo)
        })?;
        report.notes.extend(template.note());
        let waiting = crate::base::count(tour.waiting, "page");
        report.notes.extend((tour.waiting > 0).then(|| {
            t!("The next run goes on with {waiting} that this one did not reach.", waiting)
        }));
        Ok(report)
    }

    /// As [`Self::read_again`], for each page. One that the new filters do not fit stays as it was.
    pub(super) fn read_site_again(
        &self,
        source: &WatchedSource,
        kind: &dyn Source,
        web: &Web,
    ) -> Result<Memo> {
        let (store, mut memo) = (self.cx.store(), source.memo.clone());
        let mut items = Vec::new();
        for page in store.read(|db| db.site_pages(source.id))? {
            let Some(body) = store.read(|db| db.site_body(source.id, &page.url))? else { continue };
            let reading =
                crawl::unpack(page.url.clone(), body).and_then(|it| web::read(kind, web, &it));
            let item = reading.ok().and_then(|mut it| it.listing.items.pop());
            items.push(item.unwrap_or(Item { key: page.url.into(), ..Item::default() }));
        }
        memo.read(Shape::default(), items.len());
        let listing = Listing { items, complete: true, ..Listing::default() };
        let updates = super::sight(store.read(|db| db.snapshot(source.id))?, listing).updates;
        store.write(|db| {
            updates
                .iter()
                .try_for_each(|it| db.apply(source.id, self.run, it, ChangeKind::Quiet))?;
            db.set_memo(source.id, &memo)
        })?;
        Ok(memo)
    }
}
