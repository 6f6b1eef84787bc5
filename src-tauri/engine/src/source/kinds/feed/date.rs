//! Dates as feeds write them, which is often not as their standards do.

use std::sync::LazyLock;

use chrono::{DateTime, Month, NaiveDate, TimeDelta};
use regex::Regex;

use crate::base::Time;

/// A date without a time is at midnight, and one without a known zone is in UTC.
pub fn parse(text: &str) -> Option<Time> {
    let exact = DateTime::parse_from_rfc3339(text).or_else(|_| DateTime::parse_from_rfc2822(text));
    exact.map(|it| it.to_utc()).ok().or_else(|| loosely(text))
}

fn loosely(text: &str) -> Option<Time> {
    static FORMS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let (year, day) = ("(?<year>[0-9]{4})", "(?<day>[0-9]{1,2})");
        let month = "(?<month>[a-zA-Z]{3})[a-zA-Z]*";
        let time = "([^0-9]+(?<hour>[0-9]{1,2}):(?<minute>[0-9]{2})(:(?<second>[0-9]{2}))?\
            [^+-]*((?<east>[+-][0-9]{2}):?(?<and>[0-9]{2})?)?)?";
        [
            format!("{year}[^0-9 ](?<month>[0-9]{{1,2}})[^0-9:]{day}"),
            format!("{day}[ -]{month}[ ,-]+{year}"),
            format!("{month} {day},? {year}"),
        ]
        .map(|date| Regex::new(&(date + time)).expect("the pattern is valid"))
    });
    let found = FORMS.iter().find_map(|form| form.captures(text))?;
    let number = |name| found.name(name).and_then(|it| it.as_str().parse().ok()).unwrap_or(0_i64);
    let named = found["month"].parse::<Month>().ok().map(|it| it.number_from_month());
    let month = named.or(found["month"].parse().ok())?;
    let day =
        NaiveDate::from_ymd_opt(found["year"].parse().ok()?, month, found["day"].parse().ok()?)?;
    let zone = number("east") * 60 + number("east").signum() * number("and");
    let seconds = (number("hour") * 60 + number("minute") - zone) * 60 + number("second");
    Some(day.and_hms_opt(0, 0, 0)?.and_utc() + TimeDelta::seconds(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_however_it_is_written() {
        for text in [
            "Sat, 03 May 2031 09:00:00 GMT",
            "Monday, 3 May 2031 9:00 UTC",
            "May 3, 2031 04:00:00 -0500",
            "2031-05-03T14:30:00.25+0530",
            "2031/5/3 09:00",
            "2031年5月3日 17:00:00 +08:00",
        ] {
            assert_eq!(parse(text), "2031-05-03T09:00:00Z".parse().ok(), "{text}");
        }
        assert_eq!([parse("soon"), parse("2031-13-40")], [None; 2]);
    }
}
