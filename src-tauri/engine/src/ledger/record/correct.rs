//! A statement that is edited to say something else, and the finding that any correction makes.

use std::collections::HashSet;

use super::admit::WITNESSES;
use super::{Claims, Recorder};
use crate::base::{ClaimId, Result, Time};
use crate::domain::{
    Basis, Cited, Evidence, Finding, HELD_AFTER, Observation, PastValue, Relation, Worded,
};
use crate::ledger::rulings::Ruling;
use crate::ledger::succession::find_corrector;
use crate::text::{Stake, Statement, Verdict, gist, judge, tokens, words};

/// A value is a counter if it moves now, and has moved this often within this many runs or days.
const COUNTER_MOVES: usize = 3;
const COUNTER_SPAN: i64 = 6;

/// How many earlier values are searched for a flip back.
const HISTORY: usize = 6;

impl<C: Claims> Recorder<'_, C> {
    pub(super) fn correct(
        &mut self,
        seen: &Observation,
        old: &Statement,
        new: &Worded,
        stake: Stake,
    ) -> Result<()> {
        let own = self.release_or_make(&seen.from, old)?;
        let overturned = self.holding(&own)?;
        let was = Worded::new(&seen.from, old).cite(*overturned.first().unwrap_or(&own[0]));
        let repeated = self.repeated(new)?.filter(|repeated| !own.contains(repeated));
        if overturned.is_empty() {
            return self.correct_late(seen, was, new, repeated, stake);
        }
        let finding = Finding::new(new.cite(self.support(repeated, new)?), seen);
        self.overturn(&overturned, was, finding.clone(), stake)?;
        self.meet_rivals(seen, &finding).map(drop)
    }

    /// Another item got there first. This one catches up, stays behind, or disagrees with that one.
    fn correct_late(
        &mut self,
        seen: &Observation,
        was: Cited,
        new: &Worded,
        repeated: Option<ClaimId>,
        stake: Stake,
    ) -> Result<()> {
        let (current, said) = (self.successor_for(was.claim, new)?, tokens(&new.statement.text));
        let verdict = current.as_ref().map(|it| judge(&tokens(&it.statement), &said));
        let agreed = current.as_ref().filter(|_| verdict == Some(Verdict::Same));
        if let Some(claim) = repeated.or(agreed.map(|it| it.claim)) {
            self.claims.attach(claim, new)?;
            if claim > self.newest_before {
                self.meet_rivals(seen, &Finding::new(new.cite(claim), seen))?;
            }
            return Ok(());
        }

        let current = current.filter(|current| current.claim <= self.newest_before);
        let relation = current.as_ref().and_then(|it| self.relation_to(it, seen, &was));
        // Other words for the old value do not bring it back.
        let is_reworded =
            stake == Stake::Wording && verdict == Some(Verdict::Overturns(Stake::Value));
        if current.is_some() && is_reworded && !matches!(relation, Some(Relation::Overturns(_))) {
            return self.claims.attach(was.claim, new);
        }

        let finding = Finding::new(new.cite(self.support(None, new)?), seen);
        match current {
            Some(current) if relation == Some(Relation::Conflicts) => {
                self.brief.conflicts.push(Finding { rival: Some(current), ..finding.clone() });
                self.brief.new.push(finding);
                return Ok(());
            }
            Some(current) => self.overturn(&[current.claim], current, finding.clone(), stake)?,
            None if self.second(was.claim, &finding.cited)? => {
                if !self.meet_rivals(seen, &finding)? {
                    self.brief.new.push(finding);
                }
                return Ok(());
            }
            None => self.overturn(&[], was, finding.clone(), stake)?,
        }
        self.meet_rivals(seen, &finding).map(drop)
    }

    /// How an edit of `was` bears on the claim that has corrected it. What the user has once
    /// rejected in favour of that claim only conflicts with it, unless an analyst says more.
    fn relation_to(&self, current: &Cited, seen: &Observation, was: &Cited) -> Option<Relation> {
        let judged = seen.rivals.iter().find(|it| it.evidence.claim == current.claim);
        let ruling = self.rulings.on([was, current].map(|it| (it.claim, it.statement.as_str())));
        let is_rejected = ruling == Some(Ruling::Keep(current.claim));
        judged.map(|it| it.relation).or(is_rejected.then_some(Relation::Conflicts))
    }

    /// Retires `claims`, of which `was` is the first, and tells `finding` as their correction.
    pub(super) fn overturn(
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
            self.facts.fall(claim, &finding.cited);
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

    /// The standing claim that `claim` has been corrected to, unless that is about something else
    /// than `new` is.
    fn successor_for(&self, claim: ClaimId, new: &Worded) -> Result<Option<Cited>> {
        let claims = &self.claims;
        let current = find_corrector(claim, |it| claims.correctors(it), |it| claims.holds(it))?;
        let Some(current) = current else { return Ok(None) };
        let (here, said) = (new.whereabouts(), words(&tokens(&new.statement.text)));
        let is_apart = |it: &Evidence| !here.shares_claims_with(&it.whereabouts(), Some(&said));
        let evidence = claims.evidence_for(current, WITNESSES)?;
        (!evidence.iter().any(is_apart)).then(|| claims.cite(current)).transpose()
    }
}
