//! A watch's claims as they would be, with every write kept in memory.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, HashMap, HashSet};

use super::claims::{Alike, Claims, Direct};
use crate::base::{ClaimId, EvidenceId, ItemId, Result, SourceId};
use crate::domain::{Cited, Evidence, PastValue, Worded};
use crate::text::Statement;

/// Above the id of any stored evidence, so that what is added here is the newest.
const FIRST_ADDED: i64 = 1 << 62;
/// As many rows with one gist as the store gives.
const ALIKE_LIMIT: usize = 16;

type Support = BTreeMap<EvidenceId, Evidence>;

pub struct Overlay<'a> {
    stored: Direct<'a>,
    newest_stored: ClaimId,
    newest: ClaimId,
    /// Each with the claim that corrects it, if any.
    retired: HashMap<ClaimId, Option<ClaimId>>,
    /// The first words of each claim that was made here.
    made: HashMap<ClaimId, Cited>,
    added: BTreeMap<EvidenceId, Evidence>,
    by_gist: HashMap<i64, Vec<Alike>>,
    by_key: HashMap<(ItemId, i64), Vec<(EvidenceId, ClaimId)>>,
    ended: HashSet<EvidenceId>,
    /// All the standing evidence of the claims that have come up. Each is read once, because
    /// thousands of notes may share a claim and drop it one by one.
    support: RefCell<HashMap<ClaimId, Support>>,
}

impl<'a> Overlay<'a> {
    pub fn on(stored: Direct<'a>, newest: ClaimId) -> Self {
        Self {
            stored,
            newest_stored: newest,
            newest,
            retired: <_>::default(),
            made: <_>::default(),
            added: <_>::default(),
            by_gist: <_>::default(),
            by_key: <_>::default(),
            ended: <_>::default(),
            support: <_>::default(),
        }
    }

    fn support(&self, claim: ClaimId) -> Result<RefMut<'_, Support>> {
        let (all, mut read) = (self.support.borrow_mut(), Support::new());
        if !all.contains_key(&claim) && claim <= self.newest_stored {
            let stored = self.stored.evidence_for(claim, u32::MAX as usize)?;
            read.extend(stored.into_iter().map(|it| (it.id, it)));
        }
        Ok(RefMut::map(all, |all| all.entry(claim).or_insert(read)))
    }
}

impl Claims for Overlay<'_> {
    fn holds(&self, claim: ClaimId) -> Result<bool> {
        Ok(!self.retired.contains_key(&claim)
            && (claim > self.newest_stored || self.stored.holds(claim)?))
    }

    fn evidence(&self, id: EvidenceId) -> Result<Evidence> {
        self.added.get(&id).cloned().map_or_else(|| self.stored.evidence(id), Ok)
    }

    fn evidence_for(&self, claim: ClaimId, limit: usize) -> Result<Vec<Evidence>> {
        Ok(self.support(claim)?.values().rev().take(limit).cloned().collect())
    }

    fn alike(&self, gist: i64) -> Result<Vec<Alike>> {
        let added = self.by_gist.get(&gist).into_iter().flatten().rev().take(ALIKE_LIMIT).cloned();
        let all = added.chain(self.stored.alike(gist)?);
        Ok(all.filter(|(id, ..)| !self.ended.contains(id)).take(ALIKE_LIMIT).collect())
    }

    fn source_of(&self, item: ItemId) -> Result<SourceId> {
        self.stored.source_of(item)
    }

    fn current_successor(&self, claim: ClaimId) -> Result<Option<Cited>> {
        match self.retired.get(&claim) {
            Some(next) => next.map_or(Ok(None), |next| self.current_successor(next)),
            None if claim > self.newest_stored => Ok(self.made.get(&claim).cloned()),
            None => match self.stored.current_successor(claim)? {
                Some(it) if self.retired.contains_key(&it.claim) => {
                    self.current_successor(it.claim)
                }
                current => Ok(current),
            },
        }
    }

    fn past_values(&self, claim: ClaimId, limit: usize) -> Result<Vec<PastValue>> {
        if claim > self.newest_stored {
            Ok(Vec::new())
        } else {
            self.stored.past_values(claim, limit)
        }
    }

    fn add_claim(&mut self) -> Result<ClaimId> {
        self.newest.0 += 1;
        Ok(self.newest)
    }

    fn attach(&mut self, claim: ClaimId, new: &Worded) -> Result<()> {
        let id =
            EvidenceId(self.added.last_key_value().map_or(FIRST_ADDED, |(last, _)| last.0 + 1));
        let (item, filing, evidence) = (new.item.id, &new.filing, new.evidence(id, claim));
        self.by_gist.entry(filing.gist).or_default().push((id, claim, item, filing.scope.clone()));
        self.by_key.entry((item, filing.key)).or_default().push((id, claim));
        if claim > self.newest_stored {
            self.made.entry(claim).or_insert_with(|| evidence.cite());
        }
        self.support(claim)?.insert(id, evidence.clone());
        self.added.insert(id, evidence);
        Ok(())
    }

    /// No finding depends on it.
    fn requote(&mut self, _: ItemId, _: &Statement) -> Result<()> {
        Ok(())
    }

    fn end_evidence(&mut self, item: ItemId, key: i64) -> Result<Vec<ClaimId>> {
        let mut rows = self.stored.db.evidence_by_key(item, key)?;
        rows.extend(self.by_key.remove(&(item, key)).unwrap_or_default());
        rows.retain(|&(id, _)| self.ended.insert(id));
        for (id, claim) in &rows {
            self.support(*claim)?.remove(id);
        }
        Ok(rows.into_iter().map(|(_, claim)| claim).collect())
    }

    fn retire(&mut self, claim: ClaimId, successor: Option<ClaimId>) -> Result<()> {
        self.retired.insert(claim, successor);
        Ok(())
    }
}
