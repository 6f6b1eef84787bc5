//! The smallest call that shows that a model can be reached, and can fill in a form.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Halt, Session, reply};
use crate::llm::Prompt;

#[derive(Deserialize, JsonSchema)]
struct Reply {
    /// That it is there is enough.
    #[schemars(with = "bool")]
    ready: IgnoredAny,
}

pub fn test_connection(session: &Session) -> Result<(), Halt> {
    let prompt = Prompt {
        system: "Reply with JSON only.".into(),
        turns: vec![r#"Reply {"ready":true}."#.into()],
        schema: reply::schema::<Reply>(&[]),
        max_output: 300,
    };
    session.ask(prompt, |reply| match Reply::deserialize(reply) {
        Ok(Reply { ready: IgnoredAny }) => Vec::new(),
        Err(_) => vec![r#"It lacks "ready"."#.into()],
    })
}
