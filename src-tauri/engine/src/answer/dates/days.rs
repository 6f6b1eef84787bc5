//! From a date as it is written to days of the calendar.

use chrono::{Datelike, Days, Months, NaiveDate};

use crate::text::{Reach, Written};

/// The first and the last day that it can mean, if `year` is its year and has such a day.
pub fn in_year(written: &Written, year: i32) -> Option<[NaiveDate; 2]> {
    let (month, day) = (written.date.month?, written.date.day.unwrap_or(1));
    let on = |month: u8, day: u8| NaiveDate::from_ymd_opt(year, month.into(), day.into());
    let first = on(month, day)?;
    let lasting = |months| {
        let last = first + Months::new(months) - Days::new(1);
        [if written.is_late { last } else { first }, last]
    };
    Some(match written.reach {
        Reach::Day => [first; 2],
        Reach::Either => on(day, month).map(|other| [first.min(other), first.max(other)])?,
        Reach::Until(last) => [first, on(month, last)?],
        Reach::Month => lasting(1),
        Reach::Quarter => lasting(3),
    })
}

/// Those of a date with no year, the next time that it comes round from `written_on`.
pub fn next(written: &Written, written_on: NaiveDate) -> Option<[NaiveDate; 2]> {
    let years = written_on.year()..=written_on.year() + 1;
    years.filter_map(|year| in_year(written, year)).find(|[_, last]| *last >= written_on)
}

/// Those of a date with no year, the last time that it comes round before `end`.
pub fn before(written: &Written, end: NaiveDate) -> Option<[NaiveDate; 2]> {
    let years = [end.year(), end.year() - 1].into_iter();
    years.filter_map(|year| in_year(written, year)).find(|[first, _]| *first <= end)
}
