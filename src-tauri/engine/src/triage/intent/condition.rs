//! A bound that an intent puts on a figure or a date: "below $50", "before June".

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::{Class, Date, LEXICON, tokens};
use crate::triage::delta::{Delta, Shape};

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    bound: Bound,
    /// How a value that meets it may compare with the bound.
    allowed: &'static [Ordering],
}

#[derive(Clone, Debug, PartialEq)]
enum Bound {
    Figure(f64),
    Date(Date),
}

const BELOW: &[Ordering] = &[Ordering::Less];
const ABOVE: &[Ordering] = &[Ordering::Greater];
const AT_MOST: &[Ordering] = &[Ordering::Less, Ordering::Equal];
const AT_LEAST: &[Ordering] = &[Ordering::Greater, Ordering::Equal];

/// The most tokens between the words of a condition and its value, as in "below about $50".
const REACH: usize = 3;

impl Condition {
    /// The first condition in `text`, and where its words are.
    pub fn find(text: &str) -> Option<(Self, Range<usize>)> {
        static VALUE_AT_END: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"[$€£¥]?[0-9][0-9.,]* ?(\S{1,2} ?[0-9]+){0,2} ?[^0-9 ]{0,8} ?$")
                .expect("the pattern is valid")
        });
        let (bounds, lower) = (&LEXICON.intents.bounds, text.to_ascii_lowercase());
        let leading = [
            (&bounds.at_most, AT_MOST),
            (&bounds.at_least, AT_LEAST),
            (&bounds.below, BELOW),
            (&bounds.above, ABOVE),
        ];
        let trailing = [(&bounds.or_less, AT_MOST), (&bounds.or_more, AT_LEAST)];
        let before_its_value = leading.into_iter().find_map(|(words, allowed)| {
            words.spans(&lower).find_map(|span| {
                Some((Self { bound: Bound::opening(&text[span.end..])?, allowed }, span))
            })
        });
        before_its_value.or_else(|| {
            trailing.into_iter().find_map(|(words, allowed)| {
                let span = words.spans(&lower).next()?;
                let value = VALUE_AT_END.find(&text[..span.start])?;
                Some((Self { bound: Bound::opening(value.as_str())?, allowed }, span))
            })
        })
    }

    /// Whether the change brings a value that meets it.
    pub fn is_met_by(&self, delta: &Delta) -> bool {
        let ordering = match (&self.bound, delta.dates()) {
            _ if delta.shape == Shape::Removed => None,
            (Bound::Figure(bound), [None, None]) => {
                delta.figures()[1].and_then(|it| it.partial_cmp(bound))
            }
            (Bound::Figure(_), _) => None,
            // "Before June" means the June of the year that the date had.
            (&Bound::Date(bound), [was, now]) => now.map(|now| {
                now.compare(Date { year: bound.year.or(was.and_then(|it| it.year)), ..bound })
            }),
        };
        ordering.is_some_and(|it| self.allowed.contains(&it))
    }
}

impl Bound {
    fn opening(text: &str) -> Option<Self> {
        let tokens = tokens(text);
        let at = tokens
            .iter()
            .take(REACH)
            .position(|it| matches!(it.class, Class::Number | Class::Month))?;
        let is_counted = |at: Option<usize>| tokens.get(at?).filter(|it| it.class == Class::Unit);
        let has_unit = is_counted(at.checked_sub(1)).or(is_counted(Some(at + 1))).is_some();
        match Date::all_in(&tokens[at..tokens.len().min(at + 3)]).first() {
            Some(&date) if date.month.is_some() || !has_unit => Some(Self::Date(date)),
            _ => tokens[at].term.parse().ok().map(Self::Figure),
        }
    }
}
