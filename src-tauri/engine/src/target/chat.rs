//! Webhooks: generic JSON, Slack, Discord and Feishu. In each, text mentions nobody and has no markup.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, Mac};
use reqwest::Method;
use serde_json::{Value, json};

use super::Attempt;
use super::hook::{self, Hook};
use crate::domain::{Payload, Receipt, TargetKind};

fn message(Payload { name, content, .. }: &Payload) -> String {
    format!("{name}\n\n{content}")
}

pub fn generic(payload: &Payload) -> Value {
    let mut body =
        json!({"idempotency_key": payload.key, "title": payload.name, "text": payload.content});
    for (name, value) in payload.details.as_object().into_iter().flatten() {
        body[name] = value.clone();
    }
    body
}

pub fn slack(payload: &Payload) -> Value {
    let text = message(payload).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    json!({"text": text, "mrkdwn": false, "link_names": false, "unfurl_links": false, "unfurl_media": false})
}

pub fn discord(payload: &Payload) -> Value {
    const SUPPRESS_EMBEDS: u8 = 4;
    let escape = |word: &str| {
        // A backslash would break a link, and a plain link has nothing to escape.
        let bare = word.trim_end().trim_start_matches('[').trim_end_matches(']');
        if bare.starts_with("http") && !bare.contains(['(', '[', '<', '*', '|', '`', '~']) {
            return word.to_owned();
        }
        word.chars()
            .flat_map(|c| "\\*_~`|<>#[]-@".contains(c).then_some('\\').into_iter().chain([c]))
            .collect()
    };
    let content: String =
        message(payload).split_inclusive(char::is_whitespace).map(escape).collect();
    json!({"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS})
}

/// Feishu has no escapes, so a tag and a link are broken with look-alikes.
pub fn feishu(payload: &Payload) -> Value {
    json!({"msg_type": "text", "content": {"text": message(payload).replace('<', "＜").replace("](", "]（")}})
}

pub fn post(hook: &Hook, kind: TargetKind, mut body: Value, key: &str) -> Result<Receipt, Attempt> {
    let mut url = hook.access.url.clone();
    if kind == TargetKind::Discord {
        // Without this, Discord answers before it knows whether the message was taken.
        let others =
            Vec::from_iter(hook.access.url.query_pairs().filter(|(name, _)| name != "wait"));
        url.query_pairs_mut().clear().extend_pairs(others).append_pair("wait", "true");
    }
    if let (TargetKind::Feishu, Some(secret)) = (kind, &hook.access.token) {
        let timestamp = hook.http.now().timestamp().to_string();
        (body["sign"], body["timestamp"]) =
            (signature(&timestamp, secret).into(), timestamp.into());
    }
    let response = hook.request(Method::POST, url, |request| match kind {
        TargetKind::Webhook => hook.with_token(request).header("idempotency-key", key).json(&body),
        _ => request.json(&body),
    })?;
    let answer = hook::json(&response);
    let is_confirmed = match kind {
        _ if is_refusal(&answer) => return Err(Attempt::Failed(hook.complaint(&response))),
        TargetKind::Slack => response.bytes.trim_ascii() == b"ok" || answer["ok"] == true,
        TargetKind::Discord => response.bytes.is_empty() || answer.get("id").is_some(),
        TargetKind::Feishu if answer["code"].as_i64().is_some_and(|code| code != 0) => {
            return Err(Attempt::Failed(hook.complaint(&response)));
        }
        TargetKind::Feishu => answer["code"] == 0,
        _ => true,
    };
    is_confirmed.then(Receipt::default).ok_or_else(hook::foreign_answer)
}

/// WeCom, DingTalk and others answer with status 200 either way.
fn is_refusal(answer: &Value) -> bool {
    let code = &answer["errcode"];
    code.as_i64().or_else(|| code.as_str()?.parse().ok()).is_some_and(|code| code != 0)
        || answer["ok"] == false
        || answer["success"] == false
}

/// The time and the secret are the key, and the message is empty.
fn signature(timestamp: &str, secret: &str) -> String {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(format!("{timestamp}\n{secret}").as_bytes());
    BASE64_STANDARD.encode(mac.expect("a key of any length will do").finalize().into_bytes())
}

#[cfg(test)]
mod tests {
    #[test]
    fn feishus_signature_agrees_with_openssl() {
        assert_eq!(
            super::signature("1900000000", "secret"),
            "gfmep1XIMm5eX8P/dj2LhVygvBhG3FXTGrati9eqqiA="
        );
    }
}
