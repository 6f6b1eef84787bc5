//! Generic JSON, for any address that no other kind claims. [`Target`]'s defaults come from here.

use serde_json::{Value, json};

use super::hook::Hook;
use super::{AboutTarget, Form, SendError, Target};
use crate::domain::{Payload, Receipt};

/// The most bytes of text in one request.
pub const LONGEST: usize = 256 << 10;

pub struct Webhook;

impl Target for Webhook {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "webhook",
            label: "Webhook",
            form: Form::Data,
            can_be_undone: false,
            token: Some("a bearer token"),
        }
    }
}

pub fn body(payload: &Payload) -> Value {
    let mut body =
        json!({"idempotency_key": payload.key, "title": payload.name, "text": payload.content});
    for (name, value) in payload.details.as_object().into_iter().flatten() {
        body[name] = value.clone();
    }
    body
}

pub fn post(hook: &Hook, body: &Value, key: &str) -> Result<Receipt, SendError> {
    hook.post(hook.url(), |it| hook.with_token(it).header("idempotency-key", key).json(body))?;
    Ok(Receipt::default())
}
