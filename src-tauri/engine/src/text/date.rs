//! Dates: among a statement's tokens, to compare two statements, and as they are [`Written`].

mod written;

use std::cmp::Ordering;

pub use self::written::{Reach, Written};
use super::vocabulary::month;
use super::{Class, Token};

/// As much of a date as is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub year: Option<u16>,
    pub month: Option<u8>,
    pub day: Option<u8>,
}

impl Date {
    /// The dates that have a month, in order, or else the bare years.
    pub fn all_in(tokens: &[Token]) -> Vec<Self> {
        let dated = Vec::from_iter((0..tokens.len()).filter_map(|at| Self::around(tokens, at)));
        // "2000 requests" and "$2048" are amounts.
        let is_amount = |at: usize| {
            tokens.get(at + 1).is_some_and(|it| matches!(it.class, Class::Word | Class::Unit))
                || tokens[..at].last().is_some_and(|it| it.class == Class::Unit)
        };
        let bare = (0..tokens.len()).filter(|&at| !is_amount(at));
        let years = bare.filter_map(|at| year(&tokens[at])).map(|it| Self {
            year: Some(it),
            month: None,
            day: None,
        });
        if dated.is_empty() { years.collect() } else { dated }
    }

    /// The date whose month is at `at`, in any order of its parts.
    fn around(tokens: &[Token], at: usize) -> Option<Self> {
        let name = Some(&tokens[at]).filter(|it| it.class == Class::Month)?;
        let number = (1..=12).find(|it: &u8| month(&it.to_string()) == Some(&name.term));
        let near = |offset| tokens.get(at.checked_add_signed(offset)?);
        let day = |token: &Token| number_in(token, 1..=31).map(|it| it as u8);
        Some(Self {
            year: [-1, 1, 2].into_iter().find_map(|offset| year(near(offset)?)),
            month: number,
            day: [1, -1].into_iter().find_map(|offset| day(near(offset)?)),
        })
    }

    /// The date that an entry of a list carries. One in figures goes before one in words.
    pub fn of_entry(line: &str) -> Option<Self> {
        let line = Written::plain(line);
        let is_in_figures = |it: &Written| !line[it.span.clone()].contains(char::is_alphabetic);
        let dates_it = |it: &Written| match (it.date.year, it.date.day) {
            (Some(_), Some(_)) => true,
            (None, None) => false,
            _ if !is_in_figures(it) => !matches!(it.reach, Reach::Quarter),
            (year, _) => {
                let rest = [&line[..it.span.start], &line[it.span.end..]];
                let is_at_an_end = rest.iter().any(|it| matches!(*it, "" | "[" | "]"));
                year.is_none() && line[it.span.clone()].contains('-') && is_at_an_end
            }
        };
        let dates = Written::all_in(&line).into_iter().filter(dates_it);
        dates.min_by_key(|it| !is_in_figures(it)).map(|it| it.date)
    }

    /// Which of two entries is the earlier. Without a year, it is the nearer way round: January is
    /// after December.
    pub fn order(self, other: Self) -> Ordering {
        let in_the_year = (self.month, self.day).cmp(&(other.month, other.day));
        let is_far = self.month.zip(other.month).is_some_and(|(a, b)| a.abs_diff(b) > 6);
        match self.year.zip(other.year) {
            Some((own, other)) => own.cmp(&other).then(in_the_year),
            None if is_far => in_the_year.reverse(),
            None => in_the_year,
        }
    }

    /// Compares as far as both are written, so 3 June is neither before nor after June.
    pub fn compare(self, other: Self) -> Ordering {
        let parts = |it: Self| [it.year, it.month.map(u16::from), it.day.map(u16::from)];
        let both = parts(self).into_iter().zip(parts(other)).filter_map(|(a, b)| a.zip(b));
        both.map(|(a, b)| a.cmp(&b)).find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
    }
}

fn year(token: &Token) -> Option<u16> {
    number_in(token, 1990..=2100).filter(|_| !token.word.contains(','))
}

fn number_in(token: &Token, range: std::ops::RangeInclusive<u16>) -> Option<u16> {
    token.term.parse().ok().filter(|it| token.class == Class::Number && range.contains(it))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens;

    #[test]
    fn a_date_is_the_same_in_each_spelling() {
        let date = Date { year: Some(2031), month: Some(5), day: Some(3) };
        for text in ["due 2031-05-03", "on 3 May 2031", "by May 3, 2031", "于2031年5月3日结束"]
        {
            assert_eq!(Date::all_in(&tokens(text)), [date], "{text}");
        }
        assert_eq!(Date::all_in(&tokens("2000 rows for $2048")), []);
    }

    #[test]
    fn entries_are_put_in_order_however_their_dates_are_written() {
        for (earlier, later) in [
            ("19 November 2030: Roof", "Dec 2, 2030"),
            ("2030-12-30", "2031/1/2 Hall"),
            ("28.11.2030", "02.12.2030"),
            ("Dec 28", "Jan 3"),
            ("2030年11月19日 屋顶", "2030年12月2日"),
            ("屋顶 11-19", "[12-02] 合唱"),
        ] {
            let [earlier, later] = [earlier, later].map(|it| Date::of_entry(it).expect(it));
            assert_eq!(earlier.order(later), Ordering::Less, "{earlier:?}");
        }
        assert_eq!(Date::of_entry("Version 3.11.2 is out in May"), None);
    }
}
