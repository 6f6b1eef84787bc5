//! A channel in Discord, through its webhook.

use serde_json::{Value, json};
use url::Url;

use super::{AboutTarget, Form, Place, SendError, Target, hook};
use crate::domain::{Payload, Receipt};

const SUPPRESS_EMBEDS: u8 = 4;

pub struct Discord;

impl Target for Discord {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "discord",
            label: "Discord",
            form: Form::Message,
            can_be_undone: false,
            token: None,
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        let domain = url.host_str().and_then(|host| host.rsplit('.').nth(1));
        match hook::steps(url)[..] {
            ["api", "webhooks", id, _] if id.parse::<u64>().is_ok() => true,
            ["api", .., "webhooks", _, _] => matches!(domain, Some("discord" | "discordapp")),
            _ => false,
        }
    }

    fn body(&self, payload: &Payload) -> Value {
        let content: String =
            payload.as_message().split_inclusive(char::is_whitespace).map(escape).collect();
        json!({"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS})
    }

    fn fits(&self, payload: &Payload) -> bool {
        hook::length(&self.body(payload)["content"]) <= 2000
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let hook = to.hook()?;
        let response = hook.post(&with_wait(hook.url()), |it| it.json(&self.body(payload)))?;
        hook::confirmed(response.bytes.is_empty() || hook::json(&response).get("id").is_some())
    }
}

fn escape(word: &str) -> String {
    // A backslash would break a link, and a plain link has nothing to escape.
    let bare = word.trim_end().trim_start_matches('[').trim_end_matches(']');
    if bare.starts_with("http") && !bare.contains(['(', '[', '<', '*', '|', '`', '~']) {
        return word.to_owned();
    }
    word.chars()
        .flat_map(|c| "\\*_~`|<>#[]-@".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

/// Without `wait`, Discord answers before it knows whether the message was taken.
fn with_wait(given: &Url) -> Url {
    let mut url = given.clone();
    let others = given.query_pairs().filter(|(name, _)| name != "wait");
    url.query_pairs_mut().clear().extend_pairs(others).append_pair("wait", "true");
    url
}
