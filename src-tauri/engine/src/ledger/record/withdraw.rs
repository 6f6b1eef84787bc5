//! Claims that no item makes any more, and the claims that hold again once those are gone.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Claims, Recorder};
use crate::base::{ClaimId, Result};
use crate::domain::{Edit, Finding, Likeness, Observation, Worded};
use crate::ledger::succession::find_corrector;
use crate::text::{ItemKind, Stake, Statement, tokens};

/// How many new statements with the same values are compared with a correction that has gone.
const HEIRS: usize = 16;

/// A claim, with the observation that has brought it up.
type Occasioned<'o> = (&'o Observation, ClaimId);

/// A run's new statements, by their item's key and their values.
type Heirs = HashMap<(String, BTreeSet<String>), Vec<(ClaimId, Likeness)>>;

impl<C: Claims> Recorder<'_, C> {
    /// Withdraws those of the claims that no item makes any more. Returns the ones that have really
    /// gone: the others have only been cut into other statements, or filtered out.
    pub(super) fn withdraw<'o>(
        &mut self,
        orphans: Vec<(&'o Observation, Vec<ClaimId>)>,
    ) -> Result<Vec<Occasioned<'o>>> {
        let mut withdrawn = Vec::new();
        for (seen, claims) in orphans {
            let mut ended = Vec::new();
            for claim in self.holding(&claims)? {
                if !self.is_made(claim)? {
                    self.claims.retire(claim, None)?;
                    ended.push(claim);
                }
            }
            let finding = match (&seen.edit, ended.first()) {
                (Edit::Removed(old), Some(&claim)) => Some(removal(seen, old, claim)),
                (Edit::Lapsed { evidence, is_news: true }, Some(_)) => {
                    let stake = Stake::of(&tokens(&evidence.text));
                    Some(Finding::new(evidence.cite(), seen).at_stake(stake))
                }
                _ if self.removed.contains(&seen.from.source) => None,
                _ => continue,
            };
            self.brief.withdrawn.extend(finding);
            withdrawn.extend(ended.into_iter().map(|claim| (seen, claim)));
        }
        Ok(withdrawn)
    }

    /// Returns what the `withdrawn` claims had corrected. A correction that its item now has in
    /// other words has not gone, and releases nothing.
    pub(super) fn release_corrected<'o>(
        &mut self,
        withdrawn: Vec<Occasioned<'o>>,
    ) -> Result<Vec<Occasioned<'o>>> {
        let (mut released, mut news) = (Vec::new(), None);
        for (seen, claim) in withdrawn {
            let corrected = self.claims.corrected_by(claim)?;
            if corrected.is_empty() {
                continue;
            }
            let gone = Likeness::of(&self.claims.cite(claim)?.statement);
            let news = news.get_or_insert_with(|| by_item_and_values(&self.brief.new));
            let mut heirs = news
                .get(&(seen.to.key.clone(), gone.values.clone()))
                .into_iter()
                .flatten()
                .take(HEIRS);
            match heirs.find(|(_, new)| new.resembles(&gone)) {
                Some(&(heir, _)) => {
                    corrected.into_iter().try_for_each(|it| self.claims.second(it, heir))?;
                }
                None => released.extend(corrected.into_iter().map(|it| (seen, it))),
            }
        }
        Ok(released)
    }

    /// Restores each of the claims that an item still makes, unless an item also makes one of its
    /// corrections. In place of one that no item makes, it tries those that that one corrected.
    pub(super) fn restore(&mut self, mut claims: Vec<Occasioned>) -> Result<()> {
        // No item makes these, nor any correction of them, so no search need pass them again.
        let mut gone = HashSet::new();
        claims.reverse();
        while let Some((seen, claim)) = claims.pop() {
            if gone.contains(&claim)
                || self.claims.holds(claim)?
                || self.is_disputed(claim, &gone)?
            {
                continue;
            }
            if let Some(evidence) = self.claims.evidence_for(claim, 1)?.first() {
                self.claims.restore(claim)?;
                self.brief.new.push(Finding::restored(evidence, seen));
            } else {
                gone.insert(claim);
                claims.extend(self.claims.corrected_by(claim)?.into_iter().map(|it| (seen, it)));
            }
        }
        Ok(())
    }

    fn is_disputed(&self, claim: ClaimId, gone: &HashSet<ClaimId>) -> Result<bool> {
        let correctors =
            |it| if gone.contains(&it) { Ok(Vec::new()) } else { self.claims.correctors(it) };
        let counts = |it| Ok(self.claims.holds(it)? || self.is_made(it)?);
        Ok(find_corrector(claim, correctors, counts)?.is_some())
    }

    fn is_made(&self, claim: ClaimId) -> Result<bool> {
        Ok(!self.claims.evidence_for(claim, 1)?.is_empty())
    }
}

fn removal(seen: &Observation, old: &Statement, claim: ClaimId) -> Finding {
    let finding = Finding::new(Worded::new(&seen.from, old).cite(claim), seen);
    // Teasers are cut all the time, and a record that goes takes its details with it.
    let is_detail =
        seen.headline.is_some() && (!old.path.is_empty() || finding.cited.is_technical());
    let counts = seen.from.kind != ItemKind::Entry && !is_detail;
    finding.at_stake(Stake::of(tokens(&old.text).iter().filter(|_| counts)))
}

fn by_item_and_values(findings: &[Finding]) -> Heirs {
    let mut all = Heirs::new();
    for Finding { cited, .. } in findings {
        let likeness = Likeness::of(&cited.statement);
        let key = (cited.item.clone(), likeness.values.clone());
        all.entry(key).or_default().push((cited.claim, likeness));
    }
    all
}
