//! A chat or a channel in Telegram, through a bot.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};
use url::Url;

use super::{AboutTarget, Form, Place, SendError, Target, hook};
use crate::base::{Error, Result};
use crate::domain::{Payload, Receipt};

pub struct Telegram;

impl Target for Telegram {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "telegram",
            label: "Telegram",
            form: Form::Message,
            can_be_undone: false,
            token: Some("the bot's token, unless that is in the address"),
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        url.host_str() == Some("api.telegram.org")
            || matches!(hook::steps(url)[..], [.., bot, "sendMessage"] if bot.starts_with("bot"))
    }

    fn locate(&self, url: Url) -> Result<(String, Url)> {
        match url.query_pairs().any(|(name, chat)| name == "chat_id" && !chat.is_empty()) {
            true => Ok((hook::masked(&url), url)),
            false => Err(Error::invalid(t!(
                "Name the chat, as in https://api.telegram.org/?chat_id=123456, and give the bot's token as the token."
            ))),
        }
    }

    /// Without a `parse_mode` there is no markup. Telegram still finds mentions and commands in the
    /// text, so those begin with look-alikes.
    fn body(&self, payload: &Payload) -> Value {
        static CALL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(^|[^0-9A-Za-z/])@|(^|\s)/").expect("the pattern is valid")
        });
        let defuse = |found: &regex::Captures| found[0].replace('@', "＠").replace('/', "∕");
        let text = payload.as_message();
        json!({"text": CALL.replace_all(&text, defuse), "link_preview_options": {"is_disabled": true}})
    }

    fn fits(&self, payload: &Payload) -> bool {
        hook::length(&self.body(payload)["text"]) <= 4096
    }

    /// The address's parameters, such as `chat_id` and `message_thread_id`, go into the body.
    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let (hook, mut body) = (to.hook()?, self.body(payload));
        let mut url = hook.url().clone();
        for (name, value) in
            url.query_pairs().filter(|(name, _)| !["text", "parse_mode"].contains(&&**name))
        {
            body[&*name] = value.parse::<i64>().map_or_else(|_| json!(value), Value::from);
        }
        url.set_query(None);
        match (hook::steps(&url).last(), &hook.access.token) {
            (Some(&"sendMessage"), _) => {}
            (_, Some(token)) => url
                .set_path(&format!("{}/bot{token}/sendMessage", url.path().trim_end_matches('/'))),
            (_, None) => {
                return Err(SendError::Failed(
                    t!("The bot's token is missing. Add the target again with it.").into(),
                ));
            }
        }
        hook::confirmed(hook::json(&hook.post(&url, |it| it.json(&body))?)["ok"] == true)
    }
}
