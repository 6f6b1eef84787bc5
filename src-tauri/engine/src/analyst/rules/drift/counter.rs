//! Whether a figure has moved as a counter's does. People choose round figures and change them by
//! leaps. A counter stands at any figure, and mostly creeps upwards.

use std::sync::LazyLock;

use regex::Regex;

use super::Setting;
use crate::text::{Class, LEXICON, Token, tokens};

/// The largest step, as a share of the figure, that is a creep.
const CREEP: f64 = 0.1;

/// Up to here, stars and points are a rating or a reward.
const SMALL: f64 = 10.0;

/// From here, a figure that is not round is hardly one that somebody chose.
const LARGE: f64 = 100.0;

fn nouns() -> String {
    let counters = &LEXICON.noise.counters;
    format!("(?:{}|{}|{})", counters.gauges, counters.scores, counters.tallies)
}

/// The pattern of a figure with the noun that it counts, in either order.
pub fn phrase() -> String {
    let (counters, noun) = (&LEXICON.noise.counters, nouns());
    let (qualifier, total, times) = (&counters.qualifiers, &counters.totals, &counters.times);
    format!(r"FIGURE ?{qualifier}{{0,3}}{noun}|{noun}(?: ?{total})?[:：]? ?[(（]?FIGURE{times}?")
}

/// Whether a label is the name of something counted, as "Total downloads" is.
pub fn is_noun(label: &str) -> bool {
    static NOUN: LazyLock<Regex> = LazyLock::new(|| {
        let (qualifier, total) =
            (&LEXICON.noise.counters.qualifiers, &LEXICON.noise.counters.totals);
        LEXICON.noise.regex(format!("^{qualifier}*{}(?: ?{total})?$", nouns()))
    });
    NOUN.is_match(label)
}

/// Whether a label leaves it to the one above to say what is counted, as "total" does.
pub fn is_total(label: &str) -> bool {
    static TOTAL: LazyLock<Regex> =
        LazyLock::new(|| LEXICON.noise.regex(format!("^{}$", LEXICON.noise.counters.totals)));
    TOTAL.is_match(label)
}

/// `phrase` is the new figure with its noun.
pub fn moves(values: [&str; 2], phrase: &str, setting: &Setting) -> bool {
    let (counters, &Setting { line, context, is_ranked }) = (&LEXICON.noise.counters, setting);
    let [Some(was), Some(now)] = values.map(Figure::read) else { return false };
    if counters.limits.is_match(line) || !stands_alone(phrase, values[1], line) {
        return false;
    }
    let (least, rises) = (was.value.min(now.value), now.value > was.value);
    let creeps = (now.value - was.value).abs() <= was.value * CREEP;
    let is_exact = !was.is_round && !now.is_round;
    if counters.allowances.is_match(line) || counters.allowances.is_match(context) {
        return least >= LARGE && (is_exact || (creeps && was.is_round != now.is_round));
    }
    let is_sentence = line.ends_with(['.', '。']);
    let is_steady = rises || creeps || (is_exact && least > SMALL && now.value * 2.0 > was.value);
    match phrase {
        _ if is_ranked && !is_sentence && least > SMALL => true,
        _ if was.is_round && now.is_round && !creeps => false,
        _ if counters.gauges.is_match(phrase) => true,
        _ if counters.tallies.is_match(phrase) => {
            is_steady && (!is_sentence || line.starts_with(phrase) || least >= LARGE)
        }
        _ if is_sentence => least >= LARGE && rises && creeps,
        _ => least > SMALL && is_steady && (is_exact || creeps || least >= LARGE),
    }
}

/// Whether the figure counts its noun and nothing else, unlike those of "$25 downloads", "3-5
/// reviews" and "comments 14 days later".
fn stands_alone(phrase: &str, figure: &str, line: &str) -> bool {
    let Some((before, after)) = line.split_once(phrase) else { return false };
    if phrase.starts_with(figure) {
        return !before.ends_with(|c: char| c.is_ascii_alphanumeric() || "$€£¥￥-–/:.".contains(c));
    }
    let mut rest = after.chars();
    let goes_on = match (rest.next(), rest.next()) {
        (Some(' '), Some(next)) => next.is_ascii_lowercase(),
        (Some('-' | '–' | '/' | ':'), Some(next)) => next.is_ascii_digit(),
        (next, _) => next.is_some_and(char::is_alphabetic),
    };
    let is_unit = |it: &Token| it.class == Class::Unit && !is_noun(&it.word);
    let goes_on = goes_on || tokens(&format!("1{after}")).get(1).is_some_and(is_unit);
    let is_in_a_word = phrase.is_ascii() && before.ends_with(|c: char| c.is_ascii_alphabetic());
    !(is_in_a_word || (goes_on && phrase.ends_with(figure)))
}

struct Figure {
    value: f64,
    is_round: bool,
}

impl Figure {
    /// Reads "1,204", "1.2k" or "482万". `None` for a fraction, which counts nothing.
    fn read(text: &str) -> Option<Self> {
        let text = text.trim_end_matches('+');
        let (digits, unit) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let magnitude = LEXICON.noise.counters.magnitudes.of(unit.trim());
        if magnitude.is_none() && digits.split([',', '.']).skip(1).any(|it| it.len() != 3) {
            return None;
        }
        let all = digits.replace([',', '.', ' '], "");
        let value: f64 = match magnitude {
            Some(magnitude) => digits.replace([',', ' '], "").parse::<f64>().ok()? * magnitude,
            None => all.parse().ok()?,
        };
        let leading = all.trim_matches('0');
        let is_short = leading.len() == 1
            || (leading.len() == 2 && (leading.ends_with('5') || all.ends_with("00")));
        Some(Self { value, is_round: is_short && (value >= SMALL || value == 5.0) })
    }
}

#[cfg(test)]
mod tests {
    use super::super::piece::{Piece, split};
    use super::*;

    fn is_counter(line: &str, [was, now]: [&str; 2]) -> bool {
        let line = line.replace('_', now);
        let setting = Setting { line: &line, context: "", is_ranked: false };
        let is_moving = |it: &Piece| moves([was, it.value], it.phrase, &setting);
        split(&line).1.iter().any(is_moving)
    }

    #[test]
    fn counters_creep_and_limits_leap() {
        for (line, values, expected) in [
            ("_ views", ["1,204", "1,377"], true),
            ("_ followers", ["1.2k", "1.3k"], true),
            ("Comments (_)", ["2", "3"], true),
            ("_ users online now", ["312", "87"], true),
            ("_热度", ["482万", "130万"], true),
            ("Downloads per week: _", ["90,412", "88,730"], true),
            ("_ views", ["10k", "25k"], false),
            ("_ views", ["12,000", "15,000"], false),
            ("_ downloads", ["3", "4"], false),
            ("_ stars", ["4.5", "4.6"], false),
            ("Up to _ subscribers", ["1,024", "2,048"], false),
            ("The index closed down _ points.", ["112", "387"], false),
            ("We answer comments _ days later", ["12", "14"], false),
            ("Nodes online: _", ["12", "3"], false),
            ("Each patient may have _ visitors.", ["2", "3"], false),
            ("订阅 _ 元", ["99", "129"], false),
            ("Downloads: _ MB", ["12", "14"], false),
            ("Followers: _", ["12,408", "311"], false),
        ] {
            assert_eq!(is_counter(line, values), expected, "{line} {values:?}");
        }
    }
}
