//! OpenAI's chat completions, and the servers that copy them with small differences.

use reqwest::RequestBuilder;
use serde_json::{Value, json};
use url::Url;

use super::{Prompt, Reply};
use crate::domain::{LlmFailure, Provider};

/// It takes `max_completion_tokens` and no temperature, as reasoning models do. Most compatible
/// servers know only `max_tokens`.
const REASONING: u8 = 1;
/// It can be held to JSON, but not to a schema.
const NO_SCHEMA: u8 = 2;

pub fn known_quirks(provider: Provider, url: &Url) -> u8 {
    match (provider, url.host_str().unwrap_or_default()) {
        (_, "api.openai.com") => REASONING,
        (Provider::Deepseek | Provider::Glm, _)
        | (_, "api.deepseek.com" | "open.bigmodel.cn" | "api.z.ai") => NO_SCHEMA,
        _ => 0,
    }
}

/// A quirk beyond the `known` ones that a rejection points to.
pub fn quirk_in(said: &str, known: u8) -> Option<u8> {
    let signs = [
        (REASONING, ["max_completion_tokens", "temperature"]),
        (NO_SCHEMA, ["response_format", "json_schema"]),
    ];
    let shown = |(quirk, signs): &(u8, [&str; 2])| {
        known & quirk == 0 && signs.iter().any(|it| said.contains(it))
    };
    signs.into_iter().find(shown).map(|(quirk, _)| quirk)
}

pub fn request(
    request: RequestBuilder,
    model: &str,
    key: Option<&str>,
    prompt: &Prompt,
    quirks: u8,
) -> RequestBuilder {
    let (system, format) = match quirks & NO_SCHEMA {
        0 => {
            let schema = json!({"name": "reply", "strict": true, "schema": prompt.schema});
            (prompt.system.clone(), json!({"type": "json_schema", "json_schema": schema}))
        }
        _ => (
            format!("{}\nJSON schema: {}", prompt.system, prompt.schema),
            json!({"type": "json_object"}),
        ),
    };
    let mut body = json!({"model": model, "messages": prompt.messages_with(&system), "response_format": format});
    if quirks & REASONING == 0 {
        (body["max_tokens"], body["temperature"]) = (prompt.max_output.into(), 0.into());
    } else {
        body["max_completion_tokens"] = prompt.max_output.into();
    }
    key.into_iter().fold(request.json(&body), RequestBuilder::bearer_auth)
}

pub fn reply(body: &Value) -> Reply {
    let (choice, usage) = (&body["choices"][0], &body["usage"]);
    let message = &choice["message"];
    let text = match choice["finish_reason"].as_str().unwrap_or_default() {
        _ if message["refusal"].as_str().is_some_and(|it| !it.is_empty()) => {
            Err(LlmFailure::Refused)
        }
        "content_filter" | "sensitive" => Err(LlmFailure::Refused),
        "length" => Err(LlmFailure::CutOff),
        said @ ("error" | "network_error" | "insufficient_system_resource") => {
            Err(LlmFailure::Busy { said: said.into(), wait: None })
        }
        _ => Ok(message["content"].as_str().unwrap_or_default().to_owned()),
    };
    (
        choice.is_object().then_some(text),
        ["prompt_tokens", "completion_tokens"].map(|it| usage[it].as_u64()),
    )
}
