//! Finds what has the shape of a date. Whether it is meant as one is for the caller to say.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::Date;
use crate::text::lexicon::Words;
use crate::text::{LEXICON, Pattern, numeral};

/// The forms that need no language. Of `one` and `other`, either may be the month.
const IN_FIGURES: [&str; 8] = [
    r"\bYEAR[-/.]MONTH[-/.]DAY",
    r"\bDAY\.MONTH\.YEAR",
    r"\b(?<one>[0-9]{1,2})[-/](?<other>[0-9]{1,2})[-/]YEAR",
    r"\b(?<one>[0-9]{1,2})/(?<other>[0-9]{1,2})(/(?<year>[0-9]{2}))?",
    r"\bMONTH\.(?<day>1[3-9]|[23][0-9])\.YEAR",
    r"\bYEAR[-/](?<month>[01][0-9])",
    r"\bMONTH/YEAR",
    r"\b(?<month>[01][0-9])-(?<day>[0-3][0-9])",
];

/// A date at its place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub span: Range<usize>,
    /// It always has a month. That of a quarter is the first.
    pub date: Date,
    pub reach: Reach,
    /// It is the end of its month or quarter.
    pub is_late: bool,
    pub is_next_year: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Day,
    /// The day and the month may be the other way round.
    Either,
    /// Up to this day of the same month.
    Until(u8),
    Month,
    Quarter,
}

impl Written {
    /// `text` with ordinary digits, signs and spaces in place of full-width ones.
    pub fn plain(text: &str) -> Cow<'_, str> {
        if text.is_ascii() { text.into() } else { text.nfkc().collect() }
    }

    /// A quick test, which no text with a date fails.
    pub fn may_be_in(text: &str) -> bool {
        static ANY: LazyLock<Regex> = LazyLock::new(|| {
            let names = Regex::new(r"\(\?<[a-z]+>").expect("the pattern is valid");
            let forms = forms().map(|form| names.replace_all(&form, "(?:").into_owned());
            compiled(forms.chain(["[０-９]".into()]).collect())
        });
        ANY.is_match(text)
    }

    /// Those in a [`plain`](Self::plain) text, in order. Of two that overlap, the longer one counts.
    pub fn all_in(text: &str) -> Vec<Self> {
        static FORMS: LazyLock<Vec<Regex>> =
            LazyLock::new(|| forms().map(|form| compiled(vec![form])).collect());
        let mut found = Vec::new();
        for form in FORMS.iter().filter(|form| form.is_match(text)) {
            let mut from = 0;
            while let Some(parts) = form.captures_at(text, from) {
                let span = parts.get_match().range();
                // What is no date may still end in one, as "3.9 May 2031" does.
                let read = Self::read(&parts).filter(|_| stands_alone(text, &span));
                from =
                    if read.is_some() { span.end } else { text.ceil_char_boundary(span.start + 1) };
                found.extend(read);
            }
        }
        found.sort_by_key(|it| Reverse(it.span.len()));
        let mut taken = vec![false; text.len()];
        found.retain(|it| {
            let is_free = !taken[it.span.clone()].contains(&true);
            if is_free {
                taken[it.span.clone()].fill(true);
            }
            is_free
        });
        found.sort_by_key(|it| it.span.start);
        found
    }

    fn read(parts: &Captures) -> Option<Self> {
        let part = |name| parts.name(name).map(|it| it.as_str());
        let small = |name| u8::try_from(number(part(name)?)?).ok();
        let named = |word: &str, all: &BTreeMap<String, Words>| {
            all.iter().find(|(_, words)| words.has_in_any_case(word))?.0.parse().ok()
        };
        let month = small("month").or_else(|| named(part("name")?, &LEXICON.dates.months));
        let quarter =
            small("quarter").or_else(|| named(part("quarter")?, &LEXICON.calendar.quarters));
        let (month, day, reach) = match (small("one").zip(small("other")), small("day"), quarter) {
            (Some((month, day @ 13..)), ..) => (month, Some(day), Reach::Day),
            (Some((day, month)), ..) if day > 12 || day == month => (month, Some(day), Reach::Day),
            (Some((day, month)), ..) => (month, Some(day), Reach::Either),
            (_, Some(day), _) => match small("last") {
                Some(last) if last <= day || last > 31 => return None,
                last => (month?, Some(day), last.map_or(Reach::Day, Reach::Until)),
            },
            (.., Some(quarter)) => (quarter * 3 - 2, None, Reach::Quarter),
            // Only the end of a year has no month.
            _ => (month.unwrap_or(12), None, Reach::Month),
        };
        let year = match part("year").and_then(number) {
            Some(short @ ..100) => Some(2000 + short as u16),
            Some(year @ 1900..2200) => Some(year as u16),
            Some(_) => return None,
            None => None,
        };
        let is_valid = (1..=12).contains(&month) && day.is_none_or(|it| (1..=31).contains(&it));
        is_valid.then(|| Self {
            span: parts.get_match().range(),
            date: Date { year, month: Some(month), day },
            reach,
            is_late: part("late").is_some(),
            is_next_year: part("next").is_some(),
        })
    }
}

fn forms() -> impl Iterator<Item = String> {
    let numerals = LEXICON.numbers.characters.iter().filter(|(_, value)| **value <= 10);
    let numeral = format!("[{}]", String::from_iter(numerals.map(|(c, _)| c)));
    let mut names = Vec::from_iter(LEXICON.dates.months.values().flat_map(Words::iter));
    names.sort_by_key(|name| Reverse(name.len()));
    let small = |name| format!("(?<{name}>[0-9]{{1,2}}|{numeral}{{1,3}})");
    let parts = [
        ("YEAR", format!("(?<year>(?:19|20|21)[0-9]{{2}}|{numeral}{{4}})")),
        ("NAME", format!(r"(?<name>{})\b", names.join("|"))),
        ("MONTH", small("month")),
        ("DAY", small("day")),
        ("LAST", small("last")),
    ];
    let forms = IN_FIGURES.into_iter().chain(LEXICON.calendar.forms.values().map(String::as_str));
    forms.map(move |form| {
        parts.iter().fold(form.to_owned(), |form, (name, part)| form.replace(name, part))
    })
}

fn compiled(forms: Vec<String>) -> Regex {
    Regex::new(&format!("(?i){}", Pattern::from(forms))).expect("the pattern is valid")
}

fn number(figures: &str) -> Option<u64> {
    figures.parse().ok().or_else(|| Some(numeral::chinese(figures)?.0))
}

/// Whether no longer number or word runs into it, as in "1.2.2031.7", "May 5,000" and "3/4in".
fn stands_alone(text: &str, span: &Range<usize>) -> bool {
    let (before, own, after) =
        (&text.as_bytes()[..span.start], &text[span.clone()], &text.as_bytes()[span.end..]);
    let runs_in = own.starts_with(|c: char| c.is_ascii_digit())
        && matches!(before, [.., b'0'..=b'9'] | [.., b'0'..=b'9', b'.' | b',' | b':']);
    let runs_on = match after {
        [b'T' | b't', b'0'..=b'9', ..] => false,
        [b'.' | b',' | b':', b'0'..=b'9', ..] => own.ends_with(|c: char| c.is_ascii_digit()),
        [next, ..] => next.is_ascii_alphanumeric() && own.is_ascii(),
        [] => false,
    };
    !runs_in && !runs_on
}
