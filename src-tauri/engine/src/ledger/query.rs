//! Looking claims up.

use chrono::NaiveDate;

use super::Passage;
use crate::base::{ClaimId, Result, Time};
use crate::context::Context;
use crate::domain::{Claim, ClaimHistory, Evidence, LedgerQuery};
use crate::source::folder;
use crate::text::Search;

pub fn ledger(cx: &Context, watch: &str, query: &LedgerQuery) -> Result<Vec<Claim>> {
    let search = query.search.as_deref().filter(|search| !search.trim().is_empty());
    let search = search.map(Search::new);
    let at = query.on.map(|day| cx.clock().end_of(day));
    cx.store().read(|db| match (db.watch_named(watch)?, &search) {
        (_, Some(Search(readings))) if readings.is_empty() => Ok(Vec::new()),
        (watch, search) => db.claims(watch.id, search.as_ref(), at, query.limit),
    })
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
