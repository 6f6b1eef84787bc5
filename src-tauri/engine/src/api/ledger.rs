use chrono::NaiveTime;

use super::{
    Claim, ClaimHistory, ClaimId, ClaimState, Engine, Error, LedgerQuery, Passage, Result,
};
use crate::ledger::Evidence;
use crate::text::{terms, tokens};
use crate::triage;

impl Engine {
    /// A watch's claims, oldest first.
    pub fn ledger(&self, watch: &str, query: &LedgerQuery) -> Result<Vec<Claim>> {
        let search = query.search.as_deref().filter(|search| !search.trim().is_empty());
        let terms = search.map(|search| {
            Vec::from_iter(search.split_whitespace().flat_map(|word| terms(&tokens(word))))
        });
        let end_of_day = NaiveTime::from_hms_opt(23, 59, 59).unwrap_or_default();
        let at = query.on.map(|day| self.clock().instant(day.and_time(end_of_day)));
        self.store().read(|db| match (db.watch_named(watch)?, terms.as_deref()) {
            (_, Some([])) => Ok(Vec::new()),
            (watch, terms) => db.claims(watch.id, terms, at, query.limit),
        })
    }

    pub fn claim(&self, id: ClaimId) -> Result<ClaimHistory> {
        self.store().read(|db| {
            let timeline =
                db.lineage(id)?.into_iter().map(|id| db.claim(id)).collect::<Result<_>>()?;
            Ok(ClaimHistory {
                timeline,
                watch: db.watch_of(id)?.spec.name,
                evidence: db.testimony(id)?,
            })
        })
    }

    /// `None` if the item no longer says it.
    pub fn passage(&self, claim: ClaimId, item: &str) -> Result<Option<Passage>> {
        self.store().read(|db| {
            let Some(Evidence { item, key, .. }) = db.evidence_at(claim, item)? else {
                return Ok(None);
            };
            let Some(version) = db.version_of(item.id)? else { return Ok(None) };
            let file = db.source(item.source)?.1.spec.folder().map(|it| it.path_of(&item.key));
            Ok(Passage::find(&db.version(version)?, key, file))
        })
    }

    /// Keywords for [`Self::mute`] that would silence a claim and its like, the narrowest first.
    pub fn mute_keywords(&self, claim: ClaimId) -> Result<Vec<String>> {
        Ok(triage::keywords_for(&self.store().read(|db| db.claim(claim))?.cited))
    }

    /// Says that a correction was wrong, naming either of its claims. Returns those that hold again.
    /// The correcting claim stays, since its item does say so.
    pub fn restore(&self, id: ClaimId) -> Result<Vec<Claim>> {
        self.store().write(|db| {
            let wronged = if db.claim(id)?.state == ClaimState::Corrected {
                vec![id]
            } else {
                db.predecessors(id)?
            };
            if wronged.is_empty() {
                return Err(Error::conflict(t!(
                    "Claim {id} is not part of a correction, so there is none to reverse.",
                    id
                )));
            }
            wronged
                .into_iter()
                .map(|id| db.restore(id, self.clock().now()).and_then(|()| db.claim(id)))
                .collect()
        })
    }
}
