//! Looking claims up.

use chrono::NaiveDate;

use super::Passage;
use crate::base::{ClaimId, Result, Time};
use crate::context::Context;
use crate::domain::{Claim, ClaimHistory, Evidence, LedgerQuery};
use crate::source::folder;
use crate::text::Search;

/// How many claims are in memory at a time.
const PAGE: usize = 1000;

pub fn ledger(cx: &Context, watch: &str, query: &LedgerQuery) -> Result<Vec<Claim>> {
    pages(cx, watch, query)?.try_fold(Vec::new(), |mut all, page| {
        all.extend(page?);
        Ok(all)
    })
}

/// Each page is a transaction of its own, so a slow reader keeps nothing open.
pub fn pages<'a>(
    cx: &'a Context,
    watch: &str,
    query: &LedgerQuery,
) -> Result<impl Iterator<Item = Result<Vec<Claim>>> + use<'a>> {
    let search = query.search.as_deref().filter(|search| !search.trim().is_empty());
    let search = search.map(Search::new);
    let at = query.on.map(|day| cx.clock().end_of(day));
    let ids = cx.store().read(|db| match (db.watch_named(watch)?, &search) {
        (_, Some(Search(readings))) if readings.is_empty() => Ok(Vec::new()),
        (watch, search) => db.claims(watch.id, search.as_ref(), at, query.limit),
    })?;
    let pages = Vec::from_iter(ids.chunks(PAGE).map(<[_]>::to_vec)).into_iter();
    Ok(pages.map(move |page| cx.store().read(|db| db.claims_as_of(&page, at))))
}

/// With `on`, as it was known at the end of that day.
pub fn claim(cx: &Context, id: ClaimId, on: Option<NaiveDate>) -> Result<ClaimHistory> {
    let at = on.map(|day| cx.clock().end_of(day));
    let is_known = |time: &Time| at.is_none_or(|at| *time <= at);
    cx.store().read(|db| {
        let (mut timeline, mut restorations) = (Vec::new(), Vec::new());
        for claim in db.lineage(id)? {
            if is_known(&db.claim(claim)?.since) {
                timeline.push(db.claim_as_of(claim, at)?);
                restorations.extend(db.restorations(claim)?);
            }
        }
        let mut evidence = db.testimony(id)?;
        evidence.retain(|it| is_known(&it.since));
        evidence.iter_mut().for_each(|it| it.until = it.until.filter(is_known));
        restorations.retain(|it| is_known(&it.restored_at));
        restorations.iter_mut().for_each(|it| it.undone_at = it.undone_at.filter(is_known));
        Ok(ClaimHistory { timeline, restorations, watch: db.watch_of(id)?.spec.name, evidence })
    })
}

pub fn passage(cx: &Context, claim: ClaimId, item: &str) -> Result<Option<Passage>> {
    cx.store().read(|db| {
        let Some(Evidence { item, key, .. }) = db.evidence_at(claim, item)? else {
            return Ok(None);
        };
        let Some(version) = db.version_of(item.id)? else { return Ok(None) };
        let file = db.source(item.source)?.1.spec.folder().map(|it| folder::path_of(it, &item.key));
        Ok(Passage::find(&db.version(version)?, key, file))
    })
}
