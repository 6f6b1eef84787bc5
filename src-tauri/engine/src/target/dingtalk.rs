//! A group in DingTalk, through a custom bot.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, Mac};
use serde_json::{Value, json};
use url::Url;

use super::{AboutTarget, Form, Place, SendError, Target, hook};
use crate::domain::{Payload, Receipt};

pub struct DingTalk;

impl Target for DingTalk {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "dingtalk",
            label: t!("DingTalk"),
            form: Form::Message,
            can_be_undone: false,
            token: Some("the bot's signing secret"),
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        hook::steps(url).ends_with(&["robot", "send"])
    }

    /// Only those who are named in `at` are mentioned. A bot may be set to take only messages with a
    /// keyword, so each has one that the user can count on.
    fn body(&self, payload: &Payload) -> Value {
        let content = format!("{}\n\nTidings", payload.as_message().trim_end());
        json!({"msgtype": "text", "text": {"content": content}, "at": {"isAtAll": false}})
    }

    fn fits(&self, payload: &Payload) -> bool {
        self.body(payload).to_string().len() <= 20_000
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let hook = to.hook()?;
        let mut url = hook.url().clone();
        if let Some(secret) = &hook.access.token {
            let timestamp = hook.http.now().timestamp_millis().to_string();
            url.query_pairs_mut()
                .append_pair("timestamp", &timestamp)
                .append_pair("sign", &signature(&timestamp, secret));
        }
        let response = hook.post(&url, |it| it.json(&self.body(payload)))?;
        hook::confirmed(hook::json(&response)["errcode"] == 0)
    }
}

/// The secret is the key, and with the time it is also the message.
fn signature(timestamp: &str, secret: &str) -> String {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes())
        .expect("a key of any length will do");
    BASE64_STANDARD
        .encode(mac.chain_update(format!("{timestamp}\n{secret}")).finalize().into_bytes())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_signature_agrees_with_openssl() {
        assert_eq!(
            super::signature("1900000000000", "secret"),
            "usi3vsCT9wHRK4A7cCGhRsOVcpFbeDECp27ZC7TOYvI="
        );
    }
}
