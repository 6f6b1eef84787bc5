//! Anthropic's Messages API.

use reqwest::RequestBuilder;
use serde_json::{Value, json};

use super::{Prompt, Reply};
use crate::domain::LlmFailure;

pub fn request(
    request: RequestBuilder,
    model: &str,
    key: Option<&str>,
    prompt: &Prompt,
) -> RequestBuilder {
    let body = json!({
        "model": model,
        "max_tokens": prompt.max_output,
        "system": prompt.system,
        "messages": Vec::from_iter(prompt.messages()),
        "output_config": {"format": {"type": "json_schema", "schema": prompt.schema}},
    });
    let request = request.header("anthropic-version", "2023-06-01").json(&body);
    key.into_iter().fold(request, |request, key| request.header("x-api-key", key))
}

pub fn reply(body: &Value) -> Reply {
    let text = body["content"].as_array().map(|blocks| match body["stop_reason"].as_str() {
        Some("end_turn") => Ok(blocks.iter().filter_map(|block| block["text"].as_str()).collect()),
        Some("refusal") => Err(LlmFailure::Refused),
        Some("model_context_window_exceeded") => Err(LlmFailure::TooLong),
        _ => Err(LlmFailure::CutOff),
    });
    let count = |name: &str| body["usage"][name].as_u64();
    let cached =
        ["cache_creation_input_tokens", "cache_read_input_tokens"].into_iter().filter_map(count);
    (text, [count("input_tokens").map(|fresh| fresh + cached.sum::<u64>()), count("output_tokens")])
}
