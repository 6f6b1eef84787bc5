//! The tools: what each takes, and its one call to the [`Assistant`].

use chrono::NaiveDate;
use rmcp::ErrorData;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, Tool, ToolAnnotations};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tidings_engine::api::{Assistant, ProposedWatch, inert};

use super::quote::quoted;

const BRIEFS: u32 = 10;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Ask {
    /// In plain English or Chinese.
    question: String,
    /// The name of one watch, in place of all.
    watch: Option<String>,
    /// A day as YYYY-MM-DD, to ask what was known at its end.
    #[schemars(with = "Option<String>")]
    on: Option<NaiveDate>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Answers {
    /// The name of one watch, in place of all.
    watch: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Briefs {
    /// The name of one watch, in place of all.
    watch: Option<String>,
    /// Words that a brief must all have.
    search: Option<String>,
    /// How many, from 1 to 50. The default is 10.
    limit: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Upcoming {
    /// The name of one watch, in place of all.
    watch: Option<String>,
    /// Only the dates within this many days.
    days: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Health {}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ProposeWatch {
    /// A short name that no watch has.
    name: String,
    /// What the user cares about, in their words. A question gets a standing answer.
    #[serde(default)]
    intent: String,
    /// Each a URL without a password or key, `search:WORDS`, or the whole path of a folder.
    sources: Vec<String>,
    /// How often to look, such as `2h` or `1d`. The default is `30m`.
    every: Option<String>,
}

pub fn all() -> Vec<Tool> {
    let reads = || ToolAnnotations::new().read_only(true).open_world(false);
    let proposes = reads().read_only(false).destructive(false).idempotent(true);
    vec![
        tool::<Ask>(
            "ask",
            "Answers a question from what the watched sources say, with the claims behind the \
             answer and what they replaced. The answer is null if Tidings does not know.",
            reads(),
        ),
        tool::<Answers>(
            "answers",
            "Lists the questions that each watch keeps answering, with the current answer, its \
             claims, and what it was before.",
            reads(),
        ),
        tool::<Briefs>(
            "briefs",
            "Lists the newest briefs: what changed in the sources, and what has become of that \
             since. It marks nothing read.",
            reads(),
        ),
        tool::<Upcoming>(
            "upcoming",
            "Lists up to 100 coming dates that the sources give, such as deadlines and ends of \
             life, nearest first.",
            reads(),
        ),
        tool::<Health>(
            "health",
            "Lists the watches and their sources, and says which are overdue or cannot be read.",
            reads(),
        ),
        tool::<ProposeWatch>(
            "propose_watch",
            "Puts a proposal for a new watch in the user's inbox. Nothing is read or watched \
             until the user approves it there, or with `tidings approve ENTRY`.",
            proposes,
        ),
    ]
}

fn tool<T: JsonSchema + 'static>(
    name: &'static str,
    description: &'static str,
    annotations: ToolAnnotations,
) -> Tool {
    Tool::new(name, description, JsonObject::new()).with_input_schema::<T>().annotate(annotations)
}

/// A call that fails is a result, which the model gets to see and can learn from. Only a tool that
/// does not exist is an error of the protocol.
pub async fn call(
    assistant: &Assistant,
    name: &str,
    arguments: Value,
) -> Result<CallToolResult, ErrorData> {
    match reply(assistant, name, arguments).await {
        Ok(Some(result)) => Ok(result),
        Ok(None) => Err(ErrorData::invalid_params(format!("There is no tool “{name}”."), None)),
        Err(cause) => {
            Ok(CallToolResult::error(vec![ContentBlock::text(inert(&cause.to_string()))]))
        }
    }
}

async fn reply(
    assistant: &Assistant,
    name: &str,
    arguments: Value,
) -> Result<Option<CallToolResult>, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Some(match name {
        "ask" => {
            let Ask { question, watch, on } = read(arguments)?;
            quoted(assistant.ask(&question, watch.as_deref(), on).await?)
        }
        "answers" => {
            let Answers { watch } = read(arguments)?;
            quoted(assistant.answers(watch.as_deref())?)
        }
        "briefs" => {
            let Briefs { watch, search, limit } = read(arguments)?;
            quoted(assistant.briefs(
                watch.as_deref(),
                search.as_deref(),
                limit.unwrap_or(BRIEFS),
            )?)
        }
        "upcoming" => {
            let Upcoming { watch, days } = read(arguments)?;
            quoted(assistant.upcoming(watch.as_deref(), days)?)
        }
        "health" => {
            let Health {} = read(arguments)?;
            quoted(assistant.health()?)
        }
        "propose_watch" => {
            let ProposeWatch { name, intent, sources, every } = read(arguments)?;
            let watch = ProposedWatch { name, intent, sources, every };
            CallToolResult::structured(assistant.propose_watch(watch)?)
        }
        _ => return Ok(None),
    }))
}

fn read<T: DeserializeOwned>(arguments: Value) -> Result<T, String> {
    T::deserialize(arguments).map_err(|cause| format!("The arguments cannot be used: {cause}."))
}
