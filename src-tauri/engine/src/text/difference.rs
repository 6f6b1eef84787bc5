//! What one wording has and the other lacks.

use std::collections::{HashMap, HashSet};

use super::{Class, Token, respelling, spelling};

/// Beyond this many differing tokens there is no edit to read closely, and trying takes quadratic time.
pub(super) const CLOSE_READING_LIMIT: usize = 200;

/// The content that only one side has, with mere respellings struck out.
pub struct Difference<'a> {
    pub lost: Vec<&'a Token>,
    pub gained: Vec<&'a Token>,
}

impl<'a> Difference<'a> {
    pub fn between(old: &'a [Token], new: &'a [Token]) -> Self {
        let (mut lost, mut gained) = (absent(old, new), absent(new, old));
        // "2031-12-02" to "2031-12-12" loses a number although no number is new.
        if lost.iter().any(|token| token.is_value()) || !surplus(new, old).is_empty() {
            lost.extend(surplus(old, new));
            gained.extend(surplus(new, old));
        }
        lost.extend(displaced(old, new, &gained));
        for (before, after) in derived(old, new) {
            lost.push(before);
            gained.push(after);
        }
        let mut difference = Self { lost, gained };
        respelling::strike(&mut difference, old, new);
        difference
    }
}

pub(super) fn content(tokens: &[Token]) -> impl DoubleEndedIterator<Item = &Token> {
    tokens.iter().filter(|token| token.is_content())
}

pub(super) fn term_set(tokens: &[Token]) -> HashSet<&str> {
    content(tokens).map(|token| token.term.as_str()).collect()
}

fn absent<'a>(tokens: &'a [Token], from: &[Token]) -> Vec<&'a Token> {
    let present = term_set(from);
    content(tokens).filter(|token| !present.contains(token.term.as_str())).collect()
}

/// The values that both sides have, but `tokens` more often than `other`.
fn surplus<'a>(tokens: &'a [Token], other: &[Token]) -> Vec<&'a Token> {
    let counted =
        |token: &&Token| matches!(token.class, Class::Number | Class::Month | Class::Negation);
    let mut left: HashMap<&str, isize> = HashMap::new();
    for token in other.iter().filter(counted) {
        *left.entry(&token.term).or_default() += 1;
    }
    let mut spend = |token: &Token| {
        left.get_mut(token.term.as_str()).is_some_and(|left| {
            *left -= 1;
            *left < 0
        })
    };
    tokens.iter().filter(counted).filter(|token| spend(token)).collect()
}

/// Words that a gained one took the place of, although they still occur elsewhere.
fn displaced<'a>(old: &'a [Token], new: &[Token], gained: &[&Token]) -> Vec<&'a Token> {
    let present = term_set(new);
    let is_gained = |token: &Token| gained.iter().any(|it| std::ptr::eq(*it, token));
    let slots = new.windows(3).filter(|it| gained.len() < 20 && is_gained(&it[1]));
    let slots: HashSet<_> = slots.map(|it| (&it[0].term, &it[2].term)).collect();
    let remains =
        |run: &[Token]| new.windows(3).any(|it| it.iter().zip(run).all(|(a, b)| a.term == b.term));
    let taken = old
        .windows(3)
        .filter(|it| slots.contains(&(&it[0].term, &it[2].term)))
        .take(CLOSE_READING_LIMIT)
        .filter(|it| !remains(it));
    taken
        .map(|it| &it[1])
        .filter(|it| it.is_content() && present.contains(it.term.as_str()))
        .collect()
}

/// Words that gave way to another word with the same stem.
fn derived<'a>(old: &'a [Token], new: &'a [Token]) -> Vec<(&'a Token, &'a Token)> {
    let own = |tokens: &'a [Token], other: &[Token]| -> Vec<&'a Token> {
        let written: HashSet<&str> = other.iter().map(|token| token.word.as_str()).collect();
        content(tokens).filter(|token| !written.contains(token.word.as_str())).collect()
    };
    let arrivals: HashMap<&str, &Token> =
        own(new, old).into_iter().map(|token| (token.term.as_str(), token)).collect();
    let pairs = own(old, new).into_iter().filter_map(|it| Some((it, *arrivals.get(&*it.term)?)));
    pairs.filter(|(before, after)| spelling::only_share_a_stem(before, after)).collect()
}

/// Where `token` is among `tokens`, of which it is one.
pub(super) fn position(token: &Token, tokens: &[Token]) -> usize {
    tokens.element_offset(token).unwrap_or(0)
}

/// Whether a token has a capital that the start of a sentence does not explain.
pub(super) fn is_name(token: &Token, tokens: &[Token]) -> bool {
    let is_alone =
        || tokens.get(1).is_none_or(|next| next.capitalised || next.clause != token.clause);
    token.capitalised && (token.is_acronym || position(token, tokens) > 0 || is_alone())
}
