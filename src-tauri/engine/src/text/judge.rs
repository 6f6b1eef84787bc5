//! Does the new wording still say what the old one said?

use std::collections::HashSet;

use super::difference::{CLOSE_READING_LIMIT, content, is_name, position, term_set};
use super::{Class, Difference, LEXICON, Token, address, role, spelling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Only the wording moved.
    Same,
    /// All that was said still is, and more.
    Extends,
    Overturns(Stake),
}

/// What kind of thing was overturned.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    ts_rs::TS
)]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    /// A date, number, unit, status or negation.
    Value,
    #[default]
    Wording,
}

impl Stake {
    pub fn of<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> Self {
        if tokens.into_iter().any(Token::is_value) { Self::Value } else { Self::Wording }
    }
}

/// How many tokens a name may have and still be seen to trade places with another.
const LONGEST_NAME: usize = 4;

/// With fewer words than this a statement is a value, which an added word may turn into another.
const SHORTEST_SENTENCE: usize = 4;

/// A statement stands if it loses at most one of this many of its words while it gains more.
const WORDS_FOR_EACH_LOST: usize = 7;

pub fn judge(old: &[Token], new: &[Token]) -> Verdict {
    let Difference { lost, gained } = Difference::between(old, new);
    if lost.len() + gained.len() > CLOSE_READING_LIMIT {
        let stake = Stake::of(lost.iter().chain(&gained).copied());
        return if lost.is_empty() { Verdict::Extends } else { Verdict::Overturns(stake) };
    }
    if is_only_added_to(old, new) && !gained.is_empty() {
        let is_undone = takes_back(old, new, &gained) || demotes_a_number(old, new, &gained);
        return if is_undone { Verdict::Overturns(Stake::Value) } else { Verdict::Extends };
    }
    let replaced = !lost.is_empty() && !gained.is_empty();
    let stake = Stake::of(gained.iter().copied().filter(|it| replaces(it, old, new, &lost)));
    if loses_a_value(&lost, new)
        || lost.iter().any(|a| gained.iter().take(20).any(|b| spelling::are_opposites(a, b)))
        || takes_back(old, new, &gained)
        || demotes_a_number(old, new, &gained)
        || counts_an_article(old, new, &gained)
        || numbers_trade_places(old, new)
    {
        Verdict::Overturns(Stake::Value)
    } else if is_redirected(old, new) {
        Verdict::Overturns(if replaced { stake } else { Stake::Wording })
    } else if replaced && elaborates(old, new, &lost, &gained) {
        Verdict::Extends
    } else if replaced || (!gained.is_empty() && content(old).next().is_none()) {
        Verdict::Overturns(stake)
    } else if !lost.is_empty() {
        Verdict::Overturns(Stake::Wording)
    } else if gained.is_empty() && address::only_in(new, old).is_empty() {
        Verdict::Same
    } else {
        Verdict::Extends
    }
}

/// Whether a sentence has kept every word, in its order. Then no word has taken another's place.
fn is_only_added_to(old: &[Token], new: &[Token]) -> bool {
    let mut rest = new.iter();
    old.iter().filter(|it| it.class == Class::Word).count() >= SHORTEST_SENTENCE
        && old.iter().all(|word| rest.any(|it| it.word == word.word && it.term == word.term))
}

/// Whether a party, a direction, a condition or an address is another. The words stay so alike that
/// a model sees no difference.
pub fn is_redirected(old: &[Token], new: &[Token]) -> bool {
    role::is_swapped(old, new) || address::is_changed(old, new) || words_trade_places(old, new)
}

/// Where a sentence is cut down to its figures, a status has gone with the subject that it named,
/// as in "Fixed addresses are $2" to "$2".
fn loses_a_value(lost: &[&Token], new: &[Token]) -> bool {
    let is_figure = |it: &Token| matches!(it.class, Class::Number | Class::Unit);
    let is_cut_down = lost.iter().any(|it| it.class == Class::Word)
        && content(new).next().is_some()
        && content(new).all(|it| is_figure(it) || !it.word.starts_with(char::is_alphabetic));
    lost.iter().any(|it| it.is_value() && !(is_cut_down && it.class == Class::Status))
}

/// Ordinary words that give way to more, or to a name or a figure, are a fuller account if most of
/// the statement stays: "a music duo" to "a pop and soul duo from Ohio". It is still told, as new.
fn elaborates(old: &[Token], new: &[Token], lost: &[&Token], gained: &[&Token]) -> bool {
    let lost = &Vec::from_iter(lost.iter().copied().filter(|it| !lives_on(it, gained)));
    let is_ordinary =
        |it: &&Token| !it.capitalised && !it.is_cjk() && !it.term.starts_with(char::is_numeric);
    let turns = |it: &&Token| {
        matches!(it.class, Class::Status | Class::Ending | Class::Negation)
            && replaces(it, old, new, lost)
    };
    let is_exact = |it: &&Token| it.class == Class::Number || is_name(it, new);
    let says_more = gained.len() + usize::from(gained.iter().any(is_exact)) > lost.len();
    let says_much_more = gained.len() >= 3 * lost.len();
    let words = content(old).count();
    lost.iter().all(is_ordinary)
        && !gained.iter().any(turns)
        && ((says_more && lost.len() * WORDS_FOR_EACH_LOST <= words)
            || (says_much_more && lost.len() * 2 < words))
}

/// Whether a word is spelled out among others, as "RB" is in "right back", or begins one of several,
/// as "Indonesia" does in "the largest Indonesian province".
fn lives_on(word: &Token, gained: &[&Token]) -> bool {
    let spells = |run: &[&Token]| word.word.chars().zip(run).all(|(c, it)| it.word.starts_with(c));
    let begins = |it: &&Token| it.word.starts_with(&word.word);
    (word.is_acronym && gained.windows(word.word.len()).any(spells))
        || (word.word.len() > 3 && gained.len() >= 3 && gained.iter().any(begins))
}

/// The tokens before and after `token`, which is one of `tokens`.
fn around<'a>(token: &Token, tokens: &'a [Token]) -> (&'a [Token], &'a [Token]) {
    let at = position(token, tokens);
    (&tokens[..at], &tokens[at + 1..])
}

/// Whether a gained negation or ending applies to what was said before, not to an added clause.
fn takes_back(old: &[Token], new: &[Token], gained: &[&Token]) -> bool {
    let said = term_set(old);
    let was_said = |token: &Token| said.contains(token.term.as_str());
    gained.iter().any(|&token| {
        let (before, after) = around(token, new);
        let next = content(after).next().filter(|next| next.clause == token.clause);
        let previous =
            content(before).next_back().filter(|previous| previous.clause == token.clause);
        match token.class {
            Class::Negation => next.or(previous).is_none_or(was_said),
            Class::Ending => previous.is_none_or(was_said),
            _ => false,
        }
    })
}

/// "Costs $20" to "costs $35, up from $20".
fn demotes_a_number(old: &[Token], new: &[Token], gained: &[&Token]) -> bool {
    let former = |tokens: &[Token]| -> HashSet<String> {
        let plain: Vec<&Token> = tokens.iter().filter(|token| token.class != Class::Unit).collect();
        let marked = plain.windows(2).filter(|pair| LEXICON.cues.formerly.has(&pair[0].word));
        marked
            .filter(|pair| pair[1].class == Class::Number)
            .map(|pair| pair[1].term.clone())
            .collect()
    };
    let said = term_set(old);
    gained.iter().any(|token| token.class == Class::Number)
        && former(new).difference(&former(old)).any(|number| said.contains(number.as_str()))
}

/// "Lasts a month" to "lasts 2 months".
fn counts_an_article(old: &[Token], new: &[Token], gained: &[&Token]) -> bool {
    let is_counted = |it: &&[Token]| {
        it[1].class == Class::Number && it[2].class == Class::Unit && gained.contains(&&it[1])
    };
    new.windows(3).filter(is_counted).take(CLOSE_READING_LIMIT).any(|now| {
        let mut singles = old.windows(3).filter(|was| LEXICON.numbers.singles.has(&was[1].word));
        singles.any(|was| was[0].term == now[0].term && was[2].term == now[2].term)
    })
}

/// "From 5 to 10" to "from 10 to 5". A year may move: that is only another date format.
fn numbers_trade_places(old: &[Token], new: &[Token]) -> bool {
    let split = |tokens| -> [Vec<&str>; 3] {
        let mut parts: [Vec<&str>; 3] = Default::default();
        for token in content(tokens) {
            let part = match token.class {
                Class::Number if token.term.len() == 4 => 1,
                Class::Number | Class::Unit
                    if !token.term.starts_with(char::is_alphabetic) && !token.is_currency() =>
                {
                    2
                }
                Class::Unit => continue,
                _ => 0,
            };
            parts[part].push(&token.term);
        }
        parts
    };
    let (old, new) = (split(old), split(new));
    let is_reordered = |(a, b): (&Vec<&str>, &Vec<&str>)| {
        a.len() == b.len() && HashSet::<&&str>::from_iter(a) == HashSet::from_iter(b)
    };
    old[0] == new[0] && old != new && old.iter().zip(&new).all(is_reordered)
}

/// "Acme buys Globex" to "Globex buys Acme". The members of a list may be reordered.
fn words_trade_places(old: &[Token], new: &[Token]) -> bool {
    let agree = |(a, b): &(&Token, &Token)| a.term == b.term;
    let same = |a: &[Token], b: &[Token]| a.iter().zip(b).all(|it| agree(&it));
    let start = old.iter().zip(new).take_while(agree).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(agree).count();
    let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);
    let names = |run: &[Token]| {
        run.iter().all(|it| it.clause == run[0].clause)
            && run.iter().any(|it| matches!(it.class, Class::Word | Class::Number | Class::Link))
    };
    let lengths = (1..=LONGEST_NAME).flat_map(|a| (1..=LONGEST_NAME).map(move |b| (a, b)));
    old.len() == new.len()
        && lengths.filter(|(a, b)| a + b < old.len()).any(|(a, b)| {
            let (first, between, last) = (&old[..a], &old[a..old.len() - b], &old[old.len() - b..]);
            let gives_a_role = |token: &Token| {
                !matches!(token.class, Class::Conjunction | Class::Month)
                    && [first[0].clause, last[0].clause].contains(&token.clause)
            };
            let is_traded =
                same(last, new) && same(between, &new[b..]) && same(first, &new[new.len() - a..]);
            is_traded && names(first) && names(last) && between.iter().any(gives_a_role)
        })
}

/// Whether `gained` stands where something was lost, rather than in a clause of its own.
fn replaces(gained: &Token, old: &[Token], new: &[Token], lost: &[&Token]) -> bool {
    let neighbours = |token, tokens| {
        let (before, after) = around(token, tokens);
        [content(before).next_back(), content(after).next()]
            .map(|token| token.map(|token| &token.term))
    };
    let [before, after] = neighbours(gained, new);
    lost.is_empty()
        || lost.iter().map(|token| neighbours(token, old)).any(|[b, a]| b == before || a == after)
}

#[cfg(test)]
mod tests;
