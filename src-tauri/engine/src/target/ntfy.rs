//! A topic on an ntfy server.

use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::hook::{self, Hook};
use super::{Attempt, Trace};
use crate::domain::{Payload, Receipt};

pub fn topic(url: &Url) -> Option<&str> {
    url.path_segments()?.rfind(|step| !step.is_empty())
}

/// ntfy shows text as it is, unless it is told that it is Markdown.
pub fn body(payload: &Payload) -> Value {
    json!({"title": payload.name, "message": payload.content.trim()})
}

/// JSON goes to the server's root, with the topic inside.
pub fn publish(hook: &Hook, mut body: Value) -> Result<Receipt, Attempt> {
    body["topic"] = topic(&hook.access.url).into();
    let response = hook.request(Method::POST, beside_topic(hook, |root, _| root.into()), |it| {
        hook.with_token(it).json(&body)
    })?;
    hook::json(&response).get("id").map(|_| Receipt::default()).ok_or_else(hook::foreign_answer)
}

/// The server keeps messages for some hours at most, so one that is missing may still have arrived.
pub fn trace(hook: &Hook, payload: &Payload) -> Trace {
    let mut url = beside_topic(hook, |root, topic| format!("{root}{topic}/json"));
    url.query_pairs_mut().append_pair("poll", "1");
    let Ok(response) = hook.request(Method::GET, url, |it| hook.with_token(it)) else {
        return Trace::CannotTell;
    };
    let (sent, kept) =
        (body(payload), serde_json::Deserializer::from_slice(&response.bytes).into_iter::<Value>());
    match kept
        .map_while(Result::ok)
        .any(|it| it["title"] == sent["title"] && it["message"] == sent["message"])
    {
        true => Trace::Found(Receipt::default()),
        false => Trace::CannotTell,
    }
}

fn beside_topic(hook: &Hook, path: impl Fn(&str, &str) -> String) -> Url {
    let (mut url, topic) = (hook.access.url.clone(), topic(&hook.access.url).unwrap_or_default());
    url.set_path(&path(
        hook.access.url.path().trim_end_matches('/').strip_suffix(topic).unwrap_or("/"),
        topic,
    ));
    url
}
