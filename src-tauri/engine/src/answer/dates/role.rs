//! What the words around a date make of it: whether it is one at all, and whether it still holds.

use std::ops::Range;

use crate::text::{LEXICON, Pattern, Reach, Written};

/// How many bytes on each side of a date are looked at for the words that belong to it.
const NEAR: usize = 80;

/// A date in its sentence.
pub struct Placed<'a> {
    pub written: Written,
    sentence: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Holds,
    /// The sentence has moved something away from it.
    Former,
    /// Denied or called off.
    Void,
}

impl<'a> Placed<'a> {
    /// Those that are meant as dates, in a [`Written::plain`] sentence.
    pub fn all_in(sentence: &'a str) -> Vec<Self> {
        let all = Written::all_in(sentence);
        let mut meant: Vec<Self> = Vec::new();
        for (at, written) in all.iter().cloned().enumerate() {
            let it = Self { written, sentence };
            let ends_a_range = meant.last().is_some_and(|start| start.runs_to(&it));
            let dashes_on =
                all.get(at + 1).is_some_and(|next| next.span.start == it.span().end + 1);
            if ends_a_range || (!it.is_part_of_a_name(dashes_on) && it.is_plainly_a_date()) {
                meant.push(it);
            }
        }
        meant
    }

    pub fn span(&self) -> Range<usize> {
        self.written.span.clone()
    }

    pub fn words(&self) -> &'a str {
        &self.sentence[self.span()]
    }

    fn before(&self) -> &'a str {
        let start = self.written.span.start;
        &self.sentence[self.sentence.ceil_char_boundary(start.saturating_sub(NEAR))..start]
    }

    fn after(&self) -> &'a str {
        let end = self.written.span.end;
        &self.sentence[end..self.sentence.floor_char_boundary(end + NEAR)]
    }

    pub fn follows(&self, words: &Pattern) -> bool {
        words.is_match(self.before())
    }

    /// Whether the two are the ends of a range.
    pub fn runs_to(&self, end: &Self) -> bool {
        LEXICON.calendar.through.is_match(&self.sentence[self.span().end..end.span().start])
    }

    /// Whether it is in an address, a file's name or an id, or is a version.
    fn is_part_of_a_name(&self, opens_a_range: bool) -> bool {
        let is_joined =
            |[sign, next]: [u8; 2]| b"-/_.=".contains(&sign) && next.is_ascii_alphanumeric();
        let (before, after) = (self.before().as_bytes(), self.after().as_bytes());
        let word = self.before().rsplit(|c: char| !c.is_ascii_graphic()).next().unwrap_or_default();
        let starts_with_a_figure = self.words().starts_with(|c: char| c.is_ascii_digit());
        let runs_in = before.last_chunk().is_some_and(|&[a, b]| is_joined([b, a]));
        let runs_on = after.first_chunk().copied().is_some_and(is_joined);
        word.contains("://")
            || word.ends_with(['#', '$', '@', '/'])
            || (starts_with_a_figure && runs_in)
            || (runs_on && !opens_a_range && self.words().is_ascii())
            || self.follows(&LEXICON.calendar.naming)
    }

    /// A fraction, a score, a version or a person may have the shape of a date. Such a shape needs
    /// words that lead to a date.
    fn is_plainly_a_date(&self) -> bool {
        let (words, date, calendar) = (self.words(), self.written.date, &LEXICON.calendar);
        let is_led = || self.follows(&calendar.leads);
        let is_weakly_led = || is_led() || self.follows(&calendar.weak_leads);
        let is_bounded = || calendar.bounded.is_match(self.after());
        let is_padded = words.split(|c: char| !c.is_ascii_digit()).all(|it| it.len() >= 2);
        let is_a_verb = words.split(' ').any(|it| LEXICON.dates.doubtful_months.has(it));
        let counts = || calendar.counting.is_match(self.after());
        if !words.is_ascii() && words.contains(char::is_alphabetic) {
            return date.day.is_some() || !counts();
        }
        match (words.contains(char::is_alphabetic), date.year, date.day) {
            (true, Some(_), Some(_)) => true,
            (true, Some(_), None) => !counts(),
            (true, None, Some(_)) => !is_a_verb || is_led(),
            (true, None, None) if self.written.reach == Reach::Quarter => {
                is_weakly_led() && !counts()
            }
            (true, None, None) => {
                // "Jan" and "Mar" alone are seldom months.
                let is_short = words.len() == 3 && date.month != Some(5);
                self.written.is_late || (!is_a_verb && !is_short && is_weakly_led())
            }
            (false, Some(_), Some(_)) if words.contains('.') => {
                is_padded || is_weakly_led() || is_bounded()
            }
            (false, Some(_), Some(_)) if words.len() >= 8 && words.contains("20") => true,
            _ if counts() => false,
            (false, _, Some(_)) if words.contains('/') && words.starts_with('0') && is_padded => {
                true
            }
            _ => is_led() || is_bounded() || (is_padded && is_weakly_led() && !words.contains('-')),
        }
    }

    /// Whether something holds from it or up to it.
    fn is_a_bound(&self) -> bool {
        self.follows(&LEXICON.calendar.bounding) || LEXICON.calendar.bounded.is_match(self.after())
    }

    fn is_denied(&self) -> bool {
        let (breaks, calendar) = ([',', ';', ':', '。'], &LEXICON.calendar);
        let before = self.before().rsplit(breaks).next().unwrap_or_default();
        let before = &before[calendar.resumes.spans(before).last().map_or(0, |it| it.start)..];
        let after = self.after().split(breaks).next().unwrap_or_default();
        // Chinese has the date before the verb.
        let clause = if self.words().is_ascii() { before.into() } else { [before, after].concat() };
        calendar.denials.is_match(&calendar.firm.blank(&clause)) && !self.is_a_bound()
    }
}

/// The role of each of a sentence's `dates`.
pub fn roles(sentence: &str, dates: &[Placed]) -> Vec<Role> {
    let calendar = &LEXICON.calendar;
    let moved_at = calendar.moves.spans(sentence).next().map(|it| it.start);
    let arrival = moved_at.and_then(|moved_at| {
        let arrives = |it: &Placed| it.follows(&calendar.arrives) && !it.follows(&calendar.former);
        dates.iter().position(|it| it.span().start > moved_at && arrives(it))
    });
    let is_off = calendar.called_off.is_match(sentence);
    let role = |(at, it): (usize, &Placed)| match arrival {
        _ if it.follows(&calendar.former) => Role::Former,
        Some(new) if at + 1 == new || (at > new && it.follows(&calendar.leaves)) => Role::Former,
        Some(new) if at + 2 == new && it.runs_to(&dates[at + 1]) => Role::Former,
        _ if it.is_denied() => Role::Void,
        // "It is postponed, and will be held on 5 May" gives the new date after all.
        None if is_off && !it.is_a_bound() && !is_set_anew(it) => Role::Void,
        _ => Role::Holds,
    };
    dates.iter().enumerate().map(role).collect()
}

/// Whether a date is announced in a later clause than the one that calls something off.
fn is_set_anew(date: &Placed) -> bool {
    let (before, calendar) = (&date.sentence[..date.span().start], &LEXICON.calendar);
    let rest = calendar.called_off.spans(before).last().map(|off| &before[off.end..]);
    rest.is_some_and(|rest| {
        rest.contains([',', ';', '。'])
            || calendar.moves.is_match(before) && calendar.ahead.is_match(rest)
    })
}
