//! Enters observations in the ledger, and says what that changed.

mod admit;
mod correct;
mod facts;
mod rivals;
mod withdraw;

use self::facts::Facts;
use super::claims::{Claims, Direct};
use super::overlay::Overlay;
use super::rulings::Rulings;
use crate::base::{ClaimId, Result, SourceId, Time};
use crate::domain::{Brief, Edit, Finding, Observation, Relation, Watch, Worded};
use crate::store::Db;
use crate::text::{Form, Statement, Verdict};

/// Returns the findings, but not yet what still holds.
pub fn record(db: &Db, watch: &Watch, now: Time, observations: &[Observation]) -> Result<Brief> {
    Recorder::new(Direct::new(db, watch, now), db, watch, now)?.enter(observations)
}

/// The findings that [`record`] would return. It only reads.
pub fn foresee(db: &Db, watch: &Watch, now: Time, observations: &[Observation]) -> Result<Brief> {
    let claims = Overlay::on(Direct::new(db, watch, now), db.newest_claim()?);
    Recorder::new(claims, db, watch, now)?.enter(observations)
}

struct Recorder<'a, C> {
    claims: C,
    watch: &'a Watch,
    now: Time,
    /// Claims after this one are the present run's own, and cannot be corrected by it.
    newest_before: ClaimId,
    rulings: Rulings,
    /// The sources that are no longer watched. What they corrected holds again.
    removed: Vec<SourceId>,
    facts: Facts,
    brief: Brief,
}

impl<'a, C: Claims> Recorder<'a, C> {
    fn new(claims: C, db: &Db, watch: &'a Watch, now: Time) -> Result<Self> {
        Ok(Self {
            claims,
            watch,
            now,
            newest_before: db.newest_claim()?,
            rulings: Rulings::load(db, watch.id)?,
            removed: db.removed_sources(watch.id)?,
            facts: Facts::default(),
            brief: Brief::default(),
        })
    }

    fn enter(mut self, observations: &[Observation]) -> Result<Brief> {
        // The claims that have lost an item's support, and those that may hold again.
        let (mut orphans, mut freed) = (Vec::new(), Vec::new());
        for seen in observations {
            match &seen.edit {
                // A heading is a claim only once it has been told.
                Edit::Learned(new) if new.form == Form::Heading => {}
                Edit::Learned(new) => {
                    _ = self.admit(&Worded::filed(&seen.to, new, seen.filing.as_deref()))?
                }
                Edit::Added(new) => self.add(seen, &Worded::new(&seen.to, new))?,
                Edit::Revised { old, new, verdict: Verdict::Overturns(stake), .. } => {
                    self.correct(seen, old, &Worded::new(&seen.to, new), *stake)?;
                }
                Edit::Revised { old, new, verdict, .. } => self.reword(seen, old, new, *verdict)?,
                Edit::Removed(old) => orphans.push((seen, self.release_or_make(&seen.from, old)?)),
                Edit::Forgotten(old) => {
                    orphans.push((seen, self.claims.end_evidence(seen.from.id, old.key())?));
                }
                Edit::Lapsed { evidence, .. } => {
                    orphans.push((seen, self.claims.end_evidence(evidence.item.id, evidence.key)?));
                }
                Edit::Restored(evidence) => freed.push((seen, evidence.claim)),
            }
        }
        // Last, because another item may have corrected a claim or taken it up in the meantime.
        let withdrawn = self.withdraw(orphans)?;
        freed.extend(self.release_corrected(withdrawn)?);
        self.restore(freed)?;
        self.facts.label(&mut self.brief);
        self.claims.finish().map(|()| self.brief)
    }

    fn add(&mut self, seen: &Observation, new: &Worded) -> Result<()> {
        for rival in seen.rivals.iter().filter(|it| it.relation == Relation::Repeats) {
            if self.claims.holds(rival.evidence.claim)? {
                return self.claims.attach(rival.evidence.claim, new);
            }
        }
        let (claim, is_fresh) = self.admit(new)?;
        // A claim that has stood beside its rivals does not overturn them by being made once more.
        if claim <= self.newest_before {
            return Ok(());
        }
        let finding = Finding::new(new.cite(claim), seen);
        if let Some(kept) = self.kept_against(seen, &finding.cited)? {
            return self.claims.retire(claim, Some(kept));
        }
        let is_told = self.meet_rivals(seen, &finding)?;
        if is_fresh && !is_told {
            self.brief.new.push(finding);
        }
        Ok(())
    }

    fn reword(
        &mut self,
        seen: &Observation,
        old: &Statement,
        new: &Statement,
        verdict: Verdict,
    ) -> Result<()> {
        if seen.from == seen.to && old.key() == new.key() && (old.is_claim() || !new.is_claim()) {
            return self.claims.requote(seen.to.id, new);
        }
        let mut claims = self.claims.end_evidence(seen.from.id, old.key())?;
        let new = Worded::new(&seen.to, new);
        // A headline that is marked as corrected falls with the rest, whichever item comes first.
        let has_fallen = claims.iter().any(|&claim| self.facts.has_fallen(claim));
        let mut told = verdict == Verdict::Extends && !has_fallen && self.repeated(&new)?.is_none();
        if told {
            claims = self.holding(&claims)?;
        }
        for &claim in &claims {
            self.claims.attach(claim, &new)?;
        }
        if claims.is_empty() && (told || new.statement.form != Form::Heading) {
            let (claim, is_fresh) = self.admit(&new)?;
            claims.push(claim);
            told &= is_fresh;
        }
        if told {
            let mut finding = Finding::new(new.cite(claims[0]), seen);
            finding.basis.extends = Some(old.text.clone());
            self.brief.new.push(finding);
        }
        Ok(())
    }

    fn holding(&self, claims: &[ClaimId]) -> Result<Vec<ClaimId>> {
        let holds = |&claim: &ClaimId| {
            self.claims.holds(claim).map(|holds| holds.then_some(claim)).transpose()
        };
        claims.iter().filter_map(holds).collect()
    }
}

#[cfg(test)]
mod tests;
