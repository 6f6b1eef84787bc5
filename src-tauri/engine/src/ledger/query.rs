//! Looking claims up.

use super::Passage;
use crate::base::{ClaimId, Result};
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

pub fn claim(cx: &Context, id: ClaimId) -> Result<ClaimHistory> {
    cx.store().read(|db| {
        let (mut timeline, mut restorations) = (Vec::new(), Vec::new());
        for claim in db.lineage(id)? {
            timeline.push(db.claim(claim)?);
            restorations.extend(db.restorations(claim)?);
        }
        Ok(ClaimHistory {
            timeline,
            restorations,
            watch: db.watch_of(id)?.spec.name,
            evidence: db.testimony(id)?,
        })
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
