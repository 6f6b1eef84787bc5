//! Where questions come from: the user, the intent, and the language model.

use crate::analyst::llm::{self, Halt, Session};
use crate::base::{Error, Result, WatchId};
use crate::context::Context;
use crate::domain::{Cited, Evidence, Origin, Question, Watch};
use crate::store::Db;
use crate::text::{clip, sentences};

const LENGTH_LIMIT: usize = 300;
const COUNT_LIMIT: usize = 30;

/// The language model proposes questions until a watch has this many.
const PROPOSED_UP_TO: usize = 4;

/// A watch's questions, with those of its intent as that is now.
pub fn of(cx: &Context, watch: &Watch) -> Result<Vec<Question>> {
    let is_in_step = |db: &Db| intent_changes(db, watch.id).map(|it| it == <_>::default());
    if !cx.store().read(is_in_step)? {
        cx.store().write(|db| {
            let (come, gone) = intent_changes(db, watch.id)?;
            gone.iter().try_for_each(|text| db.forget_question(watch.id, text))?;
            come.iter().try_for_each(|text| db.add_question(watch.id, text, Origin::Intent))
        })?;
    }
    cx.store().read(|db| db.questions(watch.id))
}

/// The questions that the intent has gained, and those that it has lost.
fn intent_changes(db: &Db, watch: WatchId) -> Result<(Vec<String>, Vec<String>)> {
    let (asked, known) = (in_intent(&db.watch(watch)?.spec.intent), db.questions_ever(watch)?);
    let come = asked.iter().filter(|it| !known.iter().any(|(text, _)| is_same(text, it)));
    let gone = known.iter().filter(|(text, origin)| {
        *origin == Origin::Intent && !asked.iter().any(|it| is_same(text, it))
    });
    Ok((come.cloned().collect(), gone.map(|(text, _)| text.clone()).collect()))
}

fn in_intent(intent: &str) -> Vec<String> {
    let sentences =
        intent.lines().flat_map(|line| sentences(line, &[]).into_iter().map(|at| &line[at]));
    let asked = sentences.filter(|it| it.trim_end().ends_with(['?', '？']));
    asked.filter_map(|it| checked(it).ok()).take(PROPOSED_UP_TO).collect()
}

/// As the database compares them.
fn is_same(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
}

/// The question on one line, if it can be used.
pub fn checked(text: &str) -> Result<String> {
    let text = clip(text, LENGTH_LIMIT + 1);
    if text.chars().count() > LENGTH_LIMIT || !text.contains(char::is_alphanumeric) {
        return Err(Error::invalid(t!(
            "A question needs a word, and has at most {LENGTH_LIMIT} characters.",
            LENGTH_LIMIT
        )));
    }
    Ok(text)
}

/// A question that the watch has already keeps its answer.
pub fn add(cx: &Context, watch: &Watch, text: &str) -> Result<Question> {
    let text = checked(text)?;
    of(cx, watch)?;
    cx.store().write(|db| {
        db.add_question(watch.id, &text, Origin::User)?;
        // The error leaves the transaction, and so undoes the write.
        if db.questions(watch.id)?.iter().filter(|it| it.origin == Origin::User).count()
            > COUNT_LIMIT
        {
            return Err(Error::invalid(t!(
                "A watch has at most {COUNT_LIMIT} questions. Remove one first.",
                COUNT_LIMIT
            )));
        }
        named(db, watch, &text)
    })
}

pub fn remove(cx: &Context, watch: &str, text: &str) -> Result<()> {
    let watch = cx.store().read(|db| db.watch_named(watch))?;
    of(cx, &watch)?;
    cx.store().write(|db| db.remove_question(named(db, &watch, &checked(text)?)?.id))
}

fn named(db: &Db, watch: &Watch, text: &str) -> Result<Question> {
    db.questions(watch.id)?.into_iter().find(|it| is_same(&it.text, text)).ok_or_else(|| {
        Error::not_found(t!(
            "The watch has no question “{text}”. `tidings answers WATCH` lists them.",
            text
        ))
    })
}

/// Adds the questions that the model proposes, unless it has proposed some before.
pub fn propose(cx: &Context, watch: &Watch, session: &Session) -> Result<(), Halt> {
    let asked = Vec::from_iter(of(cx, watch)?.into_iter().map(|it| it.text));
    let known = cx.store().read(|db| db.questions_ever(watch.id))?;
    if asked.len() >= PROPOSED_UP_TO || known.iter().any(|(_, origin)| *origin == Origin::Model) {
        return Ok(());
    }
    let sample = cx.store().read(|db| sample(db, watch.id))?;
    if sample.is_empty() {
        return Ok(());
    }
    let proposed = llm::propose(session, &asked, &sample)?;
    let is_new = |text: &String| !known.iter().any(|(known, _)| is_same(known, text));
    let fit = proposed.iter().filter_map(|it| checked(it).ok()).filter(is_new);
    let mut taken = fit.take(PROPOSED_UP_TO - asked.len());
    Ok(cx
        .store()
        .write(|db| taken.try_for_each(|it| db.add_question(watch.id, &it, Origin::Model)))?)
}

/// Claims in an order in which any beginning is spread over the whole ledger.
pub(super) fn sample(db: &Db, watch: WatchId) -> Result<Vec<Cited>> {
    let mut sample = Vec::from_iter(db.standing_sample(watch, 200)?.iter().map(Evidence::cite));
    sample.retain(|it| !it.is_technical());
    sample.sort_by_key(|it| it.claim.0.cast_unsigned().reverse_bits());
    Ok(sample)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sentences_of_an_intent_that_ask_something_are_questions() {
        for (intent, questions) in [
            ("When does Node.js 16 end?", &["When does Node.js 16 end?"][..]),
            ("When prices change", &[]),
            ("Prices. Who owns Harbor? Not the blog.", &["Who owns Harbor?"]),
            ("专业版多少钱？只关心价格。", &["专业版多少钱？"]),
            ("?", &[]),
        ] {
            assert_eq!(in_intent(intent), questions);
        }
    }
}
