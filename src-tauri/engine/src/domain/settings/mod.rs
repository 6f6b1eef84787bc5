//! The settings that hold for all watches. Each is stored as the text that the user gave.

mod llm;
mod search;

pub use llm::{Dialect, LlmSettings, Preset, Provider};
pub use search::{SearchProvider, SearchSettings};

use std::path::PathBuf;
use std::time::Duration;

use chrono::NaiveTime;
use strum::VariantNames;
use url::Url;

use super::AnalystKind;
use crate::base::http::{is_same_site, link};
use crate::base::{Error, Language, Result, Secret};

/// Every key, with its default.
pub const KEYS: [(&str, &str); 19] = [
    ("analyst", "auto"),
    ("budget.daily-tokens", "200000"),
    ("budget.run-tokens", "60000"),
    ("digest.second-time", "off"),
    ("digest.time", "08:00"),
    ("folders.settle", "15s"),
    ("language", "auto"),
    ("llm.api-key", ""),
    ("llm.base-url", ""),
    ("llm.model", ""),
    ("llm.provider", ""),
    ("llm.timeout", "auto"),
    ("notify.daily-quota", "2"),
    ("notify.quiet-hours", "off"),
    ("pages.browser", ""),
    ("research.recalibrate", "30d"),
    ("search.api-key", ""),
    ("search.base-url", ""),
    ("search.provider", "off"),
];

/// Whether the key's value is kept as a [`Secret`], which is then what is stored.
pub fn is_secret(key: &str) -> bool {
    key.ends_with(".api-key")
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// `None` for the best one that is set up.
    pub analyst: Option<AnalystKind>,
    pub llm: LlmSettings,
    pub daily_tokens: usize,
    pub run_tokens: usize,
    /// `None` for never.
    pub recalibrate: Option<Duration>,
    /// `None` for the system's.
    pub language: Option<Language>,
    pub digest_time: NaiveTime,
    /// `None` for one digest a day.
    pub second_digest_time: Option<NaiveTime>,
    /// How long a folder must be left alone before its edits cause a run.
    pub settle: Duration,
    pub daily_quota: u32,
    pub quiet_hours: Option<QuietHours>,
    /// The program that renders pages, if it is not to be looked for.
    pub browser: Option<PathBuf>,
    pub search: SearchSettings,
}

/// Local times. They may span midnight.
#[derive(Clone, Copy, Debug)]
pub struct QuietHours {
    from: NaiveTime,
    to: NaiveTime,
}

impl QuietHours {
    pub fn contain(self, time: NaiveTime) -> bool {
        if self.from < self.to {
            (self.from..self.to).contains(&time)
        } else {
            !(self.to..self.from).contains(&time)
        }
    }
}

impl Settings {
    /// The defaults, overridden by `stored`. What is [`unusable`] there is passed over: it must not
    /// stop the commands that could put it right.
    pub fn from_stored(stored: &[(String, String)]) -> Self {
        let mut settings = Self::default();
        let stored = stored.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        for (key, value) in KEYS.into_iter().chain(stored) {
            _ = settings.set(key, value);
        }
        settings
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let needs = |what: &str| {
            Error::invalid(t!("{key} cannot be “{value}”. It needs {what}.", key, value, what))
        };
        let count = || {
            value
                .parse::<u32>()
                .map(|it| it as usize)
                .map_err(|_| needs(t!("a whole number, 0 or more")))
        };
        match key {
            "analyst" => {
                self.analyst = unless("auto", value, str::parse)
                    .map_err(|_| needs(t!("auto, rules, on-device or llm")))?
            }
            "budget.daily-tokens" => self.daily_tokens = count()?,
            "budget.run-tokens" => self.run_tokens = count()?,
            "language" => {
                self.language = unless("auto", value, |tag| Language::tagged(tag).ok_or(()))
                    .map_err(|()| needs(&language_choices()))?
            }
            "llm.api-key" => self.llm.api_key = Secret::parse(value),
            "llm.base-url" => self.llm.base_url = base_url(key, value)?,
            "llm.model" => self.llm.model = value.into(),
            "llm.provider" => {
                self.llm.provider = unless("", value, str::parse)
                    .map_err(|_| needs(&t!("one of {}", Provider::VARIANTS.join(", "))))?
            }
            "llm.timeout" => {
                self.llm.timeout = unless("auto", value, span)
                    .map_err(|()| needs(t!("a duration such as 90s, or auto")))?
            }
            "research.recalibrate" => {
                self.recalibrate = unless("off", value, span)
                    .map_err(|()| needs(t!("a duration such as 30d, or off")))?
            }
            "digest.second-time" => {
                self.second_digest_time = unless("off", value, |it| time(it).ok_or(()))
                    .map_err(|()| needs(t!("a time such as 17:00, or off")))?
            }
            "digest.time" => {
                self.digest_time = time(value).ok_or_else(|| needs(t!("a time such as 08:00")))?
            }
            "folders.settle" => {
                let settle =
                    humantime::parse_duration(value).ok().filter(|settle| settle.as_secs() <= 3600);
                self.settle = settle
                    .ok_or_else(|| needs(t!("a duration of at most an hour, such as 15s")))?;
            }
            "notify.daily-quota" => self.daily_quota = count()? as u32,
            "notify.quiet-hours" if value.eq_ignore_ascii_case("off") => self.quiet_hours = None,
            "notify.quiet-hours" => {
                let hours = quiet_hours(value)
                    .ok_or_else(|| needs(t!("two different times, as in 22:00-08:00, or off")))?;
                self.quiet_hours = Some(hours);
            }
            "pages.browser" => self.browser = (!value.is_empty()).then(|| value.into()),
            "search.api-key" => self.search.api_key = Secret::parse(value),
            "search.base-url" => self.search.base_url = base_url(key, value)?,
            "search.provider" => {
                self.search.provider =
                    value.parse().map_err(|_| needs(t!("searxng, brave or off")))?
            }
            _ => {
                let keys = KEYS.map(|(key, _)| key).join(", ");
                return Err(Error::invalid(t!(
                    "There is no setting “{key}”. The settings are: {keys}.",
                    key,
                    keys
                )));
            }
        }
        Ok(())
    }
}

/// Why a stored setting cannot be used, as one from another version may not be.
pub fn unusable((key, value): &(String, String)) -> Option<Error> {
    Settings::default().set(key, value).err()
}

/// The settings that `changes` leave without meaning, and that must be unset with them. An address
/// belongs to the provider that it was entered for, and a key to the host.
pub fn outdated_by(stored: &[(String, String)], changes: &[(String, String)]) -> Vec<&'static str> {
    let before = Settings::from_stored(stored);
    let mut after = Settings::from_stored(&[stored, changes].concat());
    let has = |list: &[(String, String)], key| list.iter().any(|(own, _)| own == key);

    let was_chosen = before.llm.provider.is_some() || before.llm.is_set_up();
    let in_use = before.llm.endpoint().map(|(preset, _)| preset.provider);
    let has_other_model =
        was_chosen && ![before.llm.provider, in_use].contains(&after.llm.provider);
    let has_other_search = has(stored, "search.provider")
        && before.search.provider != after.search.provider
        && after.search.provider == SearchProvider::Brave;
    let mut outdated = Vec::new();
    for (key, is_other, url) in [
        ("llm.base-url", has_other_model, &mut after.llm.base_url),
        ("search.base-url", has_other_search, &mut after.search.base_url),
    ] {
        outdated.extend((is_other && !has(changes, key) && url.take().is_some()).then_some(key));
    }

    let moves = |host: fn(&Settings) -> Option<Url>| {
        host(&before).is_some_and(|old| !host(&after).is_some_and(|new| is_same_site(&old, &new)))
    };
    let model_moves = has_other_model || moves(|it| Some(it.llm.endpoint()?.1));
    for (key, secret, moves) in [
        ("llm.api-key", &before.llm.api_key, model_moves),
        ("search.api-key", &before.search.api_key, moves(|it| it.search.home_of_key())),
    ] {
        outdated.extend((moves && secret.is_some() && !has(changes, key)).then_some(key));
    }
    outdated
}

/// The message does not repeat the value, which may have a password in it.
fn base_url(key: &str, value: &str) -> Result<Option<Url>> {
    let is_plain =
        |url: &Url| link::is_web(url) && url.password().is_none() && url.query().is_none();
    match Url::parse(value).ok().filter(is_plain) {
        None if !value.is_empty() => Err(Error::invalid(t!(
            "{key} needs an http or https address with no password or query, such as http://localhost:8080.",
            key
        ))),
        url => Ok(url),
    }
}

fn language_choices() -> String {
    let mut tags = Vec::from_iter(Language::all().map(Language::tag));
    let last = tags.pop().unwrap_or_default();
    t!("auto, {} or {}", tags.join(", "), last)
}

/// `None` if `value` is `word`.
fn unless<T, E>(
    word: &str,
    value: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, E> {
    (!value.eq_ignore_ascii_case(word)).then(|| parse(value)).transpose()
}

/// From a second to ten years.
fn span(text: &str) -> Result<Duration, ()> {
    humantime::parse_duration(text)
        .ok()
        .filter(|it| (1..315_360_000).contains(&it.as_secs()))
        .ok_or(())
}

fn time(text: &str) -> Option<NaiveTime> {
    NaiveTime::parse_from_str(text.trim(), "%H:%M").ok()
}

fn quiet_hours(text: &str) -> Option<QuietHours> {
    let (from, to) = text.split_once(['-', '–', '—', '~'])?;
    Some(QuietHours { from: time(from)?, to: time(to)? }).filter(|hours| hours.from != hours.to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quiet_hours_include_their_start_and_may_span_midnight() {
        let quiet = |hours, at| quiet_hours(hours).unwrap().contain(time(at).unwrap());
        assert!(quiet("22:00-08:00", "22:00") && quiet("22:00-08:00", "03:00"));
        assert!(!quiet("22:00-08:00", "08:00") && !quiet("22:00-08:00", "21:59"));
        assert!(quiet("12:00-13:30", "13:29") && !quiet("12:00-13:30", "23:00"));
    }
}
