//! A channel in Slack, through an incoming webhook.

use serde_json::{Value, json};
use url::Url;

use super::{AboutTarget, Form, Place, SendError, Target, hook};
use crate::domain::{Payload, Receipt};

pub struct Slack;

impl Target for Slack {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "slack",
            label: "Slack",
            form: Form::Message,
            can_be_undone: false,
            token: None,
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        let is_id = |step: &str, first| {
            step.starts_with(first) && !step.contains(|c: char| c.is_ascii_lowercase())
        };
        match hook::steps(url)[..] {
            ["services", team, bot, _] if is_id(team, 'T') && is_id(bot, 'B') => true,
            _ => url.host_str() == Some("hooks.slack.com"),
        }
    }

    fn body(&self, payload: &Payload) -> Value {
        let text =
            payload.as_message().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        json!({"text": text, "mrkdwn": false, "link_names": false, "unfurl_links": false, "unfurl_media": false})
    }

    fn fits(&self, payload: &Payload) -> bool {
        hook::length(&self.body(payload)["text"]) <= 4000
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let hook = to.hook()?;
        let response = hook.post(hook.url(), |it| it.json(&self.body(payload)))?;
        hook::confirmed(response.bytes.trim_ascii() == b"ok" || hook::json(&response)["ok"] == true)
    }
}
