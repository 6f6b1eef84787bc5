//! A topic on an ntfy server.

use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::{AboutTarget, Form, Place, SendError, Target, Trace, hook};
use crate::base::{Error, Result};
use crate::domain::{Payload, Receipt};

pub struct Ntfy;

impl Target for Ntfy {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "ntfy",
            label: "ntfy",
            form: Form::Message,
            can_be_undone: false,
            token: Some("an access token"),
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        url.host_str().is_some_and(|host| host.starts_with("ntfy."))
    }

    fn locate(&self, url: Url) -> Result<(String, Url)> {
        match topic(&url) {
            Some(_) => Ok((hook::masked(&url), url)),
            None => {
                Err(Error::invalid(t!("Give the topic's address, as in https://ntfy.sh/TOPIC.")))
            }
        }
    }

    /// ntfy shows text as it is, unless it is told that it is Markdown.
    fn body(&self, payload: &Payload) -> Value {
        json!({"title": payload.name, "message": payload.content.trim()})
    }

    /// With room for the topic.
    fn fits(&self, payload: &Payload) -> bool {
        self.body(payload).to_string().len() <= 4000
    }

    /// JSON goes to the server's root, with the topic inside.
    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let (hook, mut body) = (to.hook()?, self.body(payload));
        body["topic"] = topic(hook.url()).into();
        let root = beside_topic(hook.url(), |root, _| root.into());
        let response = hook.request(Method::POST, &root, |it| hook.with_token(it).json(&body))?;
        hook::confirmed(hook::json(&response).get("id").is_some())
    }

    /// The server keeps messages for some hours at most, so a missing one may still have arrived.
    fn trace(&self, at: &Place, payload: &Payload) -> Result<Trace, SendError> {
        let (hook, sent) = (at.hook()?, self.body(payload));
        let mut url = beside_topic(hook.url(), |root, topic| format!("{root}{topic}/json"));
        url.query_pairs_mut().append_pair("poll", "1");
        let response = hook.request(Method::GET, &url, |it| hook.with_token(it))?;
        let kept = serde_json::Deserializer::from_slice(&response.bytes).into_iter();
        let is_it = |it: Value| it["title"] == sent["title"] && it["message"] == sent["message"];
        Ok(match kept.map_while(Result::ok).any(is_it) {
            true => Trace::Found(Receipt::default()),
            false => Trace::CannotTell,
        })
    }
}

fn topic(url: &Url) -> Option<&str> {
    hook::steps(url).pop()
}

/// The URL whose `path` is made of the server's root and the topic.
fn beside_topic(given: &Url, path: impl Fn(&str, &str) -> String) -> Url {
    let topic = topic(given).unwrap_or_default();
    let root = given.path().trim_end_matches('/').strip_suffix(topic).unwrap_or("/");
    let mut url = given.clone();
    url.set_path(&path(root, topic));
    url
}
