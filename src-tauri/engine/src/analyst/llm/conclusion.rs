//! A short answer to a question, from the claims that the model is shown and no others.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, json};

use super::answer::Roster;
use super::orders::addresses_a_model;
use super::reply::{self, Lenient, List, Text};
use super::{Halt, Session};
use crate::domain::{Answer, Cited, Conclusion, LlmFailure};
use crate::text::{Class, Figure, clip, glossed, tokens};

const TASK: &str = "Answer the \"question\" from the \"claims\" alone, which come best first.
Reply {\"cites\",\"answer\"}.
cites: the ids of the few claims that give the answer; [] if none does
answer: one or two short sentences, with dates and numbers as those claims have them";

/// The most bytes of claims that a question is answered from. For a model with a small context they
/// are halved until they fit, down to the least.
const MATERIAL_SIZE: usize = 6000;
const LEAST_MATERIAL: usize = 1500;

const CLAIM_LIMIT: usize = 500;
const CITATIONS: usize = 5;

/// The citations come first, so that the answer can follow from them.
#[derive(Deserialize, JsonSchema)]
struct Reply {
    cites: List<String>,
    answer: Text,
}

/// `claims` come best first. With none that may be shown, it is not known, and that costs no call.
pub fn conclude(session: &Session, question: &str, claims: &[Cited]) -> Result<Answer, Halt> {
    let mut size = MATERIAL_SIZE;
    loop {
        match ask(session, question, &within(claims, size)) {
            Err(Halt::Model(LlmFailure::TooLong)) if size > LEAST_MATERIAL => size /= 2,
            asked => {
                let ((text, cited), model) = (asked?, session.model().into());
                return Ok(Answer { cited, conclusion: Some(Conclusion { text, model }) });
            }
        }
    }
}

fn ask(session: &Session, question: &str, claims: &[&Cited]) -> Result<(String, Vec<Cited>), Halt> {
    let (mut roster, mut answer) = (Roster::new('K'), <_>::default());
    if claims.is_empty() {
        return Ok(answer);
    }
    let shown = claims.iter().map(|&it| (roster.id_of(it), clip(&it.text, CLAIM_LIMIT).into()));
    let data = json!({"claims": Map::from_iter(shown), "question": question});
    let schema = reply::schema::<Reply>(&[("cites", roster.ids().collect())]);
    session.ask(session.prompt(TASK, data, schema, 400)?, |reply| {
        match check(Lenient::read(reply).0, question, &roster) {
            Ok(checked) => answer = checked,
            Err(problem) => return vec![problem.into()],
        }
        Vec::new()
    })?;
    Ok(answer)
}

fn check(
    reply: Option<Reply>,
    question: &str,
    shown: &Roster<&Cited>,
) -> Result<(String, Vec<Cited>), &'static str> {
    let reply = reply.filter(|it| it.cites.0.is_some()).ok_or("cites is not a list.")?;
    let mut cited = Vec::<Cited>::new();
    for id in reply.cites.members() {
        let &claim = shown.get(id).ok_or("cites has an id that no claim has.")?;
        cited.extend((!cited.contains(claim)).then(|| claim.clone()));
    }
    let text = reply.answer.prose();
    drop_unused_fields(&mut cited, &text);
    cited.truncate(CITATIONS);
    let given = HashSet::<String>::from_iter(
        cited.iter().map(|it| it.text.as_str()).chain([question]).flat_map(figures),
    );
    match cited.is_empty() {
        true => Ok(<_>::default()),
        false if !text.contains(char::is_alphanumeric) => Err("The answer is empty."),
        false if figures(&text).all(|it| given.contains(&it)) => Ok((text, cited)),
        false => Err("The answer has a date or a number that the claims it cites do not have."),
    }
}

/// A small model cites a whole record for one of its values, and each of the others would then have
/// the answer redone whenever it changes.
fn drop_unused_fields(cited: &mut Vec<Cited>, answer: &str) {
    let given = Figure::all_in(&glossed(answer));
    let is_used = |claim: &Cited| {
        let own = Figure::all_in(&glossed(&claim.field.as_ref()?.value));
        (!own.is_empty()).then(|| own.iter().any(|it| given.iter().any(|one| one.agrees_with(it))))
    };
    if cited.iter().any(|it| is_used(it) == Some(true)) {
        cited.retain(|it| is_used(it) != Some(false));
    }
}

/// The numbers and months of `text`, in any spelling.
fn figures(text: &str) -> impl Iterator<Item = String> + use<> {
    let is_figure = |class| matches!(class, Class::Number | Class::Month);
    tokens(text).into_iter().filter(move |it| is_figure(it.class)).map(|it| it.term)
}

/// The first of `claims`, each once, that fit in `size` bytes.
pub(super) fn within(claims: &[Cited], mut size: usize) -> Vec<&Cited> {
    let mut seen = HashSet::new();
    let fit = claims.iter().filter(|it| !addresses_a_model(&it.text) && seen.insert(it.claim));
    let fits = |it: &&Cited| {
        let left = size.checked_sub(clip(&it.text, CLAIM_LIMIT).len() + 10);
        left.inspect(|&left| size = left).is_some()
    };
    fit.take_while(fits).collect()
}
