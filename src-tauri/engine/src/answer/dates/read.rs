//! The dates that one statement says are to come.

use chrono::{Datelike, NaiveDate};

use super::days;
use super::role::{Placed, Role, roles};
use crate::domain::{Evidence, Mention, Precision};
use crate::text::{LEXICON, Reach, SEPARATOR, Stance, Written, is_stamp, tells_of_the_past};

/// How many days off a date with no year may be. One further off has more likely just passed. Words
/// that look ahead allow more.
const HORIZON: i64 = 183;
const HORIZON_AHEAD: i64 = 305;

/// A range of more days than this is two dates, since its end is a deadline of its own.
const LONGEST_RANGE: i64 = 14;

/// Later years stand for "never".
const LAST_YEAR: i32 = 2098;

/// A statement with more dates than this is data.
const MOST_DATES: usize = 40;

/// A statement, and what is known of it from outside.
pub struct Statement<'a> {
    pub evidence: &'a Evidence,
    pub next: Option<&'a str>,
    pub seen: NaiveDate,
    pub published: Option<NaiveDate>,
}

#[derive(Default)]
pub struct Reading {
    /// Earliest first. None had passed when the statement was first seen.
    pub coming: Vec<Mention>,
    /// The days that it moves something away from.
    pub former: Vec<NaiveDate>,
}

impl Statement<'_> {
    pub fn read(&self) -> Reading {
        let Evidence { text, context, field, .. } = self.evidence;
        if field.as_ref().is_some_and(|it| is_stamp(&it.name, &it.value)) {
            return Reading::default();
        }
        let sentence = Written::plain(text);
        let dates =
            if Written::may_be_in(&sentence) { Placed::all_in(&sentence) } else { Vec::new() };
        let mut reading = match dates.len() {
            0 => self.read_heading(context.rsplit(SEPARATOR).next().unwrap_or_default()),
            1..=MOST_DATES => self.read_in(&sentence, &dates),
            _ => Reading::default(),
        };
        if !reading.coming.is_empty() && !self.is_asserted() {
            return Reading::default();
        }
        reading.coming.sort_by_key(|it| it.day);
        reading.coming.dedup_by_key(|it| it.day);
        reading
    }

    /// A heading or a row that is only a date dates what stands under it.
    fn read_heading(&self, heading: &str) -> Reading {
        let heading = Written::plain(heading);
        let dates =
            if Written::may_be_in(&heading) { Placed::all_in(&heading) } else { Vec::new() };
        let is_all =
            |it: &Placed| it.written.date.year.is_some() && it.words().len() * 2 > heading.len();
        match &dates[..] {
            [date] if is_all(date) => self.read_in(&heading, &dates),
            _ => Reading::default(),
        }
    }

    fn read_in(&self, sentence: &str, dates: &[Placed]) -> Reading {
        let spans = self.spans(sentence, dates);
        let mut reading = Reading::default();
        if spans.iter().flatten().all(|[_, last]| *last < self.seen) {
            return reading;
        }
        let (roles, mut start) = (roles(sentence, dates), None::<&Placed>);
        for ((date, span), role) in dates.iter().zip(spans).zip(roles) {
            let range = start.take().filter(|start| start.runs_to(date));
            match (span, role) {
                (Some([day, _]), Role::Former) => reading.former.push(day),
                (Some([first, last]), Role::Holds) if self.is_to_come(sentence, last) => {
                    let is_near = |it: &&mut Mention| {
                        it.precision == Precision::Day
                            && (1..=LONGEST_RANGE).contains(&(last - it.day).num_days())
                    };
                    if let Some((start, joined)) =
                        range.zip(reading.coming.last_mut().filter(is_near))
                    {
                        joined.written = sentence[start.span().start..date.span().end].into();
                        (joined.last, joined.precision) = (last, Precision::Range);
                    } else {
                        reading.coming.push(self.mention(date, first, last));
                        start = Some(date);
                    }
                }
                _ => {}
            }
        }
        reading
    }

    fn mention(&self, date: &Placed, first: NaiveDate, last: NaiveDate) -> Mention {
        let precision = match date.written.reach {
            Reach::Day => Precision::Day,
            Reach::Either => Precision::Ambiguous,
            Reach::Until(_) => Precision::Range,
            Reach::Month | Reach::Quarter => Precision::Period,
        };
        let day = if precision == Precision::Ambiguous && first < self.seen { last } else { first };
        Mention { day, last, precision, written: date.words().into() }
    }

    /// The first and the last day of each date.
    fn spans(&self, sentence: &str, dates: &[Placed]) -> Vec<Option<[NaiveDate; 2]>> {
        let mut spans = vec![None::<[NaiveDate; 2]>; dates.len()];
        // From the end, since a range has its year there.
        for (at, date) in dates.iter().enumerate().rev() {
            let end = dates
                .get(at + 1)
                .filter(|end| date.runs_to(end) && end.written.date.year.is_some());
            let start = at.checked_sub(1).map(|it| &dates[it]).filter(|it| it.runs_to(date));
            let start =
                start.and_then(|it| days::in_year(&it.written, it.written.date.year?.into()));
            spans[at] = match (date.written.date.year, end.and_then(|_| spans[at + 1]), start) {
                (Some(year), ..) => days::in_year(&date.written, year.into()),
                (_, Some([end, _]), _) => days::before(&date.written, end),
                (.., Some([start, _])) => days::next(&date.written, start),
                _ => self.without_a_year(sentence, date),
            };
        }
        spans
    }

    fn without_a_year(&self, sentence: &str, date: &Placed) -> Option<[NaiveDate; 2]> {
        let (written, written_on) = (&date.written, self.written_on());
        if written.is_next_year {
            return days::in_year(written, written_on.year() + 1);
        }
        let looks_ahead = LEXICON.calendar.ahead.is_match(sentence);
        let has_happened =
            || tells_of_the_past(sentence) || LEXICON.calendar.happened.is_match(sentence);
        let is_past = date.follows(&LEXICON.calendar.behind) || (!looks_ahead && has_happened());
        let horizon = if looks_ahead { HORIZON_AHEAD } else { HORIZON };
        let is_near = |day: &NaiveDate| (0..=horizon).contains(&(*day - written_on).num_days());
        let is_meant = !is_past && (looks_ahead || written.date.day.is_some());
        days::next(written, written_on).filter(|span| is_meant && span.iter().any(is_near))
    }

    /// The day that its headings or its item's name give, unless that is still to come.
    fn written_on(&self) -> NaiveDate {
        let Evidence { context, item, .. } = self.evidence;
        let dated = |place: &str| {
            let dates = Written::all_in(&Written::plain(place));
            let whole = dates.iter().find_map(|it| days::in_year(it, it.date.year?.into()));
            let year =
                || NaiveDate::from_ymd_opt(place.parse().ok().filter(|it| *it >= 1990)?, 1, 1);
            whole
                .map(|[first, _]| first)
                .or_else(|| year().filter(|it| it.year() < self.seen.year()))
        };
        let own = context.rsplit(SEPARATOR).chain([item.key.as_str()]).find_map(dated);
        own.into_iter().chain(self.published).find(|it| *it <= self.seen).unwrap_or(self.seen)
    }

    /// What is dated the day on which it was seen is mostly a record of that day.
    fn is_to_come(&self, sentence: &str, last: NaiveDate) -> bool {
        let is_due = last == self.seen && LEXICON.calendar.ahead.is_match(sentence);
        (last > self.seen || is_due) && last.year() <= LAST_YEAR
    }

    fn is_asserted(&self) -> bool {
        let own = Stance::of(&LEXICON.calendar.firm.blank(&self.evidence.text));
        let around = [Stance::under(&self.evidence.context), self.next.map_or(own, Stance::before)];
        own == Stance::Asserted && around == [own; 2]
    }
}
