//! Whether a time has moved as a clock's does.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::{LEXICON, Statement};

const DAY: f64 = 86_400.0;

/// The most that a countdown loses between two runs, in seconds.
const LONGEST_STEP: f64 = 35.0 * DAY;

/// The most statements of a countdown in boxes: four figures, each with its unit.
const DIAL_LIMIT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Age,
    Countdown,
    /// A countdown, or a term such as that of a trial.
    Due,
    Uptime,
    /// What the line itself calls the time or the date now.
    Present,
    /// When the page was last brought up to date.
    Fresh,
    /// A time with seconds, alone on its line.
    Bare,
}

impl Clock {
    pub fn moves(self, values: [&str; 2], line: &str) -> bool {
        let is_rule = || LEXICON.noise.clocks.rules.is_match(line);
        match self {
            Self::Age => !is_rule(),
            // One that goes up is a deadline put off, unless it is a timer that starts over.
            Self::Countdown => {
                let [was, now] = values.map(seconds);
                let runs_down = now < was && was - now <= LONGEST_STEP;
                !is_rule() && (runs_down || values.into_iter().any(is_running))
            }
            // A term is cut by a leap, as from 30 days to 14.
            Self::Due => {
                let [was, now] = values.map(seconds);
                let creeps = was - now == DAY || was - now <= (was / 4.0).min(7.0 * DAY);
                !is_rule() && ((now < was && creeps) || values.into_iter().any(is_running))
            }
            Self::Uptime | Self::Present => true,
            Self::Fresh => values.iter().all(|it| it.contains([':', '：'])),
            Self::Bare => values.into_iter().any(is_running),
        }
    }
}

/// Whether the statement `at` is a figure of a countdown that has a box for each unit of time.
pub fn is_dial(statements: &[Statement], at: usize) -> bool {
    let unit = |it: &Statement| {
        let word = it.text.trim_matches(|c: char| c.is_ascii_digit() || " :".contains(c));
        if word.is_empty() { Some(None) } else { LEXICON.noise.clocks.units.of(word).map(Some) }
    };
    let above = statements[..at].iter().rev().take(DIAL_LIMIT).map_while(unit);
    let below = statements[at..].iter().take(DIAL_LIMIT).map_while(unit);
    let units = Vec::from_iter(above.chain(below).flatten());
    unit(&statements[at]).is_some()
        && [60.0, 3600.0].iter().all(|it| units.contains(it))
        && units.len() > 2
}

/// Whether it has seconds that nobody would choose. A deadline is at 12:00:00 or 23:59:59.
fn is_running(time: &str) -> bool {
    let chosen = |it: &str| it.starts_with("00") || it.starts_with("59");
    match time.split(':').nth(2) {
        Some(seconds) => !chosen(seconds.trim_start()),
        None => seconds(time) > 60.0 && seconds(time) % 30.0 != 0.0,
    }
}

/// The length of "3 days 4 hours" or "02:14:09".
fn seconds(duration: &str) -> f64 {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        let units = LEXICON.noise.clocks.units.pattern();
        let timer = "(?<timer>[0-9]+(?: ?: ?[0-9]{2})+)";
        LEXICON
            .noise
            .regex(format!(r"{timer}|(?:(?<amount>[0-9]+)\+? ?|\b|[^ -~])(?<unit>{units})"))
    });
    let number = |digits: &str| digits.trim().parse().unwrap_or(0.0);
    let part = |found: regex::Captures| match found.name("timer") {
        Some(timer) => timer.as_str().split(':').fold(0.0, |sum, it| sum * 60.0 + number(it)),
        None => {
            let amount = found.name("amount").map_or(1.0, |it| number(it.as_str()));
            amount * LEXICON.noise.clocks.units.of(&found["unit"]).unwrap_or(0.0)
        }
    };
    PART.captures_iter(duration).map(part).sum()
}
