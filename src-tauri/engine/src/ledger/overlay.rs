//! A watch's claims as they would be, with every write kept in memory.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::claims::{Alike, Claims, Direct};
use crate::base::{ClaimId, EvidenceId, ItemId, Result, SourceId};
use crate::domain::{Cited, Earlier, Evidence, PastValue, Worded};
use crate::text::Statement;

/// Above the id of any stored evidence, so that what is added here is the newest.
const FIRST_ADDED: i64 = 1 << 62;

const NO_LIMIT: usize = u32::MAX as usize;

type Support = BTreeMap<EvidenceId, Evidence>;

pub struct Overlay<'a> {
    stored: Direct<'a>,
    newest_stored: ClaimId,
    newest: ClaimId,
    /// Whether each claim that has been retired or restored here holds.
    holds: HashMap<ClaimId, bool>,
    /// The corrections that have been made or seconded here, from either side.
    correctors: HashMap<ClaimId, BTreeSet<ClaimId>>,
    corrected_by: HashMap<ClaimId, BTreeSet<ClaimId>>,
    /// The oldest claim that each one has corrected here.
    first_corrected: HashMap<ClaimId, ClaimId>,
    added: BTreeMap<EvidenceId, Evidence>,
    /// The last evidence that each claim has been given here, with its gist.
    latest: HashMap<ClaimId, (EvidenceId, i64)>,
    by_key: HashMap<(ItemId, i64), Vec<(EvidenceId, ClaimId)>>,
    ended: HashSet<EvidenceId>,
    /// All the standing evidence of the claims that have come up. Each is read once, because
    /// thousands of notes may share a claim and drop it one by one.
    support: RefCell<HashMap<ClaimId, Support>>,
    /// Likewise for the gists that have come up, oldest first. What has ended is dropped when it is met.
    by_gist: RefCell<HashMap<i64, Vec<Alike>>>,
}

impl<'a> Overlay<'a> {
    pub fn on(stored: Direct<'a>, newest: ClaimId) -> Self {
        Self {
            stored,
            newest_stored: newest,
            newest,
            holds: <_>::default(),
            correctors: <_>::default(),
            corrected_by: <_>::default(),
            first_corrected: <_>::default(),
            added: <_>::default(),
            latest: <_>::default(),
            by_gist: <_>::default(),
            by_key: <_>::default(),
            ended: <_>::default(),
            support: <_>::default(),
        }
    }

    /// The claim as a value in a line of corrections.
    fn value(&self, claim: ClaimId) -> Result<PastValue> {
        let stored = if claim > self.newest_stored {
            None
        } else {
            self.stored.past_values(claim, 1)?.pop()
        };
        let mut value = stored.unwrap_or(PastValue {
            earlier: Earlier { statement: String::new(), since: self.stored.now },
            gist: 0,
            run: self.stored.watch.runs,
            was_a_correction: false,
        });
        if let Some((id, gist)) = self.latest.get(&claim) {
            (value.gist, value.earlier.statement) = (*gist, self.added[id].text.clone());
        }
        Ok(value)
    }

    fn with_gist(&self, gist: i64) -> Result<RefMut<'_, Vec<Alike>>> {
        let all = self.by_gist.borrow_mut();
        let mut read =
            if all.contains_key(&gist) { Vec::new() } else { self.stored.alike(gist, NO_LIMIT)? };
        read.reverse();
        Ok(RefMut::map(all, |all| all.entry(gist).or_insert(read)))
    }

    fn support(&self, claim: ClaimId) -> Result<RefMut<'_, Support>> {
        let (all, mut read) = (self.support.borrow_mut(), Support::new());
        if !all.contains_key(&claim) && claim <= self.newest_stored {
            let stored = self.stored.evidence_for(claim, NO_LIMIT)?;
            read.extend(stored.into_iter().map(|it| (it.id, it)));
        }
        Ok(RefMut::map(all, |all| all.entry(claim).or_insert(read)))
    }
}

impl Claims for Overlay<'_> {
    fn holds(&self, claim: ClaimId) -> Result<bool> {
        match self.holds.get(&claim) {
            Some(&holds) => Ok(holds),
            None => Ok(claim > self.newest_stored || self.stored.holds(claim)?),
        }
    }

    fn evidence(&self, id: EvidenceId) -> Result<Evidence> {
        self.added.get(&id).cloned().map_or_else(|| self.stored.evidence(id), Ok)
    }

    fn evidence_for(&self, claim: ClaimId, limit: usize) -> Result<Vec<Evidence>> {
        Ok(self.support(claim)?.values().rev().take(limit).cloned().collect())
    }

    fn alike(&self, gist: i64, limit: usize) -> Result<Vec<Alike>> {
        let mut all = self.with_gist(gist)?;
        let standing = std::iter::from_fn(|| all.pop()).filter(|(id, ..)| !self.ended.contains(id));
        let newest = Vec::from_iter(standing.take(limit));
        all.extend(newest.iter().rev().cloned());
        Ok(newest)
    }

    fn source_of(&self, item: ItemId) -> Result<SourceId> {
        self.stored.source_of(item)
    }

    fn cite(&self, claim: ClaimId) -> Result<Cited> {
        let last = || self.latest.get(&claim).map(|(id, _)| self.added[id].cite());
        let known = self.support(claim)?.values().next().map(Evidence::cite).or_else(last);
        known.map_or_else(|| Ok(self.stored.db.last_evidence(claim)?.cite()), Ok)
    }

    fn correctors(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        if self.holds(claim)? {
            return Ok(Vec::new());
        }
        Ok(merged(self.stored.correctors(claim)?, self.correctors.get(&claim)))
    }

    fn corrected_by(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        let mut claims = merged(self.stored.corrected_by(claim)?, self.corrected_by.get(&claim));
        claims.retain(|it| self.holds.get(it) != Some(&true));
        Ok(claims)
    }

    fn past_values(&self, claim: ClaimId, limit: usize) -> Result<Vec<PastValue>> {
        let (mut values, mut next) = (Vec::new(), Some(claim));
        while let Some(claim) = next.filter(|_| values.len() < limit) {
            let stored = self.stored.db.predecessors(claim)?;
            next =
                stored.first().into_iter().chain(self.first_corrected.get(&claim)).min().copied();
            values.push(PastValue { was_a_correction: next.is_some(), ..self.value(claim)? });
        }
        Ok(values)
    }

    fn add_claim(&mut self) -> Result<ClaimId> {
        self.newest.0 += 1;
        Ok(self.newest)
    }

    fn attach(&mut self, claim: ClaimId, new: &Worded) -> Result<()> {
        let id =
            EvidenceId(self.added.last_key_value().map_or(FIRST_ADDED, |(last, _)| last.0 + 1));
        let (item, filing, evidence) = (new.item.id, &new.filing, new.evidence(id, claim));
        self.latest.insert(claim, (id, filing.gist));
        self.with_gist(filing.gist)?.push((id, claim, item, filing.scope.clone()));
        self.by_key.entry((item, filing.key)).or_default().push((id, claim));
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
        self.holds.insert(claim, false);
        let Some(successor) = successor else { return Ok(()) };
        let first = self.first_corrected.entry(successor).or_insert(claim);
        *first = claim.min(*first);
        self.second(claim, successor)
    }

    fn second(&mut self, claim: ClaimId, seconder: ClaimId) -> Result<()> {
        self.correctors.entry(claim).or_default().insert(seconder);
        self.corrected_by.entry(seconder).or_default().insert(claim);
        Ok(())
    }

    fn restore(&mut self, claim: ClaimId) -> Result<()> {
        self.holds.insert(claim, true);
        Ok(())
    }
}

fn merged(stored: Vec<ClaimId>, added: Option<&BTreeSet<ClaimId>>) -> Vec<ClaimId> {
    let all = BTreeSet::from_iter(stored.into_iter().chain(added.into_iter().flatten().copied()));
    all.into_iter().collect()
}
