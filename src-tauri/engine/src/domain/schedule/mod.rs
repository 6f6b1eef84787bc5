//! When a watch is due: the rule, and a watch's place on it.

mod grid;

use chrono::TimeDelta;
use croner::Cron;
use croner::parser::{CronParser, FixedTimeRule};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::{Error, Result};

pub use grid::Grid;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Schedule {
    /// An interval such as `30m` or `1d`.
    Every(String),
    /// A cron expression in local time.
    Cron(String),
}

impl Default for Schedule {
    fn default() -> Self {
        Self::Every("30m".into())
    }
}

impl std::fmt::Display for Schedule {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Every(interval) => f.write_str(&t!("every {interval}", interval)),
            Self::Cron(expression) => write!(f, "cron {expression}"),
        }
    }
}

/// A schedule, parsed.
enum Rhythm {
    Every(TimeDelta),
    Cron(Box<Cron>),
}

impl Schedule {
    pub(crate) fn check(&self) -> Result<()> {
        match self.rhythm()? {
            Rhythm::Cron(cron)
                if cron.find_next_occurrence(&chrono::Utc::now(), false).is_err() =>
            {
                Err(Error::invalid(t!(
                    "The schedule “{self}” never comes round. Check its day and month.",
                    self
                )))
            }
            _ => Ok(()),
        }
    }

    fn rhythm(&self) -> Result<Rhythm> {
        match self {
            Self::Every(text) => {
                let seconds =
                    humantime::parse_duration(text.trim()).ok().map(|interval| interval.as_secs());
                let seconds = seconds.filter(|seconds| (1..=366 * 86_400).contains(seconds));
                let error = || {
                    Error::invalid(t!(
                        "“{text}” is no interval between a second and a year. Write it as 30m, 2h or 1d.",
                        text
                    ))
                };
                Ok(Rhythm::Every(TimeDelta::seconds(seconds.ok_or_else(error)?.cast_signed())))
            }
            Self::Cron(text) => {
                // By the default rule, a job at a list of hours skips or repeats one at a clock change.
                let parser =
                    CronParser::builder().fixed_time_rule(FixedTimeRule::NoWildcard).build();
                let cron = parser.parse(text).map_err(|_| {
                    Error::invalid(t!(
                        "“{text}” is no cron expression. Weekdays at nine is “0 9 * * 1-5”.",
                        text
                    ))
                })?;
                Ok(Rhythm::Cron(Box::new(cron)))
            }
        }
    }
}
