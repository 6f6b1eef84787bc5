//! What a statement is about, as far as its place tells.
//!
//! "Costs $20" under *Acme* and under *Globex* are two claims; under *Pricing* and *Meeting
//! notes* they are one.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::token::{Class, Token, terms, tokens};
use super::vocabulary::{is_broad, is_generic, without_generic_cjk};
use super::{LEXICON, is_cjk};

/// The telling terms of an item's id and a statement's context, sorted and joined by spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope(pub String);

/// The dates in an item's id and a statement's context. They are no part of its [`Scope`], because a
/// later note may correct an earlier one. Yet the rent of *May* is not the rent of *June*.
#[derive(Clone, Debug, Default)]
pub struct Period {
    terms: BTreeSet<String>,
    /// It names one day or week, which mostly says when a note was written and not what it is about.
    pub is_stamp: bool,
}

impl Period {
    pub fn new(item: &str, context: &str) -> Self {
        let (rest, mut period) = without_dates(&place(item, context));
        let times = tokens(&rest).into_iter().filter(is_time);
        period.terms.extend(times.map(|token| token.term));
        period
    }

    pub fn differs(&self, other: &Self) -> bool {
        !self.terms.is_empty() && !other.terms.is_empty() && self.terms != other.terms
    }
}

fn place(item: &str, context: &str) -> String {
    let extension = item.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'));
    format!("{}, {context}", extension.map_or(item, |(stem, _)| stem))
}

/// A month, which a file name may have in lower case, or a rhythm such as "weekly".
fn is_time(token: &Token) -> bool {
    let dates = &LEXICON.dates;
    let is_rhythm = || dates.rhythm_endings.has_ending_of(&token.word) && is_generic(&token.term);
    token.class == Class::Month
        || dates.doubtful_months.has(&token.word)
        || (token.class == Class::Unit && is_rhythm())
}

/// `place` without the dates that are written in figures, and those dates.
fn without_dates(place: &str) -> (String, Period) {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        let dates = &LEXICON.dates;
        let (year_mark, month_mark) = (dates.year_marks.pattern(), dates.month_marks.pattern());
        let (day_mark, period) =
            (dates.title_day_marks.pattern(), dates.numbered_periods.pattern());
        let year = "(19|20)[0-9]{2}";
        Regex::new(&format!(
            r"(?xi) (?<stamp>
                {year} ([-_./]|{year_mark}) [01]?[0-9] ([-_./]|{month_mark}) [0-3]?[0-9] {day_mark}?
                | {year} (0[1-9]|1[0-2]) [0-3][0-9] ([0-9]{{4}} ([0-9]{{2}})?)?
                | {period} [-_\ ]? [0-9]+ )
            | {year} ([-_./]|{year_mark}) (1[0-2]|0?[1-9]) {month_mark}?",
        ))
        .expect("the pattern is valid")
    });
    let (mut period, is_digit) = (Period::default(), |c: char| c.is_ascii_digit());
    let rest = DATE.replace_all(place, |found: &regex::Captures| {
        let date = found.get_match();
        if place[..date.start()].ends_with(is_digit) || place[date.end()..].starts_with(is_digit) {
            return date.as_str().to_owned();
        }
        period.terms.insert(date.as_str().replace(|c| !is_digit(c), ""));
        period.is_stamp |= found.name("stamp").is_some();
        ",".to_owned()
    });
    (rest.into_owned(), period)
}

/// The letters that name something, as in "Plan B", each as the term that a sentence has for it.
/// An article names nothing, and nor does a letter that is all of a file's name.
fn letters(place: &str) -> impl Iterator<Item = String> {
    let joins = |c: char| (c.is_alphanumeric() && !is_cjk(c)) || matches!(c, '\'' | '’');
    place.match_indices(|c: char| c.is_ascii_alphabetic()).filter_map(move |(at, letter)| {
        let (before, after) = (&place[..at], &place[at + 1..]);
        if before.ends_with(joins) || after.starts_with(joins) {
            return None;
        }
        let is_file = (before.is_empty() || before.ends_with('/')) && after.starts_with(',');
        let opens = !before.trim_end().ends_with(char::is_alphanumeric);
        let lower = letter.to_lowercase();
        let is_article = LEXICON.grammar.articles.has(&lower);
        let is_word = (LEXICON.grammar.pronouns.has(letter)
            || (is_article && (letter == lower || opens)))
            && after.strip_prefix(' ').is_some_and(|next| next.starts_with(joins));
        let term = if is_article { letter.to_uppercase() } else { lower };
        (!is_file && !is_word).then_some(term)
    })
}

/// Whether two places, each an item's id and a context, are on different subjects of which one is too
/// broad to be in its [`Scope`]. *Staging* and *Production* are, and *Harbor* and *Project notes* are not.
pub fn are_on_different_subjects(one: (&str, &str), other: (&str, &str), said: &[String]) -> bool {
    let [one, other] = [one, other].map(|(item, context)| {
        let all = terms(&tokens(&without_dates(&place(item, context)).0));
        BTreeSet::from_iter(all.into_iter().filter(|term| term.len() > 1 && !said.contains(term)))
    });
    let differing = || one.symmetric_difference(&other);
    !one.is_subset(&other)
        && !other.is_subset(&one)
        && differing().any(|term| is_broad(term))
        && differing().all(|term| is_broad(term) || !is_generic(term))
}

impl Scope {
    pub fn new(item: &str, context: &str) -> Self {
        let (place, _) = without_dates(&place(item, context));
        let mut tokens = tokens(&without_generic_cjk(&place));
        tokens.retain(|token| {
            let is_letter = token.class == Class::Word && token.word.len() == 1;
            !is_letter && !is_time(token) && !is_generic(&token.term)
        });
        let terms = BTreeSet::from_iter(terms(&tokens).into_iter().chain(letters(&place)));
        Self(Vec::from_iter(terms).join(" "))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn terms(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    pub fn has(&self, term: &str) -> bool {
        self.terms().any(|own| own == term)
    }

    /// Whether each scope names something that neither the other one nor the statements, whose
    /// terms are `said`, mention.
    pub fn clashes(&self, other: &Self, said: &[String]) -> bool {
        self.exceeds(other, said) && other.exceeds(self, said)
    }

    /// Whether the same words in both scopes may be one claim. `subject` has the terms of words that
    /// stand alone. Any others need the very same scope.
    pub fn may_share_claims(&self, other: &Self, subject: Option<&[String]>) -> bool {
        subject.map_or(self == other && !self.is_empty(), |words| !self.clashes(other, words))
    }

    /// Whether this scope names something that neither the other one nor `said` does.
    pub fn exceeds(&self, other: &Self, said: &[String]) -> bool {
        self.terms().any(|term| !other.has(term) && !said.iter().any(|it| it == term))
    }
}
