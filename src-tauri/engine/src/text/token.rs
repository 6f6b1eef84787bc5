//! A statement's words, numbers and symbols, each reduced to a term and given a class.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

use super::numeral::{self, MONTHS};
use super::{is_cjk, lexicon};
use crate::base::short_hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Filler,
    Conjunction,
    Link,
    /// A word, or one Chinese character.
    Word,
    Number,
    Month,
    /// A unit, a magnitude or a symbol.
    Unit,
    Status,
    /// A status that takes back the rest of its sentence, such as "deprecated".
    Ending,
    Negation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub class: Class,
    /// What the token is compared by.
    pub term: String,
    /// The token as written, in lower case.
    pub word: String,
    pub capitalised: bool,
    /// Counts up at each comma, bracket and conjunction.
    pub clause: usize,
}

impl Token {
    /// Whether the token is part of what a statement claims.
    pub fn is_content(&self) -> bool {
        !matches!(self.class, Class::Filler | Class::Conjunction | Class::Link)
    }

    /// Whether the token is a date, number, unit, status or negation.
    pub fn is_value(&self) -> bool {
        self.is_content() && self.class != Class::Word
    }

    pub fn is_cjk(&self) -> bool {
        self.word.starts_with(is_cjk)
    }
}

static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x) (?: https?:// | www\. ) [!-~]* [[:alnum:]/]
        | [0-9]{4} - [01][0-9] - [0-3][0-9]
        | [0-9]+ (?: [.,] [0-9]+ )* (?: (?: st | nd | rd | th ) (?-u:\b) )?
        | [\p{Han}\p{Hiragana}\p{Katakana}]+
        | [\p{L}\p{M}--\p{Han}\p{Hiragana}\p{Katakana}\u{fe0f}]+ (?: [0-9]+ (?: \.[0-9]+ )* | ['’]t )?
        | [\p{Sc}\p{Sm}\p{So}%\-,;:()、。—]",
    )
    .expect("the pattern is valid")
});

pub fn tokens(text: &str) -> Vec<Token> {
    let text: String = if text.is_ascii() { text.to_owned() } else { text.nfkc().collect() };
    let mut list = List::default();
    for found in PATTERN.find_iter(&text) {
        let (before, piece, after) = (&text[..found.start()], found.as_str(), &text[found.end()..]);
        let first = piece.chars().next().unwrap_or(' ');
        match first {
            '0'..='9' => list.number(piece),
            '-' if is_minus(before, after) => list.push(Class::Unit, "−", piece),
            '-' | '|' => {}
            ',' | ';' | ':' | '(' | ')' | '、' | '。' | '—' => list.clause += 1,
            _ if piece.contains("://") || piece.starts_with("www.") => {
                list.push(Class::Link, piece, piece);
            }
            _ if is_cjk(first) => list.chinese(piece),
            _ if first.is_alphabetic() => list.word(before, piece, after),
            _ => list.push(Class::Unit, piece, piece),
        }
    }
    list.tokens
}

/// Tells "-5" from "3-5", "GPT-5" and "- 5".
fn is_minus(before: &str, after: &str) -> bool {
    after.starts_with(|c: char| c.is_ascii_digit() || c == '$')
        && !before.ends_with(|c: char| (c.is_alphanumeric() && !is_cjk(c)) || c == '-' || c == '%')
}

pub(super) fn stem(word: &str) -> String {
    static STEMMER: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    STEMMER.stem(word).into_owned()
}

#[derive(Default)]
struct List {
    tokens: Vec<Token>,
    clause: usize,
}

impl List {
    fn push(&mut self, class: Class, term: &str, written: &str) {
        if let Some(scaled) = self.quantity().and_then(|number| numeral::scaled(number, term)) {
            self.tokens.pop();
            return self.push(Class::Number, &scaled, &scaled);
        }
        self.clause += usize::from(class == Class::Conjunction);
        self.tokens.push(Token {
            class,
            term: term.to_owned(),
            word: written.to_lowercase(),
            capitalised: written.starts_with(char::is_uppercase),
            clause: self.clause,
        });
    }

    /// The number just before the token in hand.
    fn quantity(&self) -> Option<&str> {
        let last = self.tokens.last()?;
        (last.class == Class::Number && last.clause == self.clause).then_some(&last.term)
    }

    /// The "thirty" just before, plus "one".
    fn plus(&self, ones: &str) -> Option<u8> {
        self.quantity()?.parse::<u8>().ok()?.checked_add(ones.parse().ok()?)
    }

    /// Whether the word in hand says how something is, as in "is up" and "API: up", but not in
    /// "sign up" or "up to five".
    fn is_state(&self, after: &str) -> bool {
        match self.tokens.last().filter(|last| last.clause == self.clause) {
            Some(last) => lexicon::leads_to_a_state(&last.word) && !after.starts_with(" to "),
            None => !after.trim_start().starts_with(char::is_alphanumeric),
        }
    }

    fn number(&mut self, piece: &str) {
        for (place, part) in piece.split('-').enumerate() {
            let digits = numeral::digits(part.trim_end_matches(char::is_alphabetic));
            match month(&digits).filter(|_| place == 1) {
                Some(month) => self.push(Class::Month, month, part),
                None => self.push(Class::Number, &digits, part),
            }
        }
    }

    fn word(&mut self, before: &str, piece: &str, after: &str) {
        let word = piece.to_lowercase();
        let counted = self.quantity().is_some();
        let known = lexicon::look_up(&word);
        if word.ends_with("n't") || word.ends_with("n’t") {
            self.push(Class::Negation, "not", piece);
        } else if before.ends_with(['\'', '’'])
            && matches!(piece, "s" | "d" | "m" | "ll" | "re" | "ve")
        {
            self.push(Class::Filler, piece, piece);
        } else if word == piece && matches!(piece, "may" | "march" | "mar") && !counted {
            self.push(Class::Word, piece, piece);
        } else if word == "on" && !after.trim_start().starts_with(char::is_alphanumeric) {
            self.push(Class::Status, "on", piece);
        } else if matches!(word.as_str(), "up" | "down") && self.is_state(after) {
            self.push(Class::Status, &word, piece);
        } else if counted && word.len() <= 3 && (known.is_none() || word.len() == 1) && piece != "a"
        {
            // Mb is not MB, but nobody means anything by gb for GB.
            let mixed = piece != word && piece != piece.to_uppercase();
            self.push(Class::Unit, &if mixed { piece.to_owned() } else { stem(&word) }, piece);
        } else if matches!(piece, "US" | "IT" | "WHO")
            || (piece == "A" && before.trim_end().ends_with(char::is_alphanumeric))
        {
            self.push(Class::Word, piece, piece);
        } else if let Some(sum) =
            known.filter(|_| before.ends_with("ty-")).and_then(|(_, ones)| self.plus(ones))
        {
            self.tokens.pop();
            self.push(Class::Number, &sum.to_string(), piece);
        } else if let Some((class, term)) = known {
            self.push(*class, term, piece);
        } else {
            let versioned = word.contains(|c: char| c.is_ascii_digit());
            self.push(Class::Word, &if versioned { word } else { stem(&word) }, piece);
        }
    }

    /// Takes the longest known word or numeral each time, or else one character.
    fn chinese(&mut self, mut run: &str) {
        while let Some(first) = run.chars().next() {
            let ends = run.char_indices().take(3).map(|(at, c)| at + c.len_utf8());
            let known = ends.filter_map(|end| Some((end, lexicon::look_up(&run[..end])?))).last();
            let numeral = numeral::chinese(run).filter(|(_, end)| known.is_none_or(|k| k.0 < *end));
            let end = numeral.map(|n| n.1).or(known.map(|k| k.0)).unwrap_or(first.len_utf8());
            let (piece, rest) = run.split_at(end);
            match (numeral, known) {
                (Some((value, _)), _) => self.push(Class::Number, &value.to_string(), piece),
                (_, Some((_, (class, term)))) => self.push(*class, term, piece),
                _ => self.character(piece),
            }
            run = rest;
        }
    }

    /// Reads 2024年3月12日 as the tokens of 2024-03-12.
    fn character(&mut self, piece: &str) {
        let dated = self.tokens.iter().rev().nth(1).is_some_and(|t| t.class == Class::Month);
        match (piece, self.quantity()) {
            ("年", Some(year)) if year.len() == 4 => {}
            ("日" | "号", Some(_)) if dated => {}
            ("月", Some(number)) if let Some(month) = month(number) => {
                self.tokens.pop();
                self.push(Class::Month, month, piece);
            }
            (_, Some(_)) if "元块年月周天日时分秒克斤米升度倍折".contains(piece) =>
            {
                self.push(Class::Unit, piece, piece);
            }
            _ => self.push(Class::Word, piece, piece),
        }
    }
}

fn month(number: &str) -> Option<&'static str> {
    MONTHS.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
}

/// What to search by: each word and value, and each pair of neighbouring Chinese characters.
pub fn terms(tokens: &[Token]) -> Vec<String> {
    let single = |token: &Token| {
        token.class == Class::Word && token.is_cjk() && token.word.chars().count() == 1
    };
    let mut terms = Vec::new();
    for run in tokens.chunk_by(|a, b| single(a) && single(b) && a.clause == b.clause) {
        match run {
            [token] => terms.extend(token.is_content().then(|| token.term.clone())),
            _ => {
                terms.extend(run.windows(2).map(|pair| format!("{}{}", pair[0].term, pair[1].term)))
            }
        }
    }
    terms
}

/// The distinct [`terms`] that are not values: what a statement is about, not what it says of it.
pub fn words(tokens: &[Token]) -> Vec<String> {
    let plain: Vec<Token> = tokens.iter().filter(|token| !token.is_value()).cloned().collect();
    let mut seen = HashSet::new();
    terms(&plain).into_iter().filter(|term| seen.insert(term.clone())).collect()
}

/// Equal for statements that differ only in grammar, punctuation and the spelling of numbers.
pub fn gist(tokens: &[Token]) -> i64 {
    let kept = tokens.iter().filter(|token| token.is_content() || token.class == Class::Link);
    short_hash(kept.map(|token| token.term.as_str()))
}
