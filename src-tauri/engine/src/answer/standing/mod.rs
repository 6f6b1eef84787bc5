//! A watch's questions, each with an answer that is kept up to date.
//!
//! An answer stays with the claims that it cites until one of them falls or a better one arrives.
//! It is then redone, and has moved only if it says something else.

mod likeness;
pub mod questions;
mod redo;
mod trail;

pub use redo::{Occasion, Redo, Redone};

use crate::analyst::{Analysts, Choice};
use crate::base::{ClaimId, Result, Time};
use crate::context::Context;
use crate::domain::{Answer, Cited, PastAnswer, Question, StandingAnswer, Watch, WatchClaim};
use crate::store::Db;

/// How many earlier answers to one question are listed.
const HISTORY: usize = 100;

pub fn answers(cx: &Context, watch: &Watch) -> Result<Vec<StandingAnswer>> {
    let mut answers = Vec::new();
    for question in questions::of(cx, watch)? {
        let mut all = cx.store().read(|db| db.answers(question.id, HISTORY + 1))?;
        // The ledger is ahead of an answer for as long as a run is redoing it.
        if let Some(update) = Redo::by_words(cx, watch).update(&question)? {
            match all.first_mut().filter(|_| update.moved.is_none()) {
                Some((answer, _)) => *answer = update.answer,
                None => all.insert(0, (update.answer, cx.clock().now())),
            }
        }
        answers.extend(cx.store().read(|db| standing(db, watch, question, &all))?);
    }
    Ok(answers)
}

pub fn answers_of(cx: &Context, watch: &str) -> Result<Vec<StandingAnswer>> {
    answers(cx, &cx.store().read(|db| db.watch_named(watch))?)
}

/// Adds a question, and answers it at once if the watch has had its first run.
pub fn add(cx: &Context, watch: &str, text: &str) -> Result<Vec<StandingAnswer>> {
    let watch = cx.store().read(|db| db.watch_named(watch))?;
    let question = questions::add(cx, &watch, text)?;
    let (choice, is_new) = cx.store().read(|db| {
        let is_new = db.has_baseline(watch.id)? && db.answer(question.id)?.is_none();
        Ok((Choice::load(db, Some(&watch))?, is_new))
    })?;
    if is_new {
        let analysts = Analysts::new(cx, &watch, choice, true);
        let redone = Redo::new(cx, &watch, &analysts, Occasion::Change).of(vec![question])?;
        cx.store().write(|db| redone.save(db, cx.clock().now()))?;
    }
    answers(cx, &watch)
}

/// Brings answers up to date after the user has changed the ledger, in which `restored` hold again.
/// What the user has done is no news to them, so only the history shows it.
pub fn mend(cx: &Context, watch: &Watch, restored: &[ClaimId]) -> Result<()> {
    let redone = Redo { restored, ..Redo::by_words(cx, watch) }.all()?;
    cx.store().write(|db| match db.has_baseline(watch.id)? && !db.has_untold(watch.id)? {
        true => redone.save(db, cx.clock().now()).map(drop),
        // That would take a move away from the brief that is to tell it.
        false => Ok(()),
    })
}

/// `all` are the question's answers, newest first.
fn standing(
    db: &Db,
    watch: &Watch,
    question: Question,
    all: &[(Answer, Time)],
) -> Result<Option<StandingAnswer>> {
    let Some((answer, since)) = all.first() else { return Ok(None) };
    let claim =
        |it: &Cited| Ok(WatchClaim { claim: db.claim(it.claim)?, watch: watch.spec.name.clone() });
    let past = |((_, until), (answer, since)): (&(Answer, Time), &(Answer, Time))| PastAnswer {
        answer: answer.text(),
        since: *since,
        until: *until,
        model: answer.model(),
        claims: answer.cited.clone(),
    };
    Ok(Some(StandingAnswer {
        question: question.text,
        origin: question.origin,
        answer: answer.text(),
        since: *since,
        model: answer.model(),
        claims: answer.cited.iter().map(claim).collect::<Result<_>>()?,
        history: all.iter().zip(&all[1..]).map(past).collect(),
    }))
}
