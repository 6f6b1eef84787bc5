//! Where a payload can go. A target never touches the store, and never decides whether to send.

mod chat;
mod folder;
mod github;
mod hook;
mod ntfy;

use std::path::Path;

use serde_json::Value;
use url::Url;

use crate::base::file::local_path;
use crate::base::http::{Http, link};
use crate::base::{Error, Result, short_hash};
use crate::domain::{Payload, Receipt, TargetKind, TargetSpec};
use hook::Hook;

pub use folder::file_name;
pub use hook::Access;

/// What became of an attempt.
pub enum Attempt {
    Arrived(Receipt),
    /// It has certainly not arrived.
    Failed(String),
    /// It may have.
    Unknown(String),
}

/// What a target has to say about an earlier attempt.
pub enum Trace {
    Found(Receipt),
    Absent,
    CannotTell,
}

impl TargetKind {
    /// Whatever a chat has shown, somebody may have read.
    pub(crate) fn can_be_undone(self) -> bool {
        matches!(self, Self::Folder | Self::Github)
    }

    /// By the host or, since a relay may stand in front of a service, by the very shape of its path.
    fn of(url: &Url) -> Self {
        let host = url.host_str().unwrap_or_default();
        let steps = Vec::from_iter(url.path().split('/').filter(|step| !step.is_empty()));
        let is_discord =
            host.rsplit('.').nth(1).is_some_and(|it| matches!(it, "discord" | "discordapp"));
        let is_id = |step: &str, first| {
            step.starts_with(first) && !step.contains(|c: char| c.is_ascii_lowercase())
        };
        match steps[..] {
            _ if github::endpoint(url).is_some() => Self::Github,
            _ if host == "hooks.slack.com" => Self::Slack,
            ["services", team, bot, _] if is_id(team, 'T') && is_id(bot, 'B') => Self::Slack,
            ["api", .., "webhooks", _, _] if is_discord => Self::Discord,
            ["api", "webhooks", id, _] if id.parse::<u64>().is_ok() => Self::Discord,
            ["open-apis", "bot", ..] => Self::Feishu,
            _ if host.starts_with("ntfy.") => Self::Ntfy,
            _ => Self::Webhook,
        }
    }
}

impl TargetSpec {
    /// The target, as yet without its secret, and its URL if it has one.
    pub(crate) fn recognise(
        location: &str,
        kind: Option<TargetKind>,
    ) -> Result<(Self, Option<Url>)> {
        if kind == Some(TargetKind::Folder) || (kind.is_none() && !location.contains("://")) {
            let path = local_path(location)?;
            if kind.is_none() && !path.exists() && lacks_its_scheme(location) {
                return Err(Error::invalid(t!(
                    "The target looks like a web address. Start it with https://, or with ./ if it is a folder."
                )));
            }
            if kind.is_none() && !path.exists() && !reads_as_a_folder(location) {
                return Err(Error::invalid(t!(
                    "The target is neither a folder nor a web address. Give a webhook's https:// address, or start with ./ to make a folder of this name."
                )));
            }
            if path.exists() && !path.is_dir() {
                return Err(Error::invalid(t!(
                    "{} is a file. Give a folder to publish briefs in.",
                    path.display()
                )));
            }
            return Ok((
                Self {
                    kind: TargetKind::Folder,
                    location: path.display().to_string(),
                    secret: None,
                },
                None,
            ));
        }
        let url = Url::parse(location.trim()).ok().filter(link::is_web);
        let url =
            url.ok_or_else(|| Error::invalid(t!("The target is not an http or https address.")))?;
        let (kind, location, url) = match kind.unwrap_or(TargetKind::of(&url)) {
            TargetKind::Github => {
                let found = github::endpoint(&url).ok_or_else(|| {
                    Error::invalid(t!("Give a repository, as in https://github.com/OWNER/REPO."))
                });
                found.map(|(name, url)| (TargetKind::Github, name, url))?
            }
            TargetKind::Ntfy if ntfy::topic(&url).is_none() => {
                return Err(Error::invalid(t!(
                    "Give the topic's address, as in https://ntfy.sh/TOPIC."
                )));
            }
            kind => (
                kind,
                format!(
                    "{}/…{:08x}",
                    url.origin().ascii_serialization(),
                    short_hash([url.as_str()]) as u32
                ),
                url,
            ),
        };
        Ok((Self { kind, location, secret: None }, Some(url)))
    }

    /// The other machine that it sends to.
    pub(crate) fn host(&self) -> Option<&str> {
        let place = self.location.split_once("://").map_or(&*self.location, |(_, rest)| rest);
        place.split('/').next().filter(|_| self.kind != TargetKind::Folder)
    }

    pub(crate) fn destination(&self, payload: &Payload) -> String {
        match self.kind {
            TargetKind::Folder => {
                Path::new(&self.location).join(&payload.name).display().to_string()
            }
            TargetKind::Github => t!("an issue in {}", self.location),
            kind => format!("{} ({kind})", self.location),
        }
    }

    /// The very characters that are written or posted, apart from credentials.
    pub(crate) fn wire(&self, payload: &Payload) -> String {
        match self.kind {
            TargetKind::Folder => payload.content.clone(),
            _ => self.body(payload).to_string(),
        }
    }

    /// Whether the service takes a payload of this size.
    pub(crate) fn fits(&self, payload: &Payload) -> bool {
        let body = self.body(payload);
        let length = |field: &str| body[field].as_str().unwrap_or_default().encode_utf16().count();
        match self.kind {
            TargetKind::Folder => true,
            TargetKind::Webhook => payload.content.len() <= 256 << 10,
            TargetKind::Slack => length("text") <= 4000,
            TargetKind::Discord => length("content") <= 2000,
            // With room for the signature, and for the topic.
            TargetKind::Feishu => body.to_string().len() <= 19_800,
            TargetKind::Ntfy => body.to_string().len() <= 4000,
            TargetKind::Github => length("body") <= 65_000 && length("title") <= 256,
        }
    }

    fn body(&self, payload: &Payload) -> Value {
        match self.kind {
            TargetKind::Folder => Value::Null,
            TargetKind::Webhook => chat::generic(payload),
            TargetKind::Slack => chat::slack(payload),
            TargetKind::Discord => chat::discord(payload),
            TargetKind::Feishu => chat::feishu(payload),
            TargetKind::Ntfy => ntfy::body(payload),
            TargetKind::Github => github::body(payload),
        }
    }
}

/// Taken for a folder, a webhook's URL would be stored and shown as it is.
fn lacks_its_scheme(location: &str) -> bool {
    location.split_once('/').is_some_and(|(host, _)| {
        host.len() > 2 && !host.starts_with(['.', '~']) && host.contains(['.', ':'])
    })
}

/// A path does, and so does one plain word. A mail address, a channel or a service's name does not.
fn reads_as_a_folder(location: &str) -> bool {
    let is_word = location.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    let is_service =
        location.to_lowercase().parse().is_ok_and(|it: TargetKind| it != TargetKind::Folder);
    location.contains(std::path::is_separator) || (is_word && !is_service)
}

/// A target with what it takes to reach it. Its methods block, and need a tokio runtime.
pub struct Courier<'a> {
    target: &'a TargetSpec,
    /// `None` for a folder.
    hook: Option<Hook<'a>>,
}

impl<'a> Courier<'a> {
    pub fn new(target: &'a TargetSpec, http: &'a Http, data_dir: &Path) -> Result<Self> {
        let hook = (target.kind != TargetKind::Folder)
            .then(|| Access::of(target, data_dir).map(|access| Hook { http, access }));
        Ok(Self { target, hook: hook.transpose()? })
    }

    pub fn send(&self, payload: &Payload) -> Attempt {
        let (kind, body) = (self.target.kind, self.target.body(payload));
        let sent = match &self.hook {
            None => folder::publish(self.folder(), payload)
                .map(|()| Receipt::default())
                .map_err(|it| Attempt::Failed(it.to_string())),
            Some(hook) if kind == TargetKind::Github => github::create(hook, &body),
            Some(hook) if kind == TargetKind::Ntfy => ntfy::publish(hook, body),
            Some(hook) => chat::post(hook, kind, body, &payload.key),
        };
        sent.map_or_else(|failure| failure, Attempt::Arrived)
    }

    pub fn trace(&self, payload: &Payload) -> Trace {
        match (&self.hook, self.target.kind) {
            (None, _) if folder::is_published(self.folder(), payload) => {
                Trace::Found(Receipt::default())
            }
            (None, _) => Trace::Absent,
            (Some(hook), TargetKind::Github) => github::trace(hook, payload),
            (Some(hook), TargetKind::Ntfy) => ntfy::trace(hook, payload),
            _ => Trace::CannotTell,
        }
    }

    pub fn take_back(&self, payload: &Payload, receipt: &Receipt) -> Result<()> {
        match (&self.hook, receipt.number) {
            (None, _) => folder::unpublish(self.folder(), payload),
            (Some(hook), Some(number)) => github::close(hook, number),
            _ => Err(Error::conflict(t!("A message that has been sent cannot be taken back."))),
        }
    }

    fn folder(&self) -> &Path {
        Path::new(&self.target.location)
    }
}
