//! Whether a claim has the kind of value that a question asks for.

use super::question::Question;
use super::reading::Reading;
use crate::text::{Class, Date, LEXICON, Sought, Token};

/// One if it has, zero if not, and between them for a value that may do.
pub fn has_value(question: &Question, reading: &Reading) -> f32 {
    let tokens = &reading.tokens;
    let new = || tokens.iter().enumerate().filter(|(_, it)| !question.has(it));
    let any = |test: &dyn Fn(&Token) -> bool| tokens.iter().any(test);
    let date =
        || !Date::all_in(tokens).is_empty() || any(&|it| it.is_among(&LEXICON.dates.weekdays));
    let number = || new().any(|(at, it)| is_a_number(it) && !is_in_a_date(tokens, at));
    let duration = || number() && any(&is_a_time);
    let is_boundless = |it: &Token| it.is_among(&LEXICON.questions.amounts);
    let is_a_name = |at: usize, it: &Token| {
        let opens_a_name = || question.sought == Some(Sought::Who) && reading.field.is_empty();
        it.is_cjk() || it.capitalised && it.class == Class::Word && (at > 0 || opens_a_name())
    };
    let grade = |full: bool, partly: bool| if full { 1.0 } else { 0.6 * f32::from(partly) };
    match question.sought {
        None | Some(Sought::Whether) => 1.0,
        Some(Sought::When) => grade(date(), any(&is_a_time) || any(&|it| it.term.contains(':'))),
        Some(Sought::Duration) => grade(duration() || date(), number() || any(&is_a_time)),
        Some(Sought::Price) => {
            let is_bare = !reading.field.is_empty() && tokens.last().is_some_and(is_a_number);
            let is_money = any(&|it| it.is_currency() || it.term == "%");
            grade(
                number() && (is_money || is_bare),
                number() || any(&|it| it.is_among(&LEXICON.numbers.gratis)),
            )
        }
        Some(Sought::Amount) => grade(number(), any(&is_boundless)),
        Some(Sought::Who | Sought::Place) => grade(new().any(|(at, it)| is_a_name(at, it)), true),
    }
}

fn is_a_number(token: &Token) -> bool {
    token.class == Class::Number || LEXICON.numbers.loose.contains_key(&token.term)
}

fn is_a_time(token: &Token) -> bool {
    LEXICON.numbers.short_units.contains_key(&token.term) || LEXICON.dates.spans.has(&token.term)
}

/// Whether the number at `at` is a day or a year.
pub fn is_in_a_date(tokens: &[Token], at: usize) -> bool {
    let is_month = |offset| {
        at.checked_add_signed(offset)
            .and_then(|at| tokens.get(at))
            .is_some_and(|it| it.class == Class::Month)
    };
    is_month(-1) || is_month(1) || (is_month(-2) && tokens[at].word.len() == 4)
}
