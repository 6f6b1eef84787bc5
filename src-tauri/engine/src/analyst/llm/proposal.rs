//! Further questions that a watch's sources can answer.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::conclusion::within;
use super::reply::{self, Lenient, List, Text};
use super::{Halt, Session};
use crate::domain::Cited;

const TASK: &str = "A user starts to watch a topic. \"sample\" shows what its sources cover, and \"asked\" has the user's own questions. Propose up to three other short questions that serve the user's intent, each of which one or two facts in the sources answer. Use the sources' names for things.
Reply {\"questions\":[...]}.";

/// The most bytes of the ledger that the model is shown.
const SAMPLE_SIZE: usize = 3000;

#[derive(Deserialize, JsonSchema)]
struct Reply {
    questions: List<String>,
}

pub fn propose(session: &Session, asked: &[String], sample: &[Cited]) -> Result<Vec<String>, Halt> {
    let sample = Vec::from_iter(
        within(sample, SAMPLE_SIZE).into_iter().map(|it| crate::text::clip(&it.text, 160)),
    );
    let data = json!({"asked": asked, "sample": sample});
    let mut questions = None;
    session.ask(session.prompt(TASK, data, reply::schema::<Reply>(&[]), 400)?, |reply| {
        let given = Lenient::<Reply>::read(reply).0.and_then(|it| it.questions.0);
        questions = given.map(|all| all.iter().map(Text::prose).collect());
        Vec::from_iter(questions.is_none().then(|| "questions is not a list.".into()))
    })?;
    Ok(questions.unwrap_or_default())
}
