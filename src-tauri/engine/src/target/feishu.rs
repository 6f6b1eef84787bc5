//! A group in Feishu or Lark, through a custom bot.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, Mac};
use serde_json::{Value, json};
use url::Url;

use super::{AboutTarget, Form, Place, SendError, Target, hook};
use crate::domain::{Payload, Receipt};

pub struct Feishu;

impl Target for Feishu {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "feishu",
            label: t!("Feishu"),
            form: Form::Message,
            can_be_undone: false,
            token: Some("the bot's signing secret"),
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        hook::steps(url).starts_with(&["open-apis", "bot"])
    }

    /// Feishu has no escapes, so a tag and a link are broken with look-alikes.
    fn body(&self, payload: &Payload) -> Value {
        let text = payload.as_message().replace('<', "＜").replace("](", "]（");
        json!({"msg_type": "text", "content": {"text": text}})
    }

    /// With room for the signature.
    fn fits(&self, payload: &Payload) -> bool {
        self.body(payload).to_string().len() <= 19_800
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let (hook, mut body) = (to.hook()?, self.body(payload));
        if let Some(secret) = &hook.access.token {
            let timestamp = hook.http.now().timestamp().to_string();
            body["sign"] = signature(&timestamp, secret).into();
            body["timestamp"] = timestamp.into();
        }
        let response = hook.post(hook.url(), |it| it.json(&body))?;
        match hook::json(&response)["code"].as_i64() {
            Some(0) => Ok(Receipt::default()),
            Some(_) => Err(SendError::Failed(hook.complaint(&response))),
            None => Err(hook::foreign_answer()),
        }
    }
}

/// The time and the secret are the key, and the message is empty.
fn signature(timestamp: &str, secret: &str) -> String {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(format!("{timestamp}\n{secret}").as_bytes());
    BASE64_STANDARD.encode(mac.expect("a key of any length will do").finalize().into_bytes())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_signature_agrees_with_openssl() {
        assert_eq!(
            super::signature("1900000000", "secret"),
            "gfmep1XIMm5eX8P/dj2LhVygvBhG3FXTGrati9eqqiA="
        );
    }
}
