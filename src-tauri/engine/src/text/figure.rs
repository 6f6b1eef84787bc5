//! The dates and amounts in a sentence, and whether two of them can both be right.

use std::ops::Range;

use super::word::{Gloss, Word};
use super::{Class, Date, LEXICON, Token};

#[derive(Clone, Debug)]
pub struct Figure {
    /// Where it is among the sentence's words.
    pub span: Range<usize>,
    pub date: Option<Date>,
    numbers: Vec<String>,
    /// Its currency, or else the unit after its number.
    unit: Option<String>,
    /// The time that it is counted by, as in "$5 a month".
    rate: Option<String>,
}

impl Figure {
    pub fn all_in(words: &[Word]) -> Vec<Self> {
        let (mut figures, mut start) = (Vec::new(), 0);
        // "3 May, 2031" is one date.
        let joins = |a: &Word, b: &Word| {
            a.gloss == Gloss::Figure
                && b.gloss == Gloss::Figure
                && (a.clause == b.clause || (b.class == Class::Number && b.word.len() == 4))
        };
        for run in words.chunk_by(joins) {
            let span = start..start + run.len();
            start = span.end;
            figures
                .extend((run[0].gloss == Gloss::Figure).then(|| Self::at(words, span)).flatten());
        }
        figures
    }

    fn at(words: &[Word], span: Range<usize>) -> Option<Self> {
        let tokens = Vec::from_iter(words[span.clone()].iter().map(|it| it.token.clone()));
        let is_weekday = |it: &Token| it.is_among(&LEXICON.dates.weekdays);
        let is_counted = |it: &Token| it.class != Class::Unit || is_weekday(it);
        let numbers =
            Vec::from_iter(tokens.iter().filter(|it| is_counted(it)).map(|it| it.term.clone()));
        let undated = Date { year: None, month: None, day: None };
        let date = Date::all_in(&tokens)
            .first()
            .copied()
            .or(tokens.iter().any(is_weekday).then_some(undated));
        let after_number =
            tokens.iter().skip_while(|it| !is_counted(it)).find(|it| !is_counted(it));
        let unit =
            tokens.iter().find(|it| it.is_currency()).or(after_number).map(|it| it.term.clone());
        let nearby = words[span.start..].iter().take(span.len() + 3);
        let rate = nearby.map(|it| &it.term).find(|it| is_a_time(it) && Some(*it) != unit.as_ref());
        (!numbers.is_empty()).then(|| Self { span, date, numbers, unit, rate: rate.cloned() })
    }

    pub fn has_a_unit(&self) -> bool {
        self.unit.is_some() || self.date.is_some()
    }

    /// Whether the two measure the same kind of thing.
    pub fn is_like(&self, other: &Self) -> bool {
        let scale = |it: &Self| {
            let unit = it.unit.as_ref()?;
            LEXICON.numbers.scales.iter().position(|(_, units)| units.contains_key(unit))
        };
        let is_timed = |it: &Self| it.unit.as_deref().is_some_and(is_a_time);
        let units_agree = self.unit == other.unit
            || (scale(self).is_some() && scale(self) == scale(other))
            || (is_timed(self) && is_timed(other));
        match (self.date, other.date) {
            (Some(_), Some(_)) => true,
            (None, None) => {
                units_agree
                    && self.rate.as_ref().zip(other.rate.as_ref()).is_none_or(|(a, b)| a == b)
            }
            _ => false,
        }
    }

    /// Whether they are the same, as far as both are written: 3 May agrees with May.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let is_within = |a: &Self, b: &Self| a.numbers.iter().all(|it| b.numbers.contains(it));
        match (self.date, other.date) {
            (Some(a), Some(b)) if a.month.is_some() && b.month.is_some() => a.compare(b).is_eq(),
            (Some(_), Some(_)) => is_within(self, other) || is_within(other, self),
            _ => {
                self.is_like(other)
                    && self
                        .size()
                        .zip(other.size())
                        .map_or(self.numbers == other.numbers, |(a, b)| a == b)
            }
        }
    }

    /// In the smallest unit of its scale.
    fn size(&self) -> Option<f64> {
        let ([number], unit) = (&self.numbers[..], self.unit.as_ref()?) else { return None };
        let size = LEXICON.numbers.scales.values().find_map(|units| units.get(unit))?;
        Some(number.parse::<f64>().ok()? * size)
    }
}

fn is_a_time(term: &str) -> bool {
    LEXICON.numbers.short_units.contains_key(term) || LEXICON.dates.spans.has(term)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::glossed;

    fn figure(text: &str) -> Figure {
        Figure::all_in(&glossed(text)).remove(0)
    }

    #[test]
    fn figures_disagree_only_if_they_measure_one_thing() {
        for (one, other, is_like, agrees) in [
            ("$20 a month", "每月 20 美元", true, true),
            ("$20 a month", "$35 per month", true, false),
            ("$20 a month", "$200 a year", false, false),
            ("2 weeks", "14 days", true, true),
            ("30 days", "3 months", true, false),
            ("on May 3, 2031", "in May", true, true),
            ("on 3 May", "on Friday", true, false),
            ("in 2031", "15 MW", false, false),
        ] {
            let (a, b) = (figure(one), figure(other));
            assert_eq!((a.is_like(&b), a.agrees_with(&b)), (is_like, agrees), "{one}, {other}");
        }
    }
}
