//! A statement that is edited to say something else, and the finding that any correction makes.

use std::collections::HashSet;

use super::admit::WITNESSES;
use super::{Claims, Recorder};
use crate::base::{ClaimId, Result, Time};
use crate::domain::{
    Basis, Cited, Evidence, Finding, HELD_AFTER, Observation, PastValue, Relation, Rival, Worded,
};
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
        let mut overturned = self.holding(&own)?;
        let mut was = Worded::new(&seen.from, old).cite(*overturned.first().unwrap_or(&own[0]));
        let repeated = self.repeated(new)?.filter(|repeated| !own.contains(repeated));

        // Another item got there first. This one catches up, stays behind, or disagrees with that one.
        if overturned.is_empty() {
            let current = self.successor_for(own[0], new)?;
            let said = tokens(&new.statement.text);
            let verdict = current.as_ref().map(|it| judge(&tokens(&it.statement), &said));
            let agreed = current.as_ref().filter(|_| verdict == Some(Verdict::Same));
            if let Some(claim) = repeated.or(agreed.map(|it| it.claim)) {
                self.claims.attach(claim, new)?;
                if claim > self.newest_before {
                    self.meet_rivals(seen, &Finding::new(new.cite(claim), seen))?;
                }
                return Ok(());
            }
            if let Some(current) = current.filter(|current| current.claim <= self.newest_before) {
                // Other words for the old value do not bring it back.
                let is_said_to = |rival: &Rival| {
                    rival.evidence.claim == current.claim && rival.relation != Relation::Conflicts
                };
                if stake == Stake::Wording
                    && verdict == Some(Verdict::Overturns(Stake::Value))
                    && !seen.rivals.iter().any(is_said_to)
                {
                    return self.claims.attach(own[0], new);
                }
                overturned.push(current.claim);
                was = current;
            }
        }

        let finding = Finding::new(new.cite(self.support(repeated, new)?), seen);
        let is_told_already = self.second(was.claim, &finding.cited)?;
        if !is_told_already {
            self.overturn(&overturned, was, finding.clone(), stake)?;
        }
        if !self.meet_rivals(seen, &finding)? && is_told_already {
            self.brief.new.push(finding);
        }
        Ok(())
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
