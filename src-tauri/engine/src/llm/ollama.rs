//! Ollama's own API. Its other ones cannot set the context's size, and cut overflow off silently.

use reqwest::RequestBuilder;
use serde_json::{Value, json};

use super::{Prompt, Reply};
use crate::domain::LlmFailure;

/// The size doubles from here, because each other size reloads the model.
const LEAST_CONTEXT: usize = 8192;

pub fn request(
    request: RequestBuilder,
    model: &str,
    key: Option<&str>,
    prompt: &Prompt,
) -> RequestBuilder {
    let context = (prompt.tokens() + prompt.max_output).next_power_of_two().max(LEAST_CONTEXT);
    let body = json!({
        "model": model,
        "messages": prompt.messages_with(&prompt.system),
        "format": prompt.schema,
        "stream": false,
        "think": false,
        "truncate": false,
        "shift": false,
        "options": {"num_ctx": context, "num_predict": prompt.max_output, "temperature": 0},
    });
    key.into_iter().fold(request.json(&body), RequestBuilder::bearer_auth)
}

pub fn reply(body: &Value) -> Reply {
    let text = body["message"]["content"].as_str().map(|text| match body["done_reason"].as_str() {
        Some("length") => Err(LlmFailure::CutOff),
        _ => Ok(text.to_owned()),
    });
    (text, ["prompt_eval_count", "eval_count"].map(|name| body[name].as_u64()))
}
