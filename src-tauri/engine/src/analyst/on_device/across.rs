//! What the entailment model is asked of statements from different items, and what code makes of
//! the answers.
//!
//! The model finds a contradiction in any two like sentences, and misses most postponements and
//! retractions. So it sees only pairs whose subject, scope and stance the rules have passed, and it
//! can veto the rules only where it is known to be good.

use std::collections::HashSet;

use crate::analyst::rules::{Bearing, Candidate, Exclusion, Ground};
use crate::domain::{Observation, Relation};
use crate::model::{Answer, Question};

/// The probability of a contradiction that bears out what the words make likely.
const BORNE_OUT: f32 = 0.6;
/// Where the words show nothing, the new statement must contradict the old one with this probability,
/// and the reverse must be borne out too.
const CONTRADICTED: f32 = 0.9;
/// Below this both ways round, the model vetoes a correction.
const COMPATIBLE: f32 = 0.1;
const REPEATED: f32 = 0.9;

/// For how many claims a new statement is put to the model.
const RIVALS_EACH: usize = 3;

/// The positions of the candidates that are worth asking about, the most promising first.
pub fn worth_asking(candidates: &[Candidate]) -> Vec<usize> {
    let is_settled = candidates.iter().any(Candidate::overturns);
    let is_open = |it: &Bearing| match it.exclusion {
        Exclusion::Sure(ground) => ground <= Ground::Denial,
        Exclusion::Likely(_) => it.is_for_a_model || it.relation().is_some(),
        _ => !is_settled && it.is_for_a_model,
    };
    let bearings =
        candidates.iter().enumerate().filter_map(|(at, it)| Some((at, it.bearing.as_ref()?)));
    let mut open = Vec::from_iter(bearings.filter(|(_, it)| is_open(it)));
    open.sort_by_key(|(_, it)| std::cmp::Reverse((it.exclusion, (2.0 * it.common) as u32)));
    open.into_iter().take(RIVALS_EACH).map(|(at, _)| at).collect()
}

/// Whether the new statement contradicts the old, and the reverse.
pub fn questions(bearing: &Bearing) -> [Question; 2] {
    let [old, new] = &bearing.texts;
    [(new, old), (old, new)].map(|(premise, hypothesis)| Question {
        premise: premise.clone(),
        hypothesis: hypothesis.clone(),
    })
}

/// Takes in the answers for the observations' candidates, each by its two positions.
pub fn revise(
    observations: &[Observation],
    candidates: &mut [Vec<Candidate>],
    answers: Vec<((usize, usize), [Answer; 2])>,
) {
    let mut unforeseen = Vec::new();
    for ((at, n), [forth, back]) in answers {
        let Candidate { relation, bearing: Some(bearing), .. } = &mut candidates[at][n] else {
            continue;
        };
        let most = forth.contradicts.max(back.contradicts);
        match bearing.exclusion {
            Exclusion::Sure(_) if most < COMPATIBLE => *relation = Some(Relation::Conflicts),
            Exclusion::Sure(_) => {}
            Exclusion::Likely(ground) if most < BORNE_OUT && ground < Ground::Ending => {
                *relation = None
            }
            Exclusion::Likely(_) if most >= BORNE_OUT && bearing.is_for_a_model => {
                *relation = Some(bearing.ceiling)
            }
            Exclusion::Likely(_) => {}
            _ if bearing.may_repeat && back.entails >= REPEATED => {
                *relation = Some(Relation::Repeats)
            }
            _ if forth.contradicts >= CONTRADICTED && back.contradicts >= BORNE_OUT => {
                unforeseen.push((forth.contradicts * back.contradicts, at, n, bearing.ceiling));
            }
            _ => {}
        }
    }
    // Of several claims on one subject the model often doubts all. So by its word alone, one item
    // overturns only one claim of another, and none if the words have found one there.
    let items = |at: usize, it: &Candidate| (observations[at].to.id, it.evidence.item.id);
    let all =
        candidates.iter().enumerate().flat_map(|(at, list)| list.iter().map(move |it| (at, it)));
    let mut settled =
        HashSet::<_>::from_iter(all.filter(|(_, it)| it.overturns()).map(|(at, it)| items(at, it)));
    unforeseen.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, at, n, ceiling) in unforeseen {
        if settled.insert(items(at, &candidates[at][n])) {
            candidates[at][n].relation = Some(ceiling);
        }
    }
}
