//! A date among a statement's tokens.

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

    /// Compares as far as both are written, so 3 June is neither before nor after June.
    pub fn compare(self, other: Self) -> std::cmp::Ordering {
        let parts = |it: Self| [it.year, it.month.map(u16::from), it.day.map(u16::from)];
        let both = parts(self).into_iter().zip(parts(other)).filter_map(|(a, b)| a.zip(b));
        both.map(|(a, b)| a.cmp(&b)).find(|it| it.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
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
}
