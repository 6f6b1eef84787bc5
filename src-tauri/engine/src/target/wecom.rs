//! A group in WeCom, through its bot's webhook.

use serde_json::{Value, json};
use url::Url;

use super::{AboutTarget, Form, Place, SendError, Target, hook};
use crate::domain::{Payload, Receipt};

pub struct WeCom;

impl Target for WeCom {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "wecom",
            label: t!("WeCom"),
            form: Form::Message,
            can_be_undone: false,
            token: None,
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        hook::steps(url).ends_with(&["cgi-bin", "webhook", "send"])
    }

    /// Even plain text may have `<@name>` and `<a href>`, and WeCom has no escapes.
    fn body(&self, payload: &Payload) -> Value {
        json!({"msgtype": "text", "text": {"content": content(payload)}})
    }

    fn fits(&self, payload: &Payload) -> bool {
        content(payload).len() <= 2048
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let hook = to.hook()?;
        let response = hook.post(hook.url(), |it| it.json(&self.body(payload)))?;
        hook::confirmed(hook::json(&response)["errcode"] == 0)
    }
}

fn content(payload: &Payload) -> String {
    payload.as_message().replace('<', "＜")
}
