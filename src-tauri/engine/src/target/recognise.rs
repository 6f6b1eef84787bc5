//! From what the user typed to a target.

use url::Url;

use super::folder::Folder;
use super::webhook::Webhook;
use super::{Form, REGISTERED, Target};
use crate::base::file::{local_path, unquoted};
use crate::base::{Error, Result};
use crate::domain::{TargetKind, TargetSpec};

/// The target, as yet without its secret, and its URL if it has one.
pub fn recognise(typed: &str, kind: Option<&TargetKind>) -> Result<(TargetSpec, Option<Url>)> {
    let typed = unquoted(typed);
    match kind.map(super::of).transpose()? {
        Some(target) if target.about().form == Form::File => in_folder(target, typed),
        None if !typed.contains("://") => {
            check_that_a_folder_is_meant(typed)?;
            in_folder(&Folder, typed)
        }
        chosen => on_the_web(chosen, typed),
    }
}

fn in_folder(target: &dyn Target, typed: &str) -> Result<(TargetSpec, Option<Url>)> {
    let path = local_path(typed)?;
    if path.exists() && !path.is_dir() {
        return Err(Error::invalid(t!(
            "{} is a file. Give a folder to publish briefs in.",
            path.display()
        )));
    }
    Ok((spec(target, path.display().to_string()), None))
}

fn on_the_web(chosen: Option<&dyn Target>, typed: &str) -> Result<(TargetSpec, Option<Url>)> {
    let url = Url::parse(typed.trim()).ok();
    let target = chosen.or(url.as_ref().map(target_at)).unwrap_or(&Webhook);
    let url = url.filter(|url| target.schemes().contains(&url.scheme())).ok_or_else(|| {
        Error::invalid(t!(
            "The target is not an address that begins with {}://.",
            target.schemes()[0]
        ))
    })?;
    let (location, url) = target.locate(url)?;
    Ok((spec(target, location), Some(url)))
}

/// The first kind that claims `url`. Issue trackers go before the others, because a repository may
/// have any name, even one that looks like the path of a chat's webhook.
fn target_at(url: &Url) -> &'static dyn Target {
    let claimants = REGISTERED.iter().copied().filter(|target| target.is_at(url));
    claimants.min_by_key(|target| target.about().form != Form::Issue).unwrap_or(&Webhook)
}

fn spec(target: &dyn Target, location: String) -> TargetSpec {
    TargetSpec { kind: target.about().name.into(), location, secret: None }
}

fn check_that_a_folder_is_meant(typed: &str) -> Result<()> {
    if local_path(typed)?.exists() {
        Ok(())
    } else if lacks_its_scheme(typed) {
        Err(Error::invalid(t!(
            "The target looks like a web address. Start it with https://, or with ./ if it is a folder."
        )))
    } else if !reads_as_a_folder(typed) {
        Err(Error::invalid(t!(
            "The target is neither a folder nor a web address. Give a webhook's https:// address or a mail server's smtps:// one, or start with ./ to make a folder of this name."
        )))
    } else {
        Ok(())
    }
}

/// Taken for a folder, a webhook's URL would be stored and shown as it is.
fn lacks_its_scheme(typed: &str) -> bool {
    typed.split_once('/').is_some_and(|(host, _)| {
        host.len() > 2 && !host.starts_with(['.', '~']) && host.contains(['.', ':'])
    })
}

/// A path does, and so does one plain word. A mail address, a channel or a service's name does not.
fn reads_as_a_folder(typed: &str) -> bool {
    let is_word = typed.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    let is_service =
        super::named(&typed.to_lowercase()).is_some_and(|it| it.about().form != Form::File);
    typed.contains(std::path::is_separator) || (is_word && !is_service)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_goes_to_the_kind_with_the_best_claim() {
        for (typed, kind) in [
            ("./briefs", "folder"),
            ("https://example.org/hook", "webhook"),
            ("https://hooks.slack.com/triggers/x", "slack"),
            ("https://discord.com/api/v10/webhooks/1/x", "discord"),
            ("https://open.feishu.cn/open-apis/bot/v2/hook/x", "feishu"),
            ("https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=x", "wecom"),
            ("https://oapi.dingtalk.com/robot/send?access_token=x", "dingtalk"),
            ("https://api.telegram.org/bot1:x/sendMessage?chat_id=2", "telegram"),
            ("smtps://li@example.org@smtp.example.org", "mail"),
            ("https://ntfy.example.org/topic", "ntfy"),
            ("https://github.com/owner/repo", "github"),
            ("https://ntfy.example.org/services/T1/B1/x", "slack"),
            ("https://ntfy.example.org/repos/owner/repo/issues", "github"),
            ("https://github.com/open-apis/bot", "github"),
        ] {
            assert_eq!(super::recognise(typed, None).unwrap().0.kind.as_str(), kind, "{typed}");
        }
    }
}
