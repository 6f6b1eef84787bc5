//! What the entailment model is asked, and what code makes of the answers.
//!
//! For an edit the question is whether the new text still entails the old. Across items that means
//! nothing, so there it is whether the new text contradicts the old; and since the model finds that
//! of any two like sentences, the words alone decide whether the subject is the same.

use std::path::Path;

use super::budget::Budget;
use crate::analyst::rules::Candidate;
use crate::base::Result;
use crate::domain::{Edit, Observation, Relation};
use crate::model::{self, Answer, Question};
use crate::text::{
    Class, Difference, Form, Stake, Statement, Token, Verdict, is_redirected, tokens,
};

/// An edit that replaces words leaves a claim standing if the new text entails the old with this
/// probability. One that says clearly more than before needs less: added detail unsettles the model.
const STILL_SAID: f32 = 0.85;
const STILL_SAID_WITH_MORE: f32 = 0.3;
/// An edit that only adds words overturns a claim if it contradicts it with this probability.
const TAKEN_BACK: f32 = 0.9;
const CONTRADICTED: f32 = 0.7;
const REPEATED: f32 = 0.9;

/// How many bytes after an edit are always shown to the model.
const KEPT_AFTER: usize = 12;

/// For how many claims a new statement is put to the model, and how many in all. Beyond that the
/// rules' view stands: an import of a thousand notes must not cost hours.
const RIVALS_EACH: usize = 2;
const RIVALS_IN_ALL: usize = 300;

#[derive(Clone, Copy)]
enum Doubt {
    Edit(usize),
    /// An observation and one of its candidates.
    Contradiction(usize, usize),
    Repetition(usize, usize),
}

/// Revises the verdicts and relations that the rules could not settle, all or none. Returns how
/// many questions that took.
pub fn consult(
    model: &Path,
    observations: &mut [Observation],
    candidates: &mut [Vec<Candidate>],
    mut budget: Budget,
    step: impl Fn(usize, usize) -> Result<()>,
) -> Result<usize> {
    let (doubts, questions): (Vec<Doubt>, Vec<Question>) =
        doubts(observations, candidates, &mut budget).into_iter().unzip();
    if questions.is_empty() {
        return Ok(0);
    }
    let answers = model::ask(model, &questions, |done| step(done, questions.len()))?;
    for (doubt, answer) in doubts.into_iter().zip(answers) {
        match (doubt, answer) {
            (Doubt::Edit(at), Some(answer)) => {
                if let Edit::Revised { old, new, verdict, .. } = &mut observations[at].edit {
                    *verdict = revise(*verdict, old, new, answer);
                }
            }
            (Doubt::Contradiction(at, n), Some(answer)) => {
                let Candidate { relation, doubt, .. } = &mut candidates[at][n];
                *relation = doubt
                    .filter(|_| answer.contradicts >= CONTRADICTED)
                    .map(|doubt| doubt.if_contradicted);
            }
            (Doubt::Repetition(at, n), Some(answer)) if answer.entails >= REPEATED => {
                candidates[at][n].relation.get_or_insert(Relation::Repeats);
            }
            _ => {}
        }
    }
    Ok(questions.len())
}

fn doubts(
    observations: &[Observation],
    candidates: &[Vec<Candidate>],
    budget: &mut Budget,
) -> Vec<(Doubt, Question)> {
    let ask = |premise: &str, hypothesis: &str| Question {
        premise: premise.into(),
        hypothesis: hypothesis.into(),
    };
    let (mut doubts, mut rivals) = (Vec::new(), Vec::new());
    for at in budget.order() {
        let (observation, candidates) = (&observations[at], &candidates[at]);
        match &observation.edit {
            Edit::Revised { old, new, verdict, regrouped: false }
                if is_open(*verdict, old, new) && budget.ask(observation, 1) =>
            {
                let (old, new) = without_shared_ending(&old.text, &new.text);
                doubts.push((Doubt::Edit(at), ask(new, old)));
            }
            Edit::Added(new) if !candidates.iter().any(Candidate::is_settled) => {
                let open = candidates
                    .iter()
                    .enumerate()
                    .filter_map(|(n, it)| Some((it.doubt?, at, n, new, &it.evidence.text)));
                rivals.extend(open.take(RIVALS_EACH));
            }
            _ => {}
        }
    }
    rivals.sort_by(|a, b| b.0.similarity.total_cmp(&a.0.similarity));
    for (doubt, at, n, new, known) in rivals.into_iter().take(RIVALS_IN_ALL) {
        doubts.push((Doubt::Contradiction(at, n), ask(&new.text, known)));
        doubts.extend(doubt.may_repeat.then(|| (Doubt::Repetition(at, n), ask(known, &new.text))));
    }
    doubts
}

/// The rules settle what is not prose, what only moved, a figure simply put in another's place, and
/// a swapped party, direction or address.
fn is_open(verdict: Verdict, old: &Statement, new: &Statement) -> bool {
    if verdict == Verdict::Same || old.form != Form::Sentence || new.form != Form::Sentence {
        return false;
    }
    let (before, after) = (tokens(&old.text), tokens(&new.text));
    let Difference { lost, gained } = Difference::between(&before, &after);
    let is_figure =
        |token: &&Token| matches!(token.class, Class::Number | Class::Month | Class::Unit);
    let replaced =
        lost.iter().any(is_figure) && gained.iter().any(is_figure) && !says_more(&lost, &gained);
    let rearranged = verdict == Verdict::Overturns(Stake::Value) && lost.is_empty();
    !replaced && !rearranged && !is_redirected(&before, &after)
}

fn revise(verdict: Verdict, old: &Statement, new: &Statement, answer: Answer) -> Verdict {
    let (before, after) = (tokens(&old.text), tokens(&new.text));
    let Difference { lost, gained } = Difference::between(&before, &after);
    let needed = if says_more(&lost, &gained) { STILL_SAID_WITH_MORE } else { STILL_SAID };
    let adds =
        gained.len() > 2 * lost.len() || gained.iter().any(|token| token.class == Class::Number);
    match verdict {
        Verdict::Extends if answer.contradicts >= TAKEN_BACK => Verdict::Overturns(Stake::Wording),
        _ if answer.entails < needed => verdict,
        _ if adds => Verdict::Extends,
        _ => Verdict::Same,
    }
}

fn says_more(lost: &[&Token], gained: &[&Token]) -> bool {
    gained.len() > lost.len() + 1
}

/// Both sentences without the closing clauses that they share, apart from a few words after the
/// last difference. The model's time goes with the length.
fn without_shared_ending<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    let shared = old.chars().rev().zip(new.chars().rev()).take_while(|(a, b)| a == b);
    let ending = &old[old.len() - shared.map(|(c, _)| c.len_utf8()).sum::<usize>()..];
    let marks = [", ", "; ", "，", "；"].iter().flat_map(|mark| ending.match_indices(mark));
    let cut = marks
        .map(|(at, _)| at)
        .filter(|&at| at >= KEPT_AFTER)
        .min()
        .map_or(0, |at| ending.len() - at);
    (&old[..old.len() - cut], &new[..new.len() - cut])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_shared_clauses_are_kept_from_the_model() {
        let sentence =
            |verb| format!("Acme {verb} maps, charts and globes to schools, which pay yearly.");
        let (old, new) = (sentence("sells"), sentence("lends"));
        assert_eq!(
            without_shared_ending(&old, &new).1,
            "Acme lends maps, charts and globes to schools"
        );
        assert_eq!(without_shared_ending("好，贵。", "差，贵。"), ("好，贵。", "差，贵。"));
    }
}
