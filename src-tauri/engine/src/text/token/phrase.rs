//! Makes one token of several that name one thing: "out of stock", "no charge", "5 p.m.".

use std::collections::HashMap;
use std::sync::LazyLock;

use super::cut::single_words;
use crate::text::vocabulary::{look_up, stem};
use crate::text::{Class, LEXICON, Token};

/// The words of a phrase, and the one word that stands for it.
type Phrase = (Vec<String>, &'static str);

/// By their first word, longest first.
static PHRASES: LazyLock<HashMap<String, Vec<Phrase>>> = LazyLock::new(|| {
    let mut all: HashMap<String, Vec<Phrase>> = HashMap::new();
    for (name, phrases) in &LEXICON.classes.phrases {
        for phrase in phrases.iter() {
            let words =
                Vec::from_iter(single_words(phrase).iter().map(|it| spelled(it).to_owned()));
            let first = words.first().cloned().unwrap_or_default();
            all.entry(first).or_default().push((words, name));
        }
    }
    all.values_mut().for_each(|it| it.sort_by_key(|(words, _)| std::cmp::Reverse(words.len())));
    all
});

pub fn joined(mut tokens: Vec<Token>) -> Vec<Token> {
    let (mut read, mut written) = (0, 0);
    while read < tokens.len() {
        let rest = &tokens[read..];
        let (length, class, term) = match time_of_day(rest).or_else(|| phrase(rest)) {
            Some(found) => found,
            None => (1, rest[0].class, std::mem::take(&mut tokens[read].term)),
        };
        if length > 1 {
            let words = Vec::from_iter(tokens[read..read + length].iter().map(|it| &*it.word));
            tokens[read].word = words.join(if tokens[read].is_cjk() { "" } else { " " });
        }
        (tokens[read].class, tokens[read].term) = (class, term);
        tokens.swap(written, read);
        (read, written) = (read + length, written + 1);
    }
    tokens.truncate(written);
    tokens
}

/// "Isn't billed" is "not billed", but "us" is not "US".
fn spelled(token: &Token) -> &str {
    let is_name = token.is_acronym && LEXICON.grammar.acronyms.has(&token.term);
    if token.class == Class::Negation || is_name { &token.term } else { &token.word }
}

/// The length, class and term of the phrase that `tokens` begin with.
fn phrase(tokens: &[Token]) -> Option<(usize, Class, String)> {
    let (words, name) = PHRASES.get(spelled(&tokens[0]))?.iter().find(|(words, _)| {
        tokens.get(..words.len()).is_some_and(|run| {
            let is_unbroken = |pair: &[Token]| {
                pair[0].clause == pair[1].clause || pair[1].class == Class::Conjunction
            };
            run.iter().map(spelled).eq(words) && run.windows(2).all(is_unbroken)
        })
    })?;
    let (class, term) = look_up(name).map_or((Class::Word, stem(name)), |it| (it.0, it.1.into()));
    Some((words.len(), class, term.into()))
}

/// As [`phrase`], for a time by the twelve-hour clock. Its term is the time by the other.
fn time_of_day(tokens: &[Token]) -> Option<(usize, Class, String)> {
    let dates = &LEXICON.dates;
    let half = |word: &str| match word {
        _ if dates.mornings.has(word) => Some(0),
        _ if dates.afternoons.has(word) => Some(12),
        _ => None,
    };
    let (length, figure, half) = match tokens {
        [first, figure, rest @ ..] if first.is_cjk() && figure.class == Class::Number => {
            let is_marked = rest.first().is_some_and(|it| dates.hour_marks.has(&it.word));
            let half = half(&first.word).filter(|_| is_marked || figure.term.contains(':'))?;
            (2 + usize::from(is_marked), figure, half)
        }
        [figure, next, rest @ ..] if figure.class == Class::Number && !next.is_cjk() => {
            let dotted = || half(&format!("{}.{}.", next.word, rest.first()?.word));
            let (length, half) =
                half(&next.word).map(|it| (2, it)).or_else(|| Some((3, dotted()?)))?;
            (length, figure, half)
        }
        _ => return None,
    };
    let (hour, minutes) = figure.term.split_once([':', '.']).unwrap_or((&figure.term, "00"));
    let hour = hour.parse::<u8>().ok().filter(|&hour| hour <= 12)?;
    Some((length, Class::Number, format!("{}:{minutes}", hour % 12 + half)))
}
