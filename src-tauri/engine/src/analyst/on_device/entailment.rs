//! Gathers the questions for the entailment model, asks them all at once, and hands out the answers.

use std::path::Path;

use super::budget::Budget;
use super::{across, edits};
use crate::analyst::rules::Candidate;
use crate::base::Result;
use crate::domain::{Edit, Observation};
use crate::model::{self, Question};

/// How many pairs from different items are put to the model in one run. Beyond that the rules' view
/// stands: an import of a thousand notes must not cost hours.
const PAIRS_LIMIT: usize = 150;

/// What an observation's questions are about.
enum Doubt {
    Edit,
    /// These of its candidates, with two questions for each.
    Across(Vec<usize>),
}

/// Revises the verdicts and relations that the rules could not settle, all or none. Returns how
/// many questions that took.
pub fn consult(
    model: &Path,
    observations: &mut [Observation],
    candidates: &mut [Vec<Candidate>],
    budget: Budget,
    step: impl Fn(usize, usize) -> Result<()>,
) -> Result<usize> {
    let (doubts, questions) = doubts(observations, candidates, budget);
    if questions.is_empty() {
        return Ok(0);
    }
    let mut answers =
        model::ask(model, &questions, |done| step(done, questions.len()))?.into_iter();
    let mut next = || answers.next().flatten();
    let mut pairs = Vec::new();
    for (at, doubt) in doubts {
        match (doubt, &mut observations[at].edit) {
            (Doubt::Edit, Edit::Revised { old, new, verdict, .. }) => {
                *verdict =
                    next().map_or(*verdict, |answer| edits::revise(*verdict, old, new, answer));
            }
            (Doubt::Across(asked), _) => {
                pairs.extend(
                    asked.into_iter().filter_map(|n| Some(((at, n), next().zip(next())?.into()))),
                );
            }
            (Doubt::Edit, _) => {}
        }
    }
    across::revise(observations, candidates, pairs);
    Ok(questions.len())
}

fn doubts(
    observations: &[Observation],
    candidates: &[Vec<Candidate>],
    mut budget: Budget,
) -> (Vec<(usize, Doubt)>, Vec<Question>) {
    let (mut doubts, mut questions, mut pairs) = (Vec::new(), Vec::new(), 0);
    for at in budget.order() {
        let (seen, candidates) = (&observations[at], &candidates[at]);
        match &seen.edit {
            Edit::Revised { old, new, verdict, regrouped: false } => {
                if let Some(question) =
                    edits::question(*verdict, old, new).filter(|_| budget.ask(seen, 1))
                {
                    doubts.push((at, Doubt::Edit));
                    questions.push(question);
                }
            }
            Edit::Added(_) if pairs < PAIRS_LIMIT => {
                let mut asked = across::worth_asking(candidates);
                asked.retain(|_| budget.ask(seen, 2));
                pairs += asked.len();
                let bearings = asked.iter().filter_map(|&n| candidates[n].bearing.as_ref());
                questions.extend(bearings.flat_map(across::questions));
                doubts.push((at, Doubt::Across(asked)));
            }
            _ => {}
        }
    }
    (doubts, questions)
}
