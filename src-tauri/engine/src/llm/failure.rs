//! Reads a provider's error.

use std::time::Duration;

use serde_json::Value;

use crate::base::http::Response;
use crate::domain::LlmFailure;
use crate::text::clip;

/// The status alone does not tell: an empty balance comes as 400, 402 or 429.
pub fn of(
    response: &Response,
    body: &Value,
    key: Option<&str>,
    wait: Option<Duration>,
) -> LlmFailure {
    let error = if body["error"].is_null() { body } else { &body["error"] };
    let all = error.to_string().to_lowercase();
    let says = |signs: &[&str]| signs.iter().any(|sign| all.contains(sign));
    let message = error["message"].as_str().or(error.as_str()).unwrap_or_default();
    let message = key.map_or(message.to_owned(), |key| message.replace(key, "…"));
    let said = clip(&format!("{}. {message}", response.status), 300);
    // OpenRouter may report an error with status 200, and its own code inside.
    let status = error["code"].as_u64().filter(|_| response.status.is_success());
    match status.unwrap_or(response.status.as_u16().into()) {
        402 => LlmFailure::OutOfMoney,
        _ if says(&[
            "insufficient_quota",
            "insufficient balance",
            "credit balance",
            "usage limits",
            "billing_error",
            "\"1113\"",
            "余额不足",
        ]) =>
        {
            LlmFailure::OutOfMoney
        }
        _ if says(&["content_filter", "content_policy", "moderation", "\"1301\""]) => {
            LlmFailure::Refused
        }
        401 => LlmFailure::BadKey,
        403 if wait.is_none() => LlmFailure::Denied(said),
        413 => LlmFailure::TooLong,
        _ if says(&[
            "context_length",
            "context length",
            "context_size",
            "context window",
            "too long",
            "\"1261\"",
        ]) =>
        {
            LlmFailure::TooLong
        }
        200 | 403 | 408 | 409 | 429 | 500.. => LlmFailure::Busy { said, wait },
        _ => LlmFailure::Rejected(said),
    }
}
