//! What the embedding model adds: other words to look for, and a second opinion on the best claims.

use std::path::Path;

use super::part::Role;
use super::question::{Question, Wording};
use super::rank::{self, Ranked};
use crate::base::{Error, Result};
use crate::context::Context;
use crate::model::{self, Neighbour};
use crate::text::{Class, clip, in_context, is_cjk, terms, tokens};

/// How many of a question's words are looked up.
const WORDS: usize = 16;

/// A neighbour that is farther is one by chance.
const FARTHEST: f32 = 0.34;

/// A cosine that says nothing either way, for this revision of the model, and how much a higher one
/// adds to a claim's score and to its fit.
const USUAL: f32 = 0.87;
const TO_SCORE: f32 = 4.0;
const TO_FIT: f32 = 3.0;

/// How much text the model reads for one question, and of one claim, in bytes. That bounds the wait.
const BUDGET: usize = 6500;
const STATEMENT: usize = 320;
const CONTEXT: usize = 110;

/// Lets the question's words be answered by their neighbours.
pub fn widen(cx: &Context, folder: &Path, question: &mut Question) -> Result<()> {
    let own = question
        .wordings
        .iter()
        .filter(|it| it.strength == 1.0 && !it.is_listed && !it.names_a_field);
    let is_plain = |&at: &usize| {
        question.parts[at].role == Role::Word && question.parts[at].token.class != Class::Number
    };
    let mut asked =
        Vec::from_iter(own.filter(|it| it.parts.iter().all(is_plain)).map(|it| it.parts.clone()));
    asked.dedup();
    asked.truncate(WORDS);
    let written =
        |parts: &Vec<usize>| parts.iter().map(|&at| &*question.parts[at].token.word).collect();
    let words = Vec::from_iter(asked.iter().map(written));
    for (parts, near) in asked.iter().zip(model::neighbours(folder, &words, unless_stopped(cx))?) {
        for Neighbour { word, cosine } in near.into_iter().filter(|it| it.cosine >= FARTHEST) {
            let terms = terms(&tokens(&word));
            let is_known = |it: &Wording| it.terms == terms && it.parts == *parts;
            if !terms.is_empty() && !question.wordings.iter().any(is_known) {
                let strength = (2.0 * (cosine - 0.2)).min(0.75);
                question.wordings.push(Wording::new(parts.clone(), terms, strength));
            }
        }
    }
    Ok(())
}

/// The first claims, as far as the budget goes, judged by their meaning as well.
pub fn rerank(
    cx: &Context,
    folder: &Path,
    question: &Question,
    mut ranked: Vec<Ranked>,
) -> Result<Vec<Ranked>> {
    let mut spent = 0;
    let claims = ranked.iter().map(written).take_while(|text| {
        spent += text.len();
        spent <= BUDGET
    });
    let texts = Vec::from_iter([question.text.clone()].into_iter().chain(claims));
    let embeddings = model::embed(folder, &texts, unless_stopped(cx))?;
    let Some((question, claims)) = embeddings.split_first() else { return Ok(Vec::new()) };
    ranked.truncate(claims.len());
    for (it, claim) in ranked.iter_mut().zip(claims) {
        let nearness = claim.cosine(question) - USUAL;
        it.score += TO_SCORE * nearness;
        it.fit += TO_FIT * nearness;
    }
    rank::sort(&mut ranked);
    Ok(ranked)
}

/// The claim with its nearest headings, and with the names that its "it" or "we" stands for.
fn written(Ranked { evidence, implied, .. }: &Ranked) -> String {
    let start = evidence.context.ceil_char_boundary(evidence.context.len().saturating_sub(CONTEXT));
    let characters = if evidence.text.contains(is_cjk) { STATEMENT / 3 } else { STATEMENT };
    in_context(&in_context(implied, &evidence.context[start..]), &clip(&evidence.text, characters))
}

fn unless_stopped(cx: &Context) -> impl Fn(usize) -> Result<()> {
    |_| if cx.is_stopping() { Err(Error::stopped()) } else { Ok(()) }
}
