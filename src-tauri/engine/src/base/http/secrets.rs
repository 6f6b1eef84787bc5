//! Passwords and tokens that stand in an address.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;

/// Stands for a secret in what is shown and exported.
pub const LEFT_OUT: &str = "…";

pub fn without_secrets(location: &str) -> String {
    let blank = |found: &regex::Captures| match is_secret(&found[2], &found[3]) {
        true => format!("{}{}={LEFT_OUT}", &found[1], &found[2]),
        false => found[0].to_owned(),
    };
    PARAMETER.replace_all(&LOGIN.replace(location, "$1"), blank).into_owned()
}

/// Each one's name and value.
pub fn secret_parameters(location: &str) -> impl Iterator<Item = (&str, &str)> {
    let parameters = PARAMETER.captures_iter(location).map(|found| found.extract());
    parameters.map(|(_, [_, name, value])| (name, value)).filter(|(name, it)| is_secret(name, it))
}

/// `typed`, with the secrets of `kept` where it has only their stand-ins.
pub fn refill(typed: &str, kept: &str) -> String {
    let filled = PARAMETER.replace_all(typed.trim(), |found: &regex::Captures| {
        let own = secret_parameters(kept).find(|(name, _)| *name == &found[2]);
        let value = own.filter(|_| is_left_out(&found[3])).map_or(&found[3], |(_, value)| value);
        format!("{}{}={value}", &found[1], &found[2])
    });
    match LOGIN.captures(kept).filter(|_| !LOGIN.is_match(&filled)) {
        Some(login) => filled.replacen("://", &format!("://{}", &login[2]), 1),
        None => filled.into_owned(),
    }
}

pub fn has_login(location: &str) -> bool {
    LOGIN.is_match(location)
}

pub fn is_left_out(value: &str) -> bool {
    percent_decode_str(value).eq(LEFT_OUT.bytes())
}

fn is_secret(name: &str, value: &str) -> bool {
    /// Names that are sure to be a secret's, and names under which a short value is more likely a topic.
    static NAMES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"(?i)(token|secret|passw(or)?d|passphrase|pwd|signature|^sig|credentials?|jwt|bearer|authorization|hmac|ticket|sess(ion)?[_-]?id|app[_-]?code|(api|app|access|auth|secret|private|client|consumer|subscription|license|user|dev|developer|feed|rss|pass|session|security|service)[_.-]?key([_-]?id)?)\]?$",
            r"(?i)key$|^(auth|sign|code|pass|feed|session|sid|ak|sk|client[_-]?id)$",
        ]
        .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
    });
    let is_jwt = value.starts_with("eyJ") && value.matches('.').count() == 2;
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let is_opaque = value.len() >= 16
        || (value.len() >= 10 && has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic));
    // A shop's catalogue numbers its apps, whereas a weather service calls its keys so.
    let is_an_app_key =
        ["appid", "app_id", "app-id"].iter().any(|it| name.to_lowercase().ends_with(it))
            && !value.bytes().all(|it| it.is_ascii_digit());
    NAMES[0].is_match(name)
        || (NAMES[1].is_match(name) && is_opaque)
        || is_an_app_key
        || is_jwt
        || is_left_out(value)
}

static LOGIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([a-zA-Z]+://)([^/?#]*@)").expect("the pattern is valid"));

static PARAMETER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([?&])([^=&#?]+)=([^&#]+)").expect("the pattern is valid"));
