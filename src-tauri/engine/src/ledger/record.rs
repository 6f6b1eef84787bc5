//! Enters observations in the ledger, and says what that changed.

use std::collections::HashSet;

use super::claims::{Claims, Direct};
use super::overlay::Overlay;
use crate::base::{ClaimId, Result, Time};
use crate::domain::{
    Basis, Brief, Cited, Edit, Evidence, Filing, Finding, HELD_AFTER, ItemRef, Observation,
    PastValue, Relation, Rival, Watch, Whereabouts, Worded,
};
use crate::store::Db;
use crate::text::{Form, ItemKind, Stake, Statement, Verdict, gist, judge, tokens, words};

/// A value is a counter if it moves now, and has moved this often within this many runs or days.
const COUNTER_MOVES: usize = 3;
const COUNTER_SPAN: i64 = 6;

/// How many earlier values are searched for a flip back.
const HISTORY: usize = 6;

/// How many of the places that make a claim are looked at. Thousands of notes may share a line.
const WITNESSES: usize = 8;
/// How many statements with one gist are looked at, for the same reason.
const ALIKE_LIMIT: usize = 16;

/// Returns the findings, but not yet what still holds.
pub fn record(db: &Db, watch: &Watch, now: Time, observations: &[Observation]) -> Result<Brief> {
    enter(Direct { db, watch, now }, db.newest_claim()?, watch, now, observations)
}

/// The findings that [`record`] would return. It only reads.
pub fn foresee(db: &Db, watch: &Watch, now: Time, observations: &[Observation]) -> Result<Brief> {
    let newest = db.newest_claim()?;
    enter(Overlay::on(Direct { db, watch, now }, newest), newest, watch, now, observations)
}

fn enter(
    claims: impl Claims,
    newest_before: ClaimId,
    watch: &Watch,
    now: Time,
    observations: &[Observation],
) -> Result<Brief> {
    let mut recorder = Recorder { claims, watch, now, newest_before, brief: Brief::default() };
    let mut orphans = Vec::new();
    for seen in observations {
        match &seen.edit {
            // A heading is a claim only once it has been told.
            Edit::Learned(new) if new.form == Form::Heading => {}
            Edit::Learned(new) => {
                _ = recorder.admit(&Worded::filed(&seen.to, new, seen.filing.as_deref()))?
            }
            Edit::Added(new) => recorder.add(seen, &Worded::new(&seen.to, new))?,
            Edit::Revised { old, new, verdict: Verdict::Overturns(stake), .. } => {
                recorder.correct(seen, old, &Worded::new(&seen.to, new), *stake)?;
            }
            Edit::Revised { old, new, verdict, .. } => recorder.reword(seen, old, new, *verdict)?,
            Edit::Removed(old) => {
                orphans.push((seen, old, recorder.release_or_make(&seen.from, old)?))
            }
            Edit::Lapsed { evidence, .. } => recorder.lapse(seen, evidence)?,
            Edit::Forgotten(old) => {
                orphans.push((seen, old, recorder.claims.end_evidence(seen.from.id, old.key())?))
            }
        }
    }
    // Last, because another item may have corrected the claim or taken it up in the meantime.
    for (seen, old, claims) in orphans {
        recorder.withdraw(seen, old, &claims)?;
    }
    Ok(recorder.brief)
}

struct Recorder<'a, C> {
    claims: C,
    watch: &'a Watch,
    now: Time,
    /// Claims after this one are the present run's own, and cannot be corrected by it.
    newest_before: ClaimId,
    brief: Brief,
}

impl<C: Claims> Recorder<'_, C> {
    fn add(&mut self, seen: &Observation, new: &Worded) -> Result<()> {
        let rival = self.standing_rival(seen)?;
        if let Some(Rival { evidence, relation: Relation::Repeats }) = rival {
            return self.claims.attach(evidence.claim, new);
        }
        let (claim, is_fresh) = self.admit(new)?;
        let finding = Finding::new(new.cite(claim), seen);
        match rival.filter(|rival| is_fresh && rival.evidence.claim != claim) {
            Some(Rival { evidence, relation: Relation::Overturns(stake) }) => {
                self.overturn(&[evidence.claim], evidence.cite(), finding, *stake)?;
            }
            Some(Rival { evidence, .. }) => {
                self.brief
                    .conflicts
                    .push(Finding { rival: Some(evidence.cite()), ..finding.clone() });
                self.brief.new.push(finding);
            }
            None if is_fresh => self.brief.new.push(finding),
            None => {}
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
        let mut told = verdict == Verdict::Extends && self.repeated(&new)?.is_none();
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

    fn correct(
        &mut self,
        seen: &Observation,
        old: &Statement,
        new: &Worded,
        stake: Stake,
    ) -> Result<()> {
        let own = self.release_or_make(&seen.from, old)?;
        let mut overturned = self.holding(&own)?;
        let mut was = Worded::new(&seen.from, old).cite(*overturned.first().unwrap_or(&own[0]));
        let repeated = self.repeated(new)?.filter(|repeated| !own.contains(repeated));

        // Another item got there first. This one either catches up, or disagrees with that one.
        if overturned.is_empty() {
            let current = self.successor_for(own[0], new)?;
            let agrees =
                |text: &str| judge(&tokens(text), &tokens(&new.statement.text)) == Verdict::Same;
            if let Some(claim) =
                repeated.or(current.as_ref().filter(|c| agrees(&c.statement)).map(|c| c.claim))
            {
                return self.claims.attach(claim, new);
            }
            if let Some(current) = current.filter(|current| current.claim <= self.newest_before) {
                overturned.push(current.claim);
                was = current;
            }
        }

        let claim = self.support(repeated, new)?;
        let finding = Finding::new(new.cite(claim), seen);
        self.overturn(&overturned, was, finding.clone(), stake)?;
        if let Some(rival) =
            self.standing_rival(seen)?.filter(|rival| rival.evidence.claim != claim)
        {
            self.overturn(&[rival.evidence.claim], rival.evidence.cite(), finding, stake)?;
        }
        Ok(())
    }

    fn overturn(
        &mut self,
        claims: &[ClaimId],
        was: Cited,
        finding: Finding,
        stake: Stake,
    ) -> Result<()> {
        let past = self.claims.past_values(was.claim, HISTORY)?;
        let present = gist(&tokens(&finding.cited.statement));
        let flip = past.iter().position(|value| value.gist == present).filter(|&at| at > 0);
        // A value that comes back is a state, and only its moves since one last held count against it.
        let ends = [self.now].into_iter().chain(past.iter().map(|value| value.earlier.since));
        let is_quick = |(value, end): &(&PastValue, Time)| *end - value.earlier.since < HELD_AFTER;
        let counted = past.iter().zip(ends).take_while(|it| flip.is_none() || is_quick(it)).count();
        let is_counter = self.is_a_counter(&past[..counted]);
        let history = past
            .into_iter()
            .take(flip.map_or(0, |at| at + 1))
            .rev()
            .map(|value| value.earlier)
            .collect();

        for &claim in claims {
            self.claims.retire(claim, Some(finding.cited.claim))?;
        }
        let basis = Basis { stake, is_counter, ..finding.basis };
        self.brief.corrected.push(Finding { was: Some(was), history, basis, ..finding });
        Ok(())
    }

    /// Whether a value has moved on most of the last runs or, for a watch that runs much more often
    /// than its source changes, on most of the last days.
    fn is_a_counter(&self, past: &[PastValue]) -> bool {
        let moves = || past.iter().filter(|value| value.was_a_correction);
        let runs = moves().filter(|value| self.watch.runs - value.run < COUNTER_SPAN);
        let days = moves()
            .map(|value| (self.now.date_naive() - value.earlier.since.date_naive()).num_days());
        let days: HashSet<i64> = days.filter(|days| (1..COUNTER_SPAN).contains(days)).collect();
        runs.count().max(days.len()) >= COUNTER_MOVES
    }

    fn withdraw(&mut self, seen: &Observation, old: &Statement, claims: &[ClaimId]) -> Result<()> {
        if let Some(claim) = self.retire_unsupported(claims)?.filter(|_| seen.edit.is_news()) {
            let old = Worded::new(&seen.from, old);
            let finding = Finding::new(old.cite(claim), seen);
            // Teasers are cut all the time, and a record that goes takes its details with it.
            let is_detail = seen.headline.is_some()
                && (!old.statement.path.is_empty() || finding.cited.is_technical());
            let counts = seen.from.kind != ItemKind::Entry && !is_detail;
            let stake = Stake::of(tokens(&old.statement.text).iter().filter(|_| counts));
            self.brief.withdrawn.push(finding.at_stake(stake));
        }
        Ok(())
    }

    fn lapse(&mut self, seen: &Observation, evidence: &Evidence) -> Result<()> {
        let claims = self.claims.end_evidence(evidence.item.id, evidence.key)?;
        if self.retire_unsupported(&claims)?.is_some() && seen.edit.is_news() {
            let stake = Stake::of(&tokens(&evidence.text));
            self.brief.withdrawn.push(Finding::new(evidence.cite(), seen).at_stake(stake));
        }
        Ok(())
    }

    /// Withdraws those of `claims` that no item makes any more, and returns the first.
    fn retire_unsupported(&mut self, claims: &[ClaimId]) -> Result<Option<ClaimId>> {
        let mut withdrawn = None;
        for claim in self.holding(claims)? {
            if self.claims.evidence_for(claim, 1)?.is_empty() {
                self.claims.retire(claim, None)?;
                withdrawn = withdrawn.or(Some(claim));
            }
        }
        Ok(withdrawn)
    }

    /// Makes `new` evidence for the claim that it repeats, or else for a fresh one, and says which.
    fn admit(&mut self, new: &Worded) -> Result<(ClaimId, bool)> {
        let repeated = self.repeated(new)?;
        Ok((self.support(repeated, new)?, repeated.is_none()))
    }

    fn support(&mut self, claim: Option<ClaimId>, new: &Worded) -> Result<ClaimId> {
        let claim = claim.map_or_else(|| self.claims.add_claim(), Ok)?;
        self.claims.attach(claim, new)?;
        Ok(claim)
    }

    /// The standing claim that other items make in the same words about the same subject.
    fn repeated(&self, new: &Worded) -> Result<Option<ClaimId>> {
        let Filing { gist, subject, scope: own, context, .. } = &*new.filing;
        let alike = self.claims.alike(*gist, ALIKE_LIMIT)?;
        let mut unfit = HashSet::new();
        for &(_, claim, item, ref scope) in &alike {
            if item == new.item.id
                || !scope.may_share_claims(own, subject.as_deref())
                || new.item.is_headline_of(self.claims.source_of(item)?, context)
            {
                unfit.insert(claim);
            }
        }
        for (evidence, claim, ..) in alike {
            if unfit.insert(claim) && self.claims.holds(claim)? {
                let (here, known) = (new.whereabouts(), self.claims.evidence(evidence)?);
                if here.shares_claims_with(&known.whereabouts(), subject.as_deref()) {
                    return Ok(Some(claim));
                }
            }
        }
        Ok(None)
    }

    /// The standing claim that `claim` has been corrected to, unless that is about something else
    /// than `new` is.
    fn successor_for(&self, claim: ClaimId, new: &Worded) -> Result<Option<Cited>> {
        let Some(current) = self.claims.current_successor(claim)? else { return Ok(None) };
        let (here, said) = (new.whereabouts(), words(&tokens(&new.statement.text)));
        let is_apart = |it: &Evidence| !here.shares_claims_with(&it.whereabouts(), Some(&said));
        let evidence = self.claims.evidence_for(current.claim, WITNESSES)?;
        Ok((!evidence.iter().any(is_apart)).then_some(current))
    }

    /// Ends an item's support for the claims that `old` carried, and returns those that are the
    /// item's to end. One that also stands in a place for which the item does not speak stays as it
    /// is. The item then gets a claim of its own here, as a heading does, which carries none.
    fn release_or_make(&mut self, item: &ItemRef, old: &Statement) -> Result<Vec<ClaimId>> {
        let mut claims = Vec::new();
        for claim in self.claims.end_evidence(item.id, old.key())? {
            if !self.claims.holds(claim)? || self.speaks_for_all(item, old, claim)? {
                claims.push(claim);
            }
        }
        if !claims.is_empty() {
            return Ok(claims);
        }
        self.support(None, &Worded::new(item, old))?;
        self.claims.end_evidence(item.id, old.key())
    }

    fn speaks_for_all(&self, item: &ItemRef, old: &Statement, claim: ClaimId) -> Result<bool> {
        let mut others = self.claims.evidence_for(claim, WITNESSES)?;
        others.retain(|other| other.item.id != item.id);
        if others.is_empty() {
            return Ok(true);
        }
        let (here, said) = (Whereabouts::new(item, &old.context()), words(&tokens(&old.text)));
        Ok(others.iter().all(|other| here.speaks_for(&other.whereabouts(), &said)))
    }

    fn standing_rival<'o>(&self, seen: &'o Observation) -> Result<Option<&'o Rival>> {
        let Some(rival) = seen.rivals.first() else { return Ok(None) };
        Ok(self.claims.holds(rival.evidence.claim)?.then_some(rival))
    }

    fn holding(&self, claims: &[ClaimId]) -> Result<Vec<ClaimId>> {
        let holds = |&claim: &ClaimId| {
            self.claims.holds(claim).map(|holds| holds.then_some(claim)).transpose()
        };
        claims.iter().filter_map(holds).collect()
    }
}
