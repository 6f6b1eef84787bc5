//! The date that an entry of a list carries, read just far enough to put entries in order.

use std::cmp::Ordering;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::{Class, LEXICON, Token, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: Option<u32>,
    month: u32,
    day: u32,
}

impl Date {
    /// The first date in `text` that has a month, and a day or a year.
    pub fn first_in(text: &str) -> Option<Self> {
        Self::in_figures(text).or_else(|| Self::in_words(&tokens(text)))
    }

    /// "2031/5/3", "03.05.2031", or "05-03" at either end of the line.
    fn in_figures(text: &str) -> Option<Self> {
        static DATE: LazyLock<Regex> = LazyLock::new(|| {
            let (year, part) = ("(?:19|20)[0-9]{2}", "[0-9]{1,2}");
            let short = "[01][0-9]-[0-3][0-9]";
            LEXICON.noise.regex(format!(
                r"\b{year}[-/.]{part}[-/.]{part}|\b{part}[-/.]{part}[-/.]{year}\b|^\[?{short}\b|[ \[]{short}\]?$"
            ))
        });
        let parts = DATE.find(text)?.as_str().split(|c: char| !c.is_ascii_digit());
        let (year, month, day) = match Vec::from_iter(parts.filter_map(|it| it.parse().ok()))[..] {
            [year @ 1900..=2099, month, day] | [day, month @ ..=12, year] | [month, day, year] => {
                (Some(year), month, day)
            }
            [month, day] => (None, month, day),
            _ => return None,
        };
        Some(Self { year, month, day })
    }

    fn in_words(tokens: &[Token]) -> Option<Self> {
        let at = tokens.iter().position(|it| it.class == Class::Month)?;
        let (month, _) = LEXICON.dates.months.iter().find(|(_, it)| it.has(&tokens[at].term))?;
        let number = |step| tokens.get(at.checked_add_signed(step)?)?.term.parse::<u32>().ok();
        let year = [1, 2, -1].into_iter().filter_map(number).find(|it| (1900..2200).contains(it));
        let day = [1, -1].into_iter().filter_map(number).find(|it| (1..=31).contains(it));
        year.or(day)?;
        Some(Self { year, month: month.parse().ok()?, day: day.unwrap_or(0) })
    }

    /// Without a year, the nearer way round: January is after December.
    pub fn compare(self, other: Self) -> Ordering {
        let in_the_year = (self.month, self.day).cmp(&(other.month, other.day));
        match self.year.zip(other.year) {
            Some((own, other)) => own.cmp(&other).then(in_the_year),
            None if self.month.abs_diff(other.month) > 6 => in_the_year.reverse(),
            None => in_the_year,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_put_in_order_however_they_are_written() {
        for (earlier, later) in [
            ("19 November 2030: Roof", "Dec 2, 2030"),
            ("2030-12-30", "2031/1/2 Hall"),
            ("28.11.2030", "02.12.2030"),
            ("Dec 28", "Jan 3"),
            ("2030年11月19日 屋顶", "2030年12月2日"),
            ("屋顶 11-19", "[12-02] 合唱"),
        ] {
            let [earlier, later] = [earlier, later].map(|it| Date::first_in(it).expect(it));
            assert_eq!(earlier.compare(later), Ordering::Less, "{earlier:?}");
        }
        assert_eq!(Date::first_in("Version 3.11.2 is out in May"), None);
    }
}
