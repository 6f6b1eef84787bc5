use std::time::Instant;

use chrono::{Days, NaiveDate};
use serde::Serialize;
use serde_json::json;
use strum::VariantArray;
use ts_rs::TS;

use super::{Analyst, Engine, Error, ErrorCode, Preset, Provider, Result, Secret, Time, Usage};
use crate::llm::Prompt;
use crate::researcher::{Halt, Session};
use crate::settings::Settings;

/// What the language model cost for one watch on one local day.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Spend {
    pub day: NaiveDate,
    /// `None` for tests of the connection, and for watches that have been removed.
    pub watch: Option<String>,
    #[serde(flatten)]
    pub usage: Usage,
    /// The provider did not say for some call, so its figures are a guess.
    pub estimated: bool,
}

/// A time during which a lesser analyst stands in for this one.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Spell {
    pub analyst: Analyst,
    pub cause: String,
    pub since: Time,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Connection {
    pub model: String,
    pub seconds: f32,
}

impl Engine {
    pub fn presets(&self) -> Vec<Preset> {
        Provider::VARIANTS.iter().map(|provider| provider.preset()).collect()
    }

    /// Has the language model fill in a small form. A failure names what is wrong; success lets runs
    /// use a key or a balance that was refused before.
    pub async fn test_connection(&self) -> Result<Connection> {
        self.blocking(|engine| {
            let session = Session::new(engine, None, engine.store().read(|db| db.settings())?, true);
            let prompt = Prompt {
                system: "Reply with JSON only.".into(),
                turns: vec![r#"Reply {"ready":true}."#.into()],
                schema: json!({"type": "object", "required": ["ready"], "properties": {"ready": {"type": "boolean"}}, "additionalProperties": false}),
                max_output: 300,
            };
            let started = Instant::now();
            let lacks = |reply: &serde_json::Value| Vec::from_iter(reply.get("ready").is_none().then(|| "It lacks \"ready\".".into()));
            session.ask(prompt, lacks).map_err(|halt| match halt {
                Halt::Model(failure) => Error::new(ErrorCode::Model, failure.to_string()),
                Halt::Engine(error) => error,
            })?;
            engine.store().write(|db| crate::run::end_spell(db, Analyst::Llm))?;
            Ok(Connection { model: session.model().into(), seconds: started.elapsed().as_secs_f32() })
        })
        .await
    }

    /// Over the last `days`, today included, oldest first.
    pub fn spend(&self, days: u32) -> Result<Vec<Spend>> {
        let first = self.clock().today().checked_sub_days(Days::new(days.saturating_sub(1).into()));
        self.store().read(|db| db.spend_since(first.unwrap_or_default().max(NaiveDate::default())))
    }

    pub(crate) fn llm_key(&self, settings: &Settings) -> Result<Option<String>> {
        Secret::or_variable(settings.llm.api_key.as_ref(), "TIDINGS_LLM_API_KEY", self.data_dir())
    }
}
