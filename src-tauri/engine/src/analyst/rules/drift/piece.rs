//! Finds the pieces of a line that may move by themselves.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::clock::Clock;
use super::counter;
use crate::text::LEXICON;
use crate::text::clause;

/// A longer text, in bytes, is running prose.
const LINE_LIMIT: usize = 600;

const BARE_TIME: &str = "^(?:(?:STAMP[ ,t]+)?[0-9]+(?::[0-9]{2}){2,3}(?: ?STAMP)?|DURATION)$";

/// A UUID, or a hash that is too long to be anything that people read.
const RANDOM: &str =
    r"\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9]*[a-f][0-9a-f]{15,})\b";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Clock(Clock),
    Count,
    Id {
        is_labelled: bool,
    },
    /// The number of a clause that is referred to.
    Reference,
}

pub struct Piece<'a> {
    pub kind: Kind,
    /// The value with the words that hint at its kind, such as "1,204 views".
    pub phrase: &'a str,
    pub value: &'a str,
}

/// Each kind, the pattern of its phrase, and that of the value in it. The earlier one wins.
static SHAPES: LazyLock<Vec<(Kind, Regex, Regex)>> = LazyLock::new(|| {
    let (noise, clocks) = (&LEXICON.noise, &LEXICON.noise.clocks);
    let [all, stamp, duration, figure] =
        [".+", "STAMP$", "DURATION", "FIGURE"].map(|it| noise.regex(it));
    let clock = Kind::Clock;
    let shapes = [
        (clock(Clock::Age), clocks.ages.to_string(), all.clone()),
        (clock(Clock::Countdown), clocks.countdowns.to_string(), duration.clone()),
        (clock(Clock::Due), clocks.due.to_string(), duration.clone()),
        (clock(Clock::Uptime), clocks.uptimes.to_string(), duration),
        (clock(Clock::Present), clocks.present.to_string(), stamp.clone()),
        (clock(Clock::Fresh), clocks.fresh.to_string(), stamp),
        (clock(Clock::Bare), BARE_TIME.into(), all.clone()),
        (Kind::Id { is_labelled: true }, noise.ids.labelled.to_string(), noise.regex("TOKEN$")),
        (Kind::Id { is_labelled: false }, RANDOM.into(), all),
        (Kind::Reference, noise.lists.clauses.to_string(), clause::NUMBER.clone()),
        (Kind::Count, counter::phrase(), figure),
    ];
    shapes.into_iter().map(|(kind, phrase, value)| (kind, noise.regex(phrase), value)).collect()
});

/// `line` with only the kind of each piece in the place of its value, and the pieces in order.
pub fn split(line: &str) -> (String, Vec<Piece<'_>>) {
    if line.is_empty() || line.len() > LINE_LIMIT {
        return (line.to_owned(), Vec::new());
    }
    let mut found: BTreeMap<usize, (usize, usize, Piece)> = BTreeMap::new();
    for (kind, phrases, values) in SHAPES.iter() {
        for phrase in phrases.find_iter(line) {
            let last = found.range(..phrase.end()).next_back();
            let is_free = last.is_none_or(|(_, (end, ..))| *end <= phrase.start());
            if let Some(value) = values.find(phrase.as_str())
                && is_free
                && !runs_on(phrase.as_str(), &line[phrase.end()..])
            {
                let piece = Piece { kind: *kind, phrase: phrase.as_str(), value: value.as_str() };
                found.insert(phrase.start(), (phrase.end(), value.start(), piece));
            }
        }
    }
    let (mut outline, mut at) = (String::new(), 0);
    for (&start, (end, offset, piece)) in &found {
        let after = &piece.phrase[offset + piece.value.len()..];
        // One comment becomes two comments.
        let after = after.strip_suffix('s').unwrap_or(after);
        outline += &format!("{}\0{:?}\0{after}", &line[at..start + offset], piece.kind);
        at = *end;
    }
    (outline + &line[at..], found.into_values().map(|(.., piece)| piece).collect())
}

/// Whether a phrase ends in the middle of a word or a value, as "3 s" does in "3 stages".
fn runs_on(phrase: &str, rest: &str) -> bool {
    phrase.ends_with(|c: char| c.is_ascii_alphanumeric())
        && rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '%')
}
