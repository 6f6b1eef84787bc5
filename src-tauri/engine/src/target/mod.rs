//! Where a payload can go. A target never touches the store, and never decides whether to send.
//!
//! Each kind is a file here that implements [`Target`], and a line in `register!` below.

mod courier;
mod hook;
mod recognise;

use std::path::Path;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;
use url::Url;

use self::courier::Place;
pub use self::courier::{Courier, SendError, Trace};
pub use self::folder::FOLDER;
pub use self::hook::Access;
pub use self::recognise::recognise;
use crate::base::{Error, Result};
use crate::domain::{Payload, Receipt, TargetKind, TargetSpec};

register! {
    dyn Target:
    folder::Folder,
    webhook::Webhook,
    slack::Slack,
    discord::Discord,
    feishu::Feishu,
    wecom::WeCom,
    dingtalk::DingTalk,
    telegram::Telegram,
    ntfy::Ntfy,
    mail::Mail,
    github::Github,
}

/// A kind of target. The defaults are what a plain webhook does.
///
/// The methods that take a [`Place`] block, and need a tokio runtime.
pub trait Target {
    fn about(&self) -> AboutTarget;

    /// Those that its address may have, the usual one first.
    fn schemes(&self) -> &'static [&'static str] {
        &["https", "http"]
    }

    /// Whether `url` is of this kind: by its host or, since a relay may stand in front of a
    /// service, by the shape of its path.
    fn is_at(&self, _url: &Url) -> bool {
        false
    }

    /// Checks the URL that the user gave. Returns the name to show for it, and the URL to send to.
    fn locate(&self, url: Url) -> Result<(String, Url)> {
        Ok((hook::masked(&url), url))
    }

    /// The environment variable whose token may go to `url`, if the action has none of its own.
    fn token_variable(&self, _url: &Url) -> Option<&'static str> {
        None
    }

    /// What is posted, apart from credentials. Text in it must mention nobody and have no markup.
    fn body(&self, payload: &Payload) -> Value {
        webhook::body(payload)
    }

    /// Whether the service takes a payload of this size.
    fn fits(&self, payload: &Payload) -> bool {
        payload.content.len() <= webhook::LONGEST
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        webhook::post(to.hook()?, &self.body(payload), &payload.key)
    }

    /// Looks for an earlier attempt. An error counts as [`Trace::CannotTell`].
    fn trace(&self, _at: &Place, _payload: &Payload) -> Result<Trace, SendError> {
        Ok(Trace::CannotTell)
    }

    /// A kind that overrides this also sets [`AboutTarget::can_be_undone`].
    fn take_back(&self, _from: &Place, _payload: &Payload, _receipt: &Receipt) -> Result<()> {
        Err(cannot_be_taken_back())
    }
}

/// What the rest of Tidings knows of a kind of target.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct AboutTarget {
    /// As it is stored, and typed after `--kind`.
    pub name: &'static str,
    /// For people. A brand's name needs no translation.
    pub label: &'static str,
    pub form: Form,
    pub can_be_undone: bool,
    /// What its token is, if it takes one, for the command line's help.
    pub token: Option<&'static str>,
}

/// What a brief becomes at a target. It decides how a draft is written and how it is spoken of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "TargetForm")]
pub enum Form {
    /// Plain text under a title.
    Message,
    /// A message, with the findings as JSON beside it.
    Data,
    /// Markdown under a title.
    Issue,
    /// A Markdown file. The target's location is a folder's path, and it has no secret.
    File,
}

/// The target of this kind, which may have been typed, or stored by another version of Tidings.
pub fn of(kind: &TargetKind) -> Result<&'static dyn Target> {
    named(kind.as_str()).ok_or_else(|| {
        let known = Vec::from_iter(REGISTERED.iter().map(|target| target.about().name)).join(", ");
        Error::invalid(t!("There is no kind of target “{kind}”. Use one of: {known}.", kind, known))
    })
}

fn named(name: &str) -> Option<&'static dyn Target> {
    REGISTERED.iter().copied().find(|target| target.about().name == name)
}

pub fn form(spec: &TargetSpec) -> Result<Form> {
    Ok(of(&spec.kind)?.about().form)
}

pub fn can_be_undone(spec: &TargetSpec) -> bool {
    of(&spec.kind).is_ok_and(|target| target.about().can_be_undone)
}

/// The other machine that `spec` sends to.
pub fn host(spec: &TargetSpec) -> Option<&str> {
    let place = spec.location.split_once("://").map_or(&*spec.location, |(_, rest)| rest);
    place.split('/').next().filter(|_| !matches!(form(spec), Ok(Form::File)))
}

/// Exactly where `payload` goes.
pub fn destination(spec: &TargetSpec, payload: &Payload) -> Result<String> {
    Ok(match form(spec)? {
        Form::File => Path::new(&spec.location).join(&payload.name).display().to_string(),
        Form::Issue => t!("an issue in {}", spec.location),
        Form::Message | Form::Data => format!("{} ({})", spec.location, spec.kind),
    })
}

/// The very characters that are written or posted, apart from credentials.
pub fn wire(spec: &TargetSpec, payload: &Payload) -> Result<String> {
    let target = of(&spec.kind)?;
    Ok(match target.about().form {
        Form::File => payload.content.clone(),
        _ => target.body(payload).to_string(),
    })
}

fn cannot_be_taken_back() -> Error {
    Error::conflict(t!("A message that has been sent cannot be taken back."))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_kind_has_a_name_of_its_own_in_lower_case() {
        let names = BTreeSet::from_iter(REGISTERED.iter().map(|target| target.about().name));
        assert_eq!(names.len(), REGISTERED.len());
        assert!(names.iter().all(|name| *name == name.to_lowercase()));
    }

    #[test]
    fn an_unknown_kind_is_refused_with_the_known_ones() {
        let message = of(&"pigeon".into()).err().unwrap().to_string();
        assert!(message.contains("“pigeon”") && message.contains("folder, webhook"), "{message}");
    }
}
