//! The settings that hold for all watches. Each is stored as the text that the user gave.

use std::path::PathBuf;
use std::time::Duration;

use chrono::NaiveTime;
use url::Url;

use crate::error::{Error, Result};
use crate::http::link;
use crate::secret::Secret;
use crate::source::web::search::SearchSettings;

/// Every key, with its default.
pub const KEYS: [(&str, &str); 9] = [
    ("analyst", "auto"),
    ("digest.time", "08:00"),
    ("folders.settle", "15s"),
    ("notify.daily-quota", "2"),
    ("notify.quiet-hours", "off"),
    ("pages.browser", ""),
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
    pub analyst: AnalystChoice,
    pub digest_time: NaiveTime,
    /// How long a folder must be left alone before its edits cause a run.
    pub settle: Duration,
    pub daily_quota: u32,
    pub quiet_hours: Option<QuietHours>,
    /// The program that renders pages, if it is not to be looked for.
    pub browser: Option<PathBuf>,
    pub search: SearchSettings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum AnalystChoice {
    /// The best one that is set up.
    #[default]
    Auto,
    Rules,
    OnDevice,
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
    /// The defaults, overridden by `stored`.
    pub fn from_stored(stored: &[(String, String)]) -> Result<Self> {
        let mut settings = Self::default();
        let stored = stored.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        for (key, value) in KEYS.into_iter().chain(stored) {
            settings.set(key, value)?;
        }
        Ok(settings)
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let needs =
            |what: &str| Error::invalid(format!("{key} cannot be “{value}”. It needs {what}."));
        match key {
            "analyst" => {
                self.analyst = value.parse().map_err(|_| needs("auto, rules or on-device"))?
            }
            "digest.time" => {
                self.digest_time = time(value).ok_or_else(|| needs("a time such as 08:00"))?
            }
            "folders.settle" => {
                let settle =
                    humantime::parse_duration(value).ok().filter(|settle| settle.as_secs() <= 3600);
                self.settle =
                    settle.ok_or_else(|| needs("a duration of at most an hour, such as 15s"))?;
            }
            "notify.daily-quota" => {
                self.daily_quota = value.parse().map_err(|_| needs("a whole number, 0 or more"))?
            }
            "notify.quiet-hours" if value.eq_ignore_ascii_case("off") => self.quiet_hours = None,
            "notify.quiet-hours" => {
                let hours = quiet_hours(value)
                    .ok_or_else(|| needs("two different times, as in 22:00-08:00, or off"))?;
                self.quiet_hours = Some(hours);
            }
            "pages.browser" => self.browser = (!value.is_empty()).then(|| value.into()),
            "search.api-key" => self.search.api_key = Secret::parse(value),
            "search.base-url" => self.search.base_url = base_url(key, value)?,
            "search.provider" => {
                self.search.provider = value.parse().map_err(|_| needs("searxng, brave or off"))?
            }
            _ => {
                let keys = KEYS.map(|(key, _)| key).join(", ");
                return Err(Error::invalid(format!(
                    "There is no setting “{key}”. The settings are: {keys}."
                )));
            }
        }
        Ok(())
    }
}

/// The message does not repeat the value, which may have a password in it.
fn base_url(key: &str, value: &str) -> Result<Option<Url>> {
    let is_plain =
        |url: &Url| link::is_web(url) && url.password().is_none() && url.query().is_none();
    match Url::parse(value).ok().filter(is_plain) {
        None if !value.is_empty() => Err(Error::invalid(format!(
            "{key} needs an http or https address with no password or query, such as http://localhost:8080."
        ))),
        url => Ok(url),
    }
}

fn time(text: &str) -> Option<NaiveTime> {
    NaiveTime::parse_from_str(text.trim(), "%H:%M").ok()
}

fn quiet_hours(text: &str) -> Option<QuietHours> {
    let (from, to) = text.split_once(['-', '–'])?;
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
