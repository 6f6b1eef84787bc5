//! A statement's words, numbers and symbols, each reduced to a term and given a class.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::lexicon::Lexicon;
use super::vocabulary::{look_up, month, stem};
use super::{LEXICON, is_cjk, numeral};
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
    let pieces = r"(?x) (?: https?:// | www\. ) [!-~]* [[:alnum:]/]
        | [0-9]{4} - [01][0-9] - [0-3][0-9]
        | [0-9]+ (?: [.,] [0-9]+ )* (?: ORDINAL (?-u:\b) )?
        | [\p{Han}\p{Hiragana}\p{Katakana}]+
        | [\p{L}\p{M}--\p{Han}\p{Hiragana}\p{Katakana}\u{fe0f}]+ (?: [0-9]+ (?: \.[0-9]+ )* | ['’] CLITIC )?
        | [\p{Sc}\p{Sm}\p{So}%\-,;:()、。—]";
    let pieces = pieces
        .replace("ORDINAL", &LEXICON.numbers.ordinal_endings.pattern().to_string())
        .replace("CLITIC", &LEXICON.grammar.bound_clitics.pattern().to_string());
    Regex::new(&pieces).expect("the pattern is valid")
});

pub fn tokens(text: &str) -> Vec<Token> {
    let text: Cow<str> = if text.is_ascii() { text.into() } else { text.nfkc().collect() };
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
        // Chinese has a token for nearly every character, and looking up its case takes time.
        let has_case = !written.starts_with(is_cjk);
        self.tokens.push(Token {
            class,
            term: term.to_owned(),
            word: if has_case { written.to_lowercase() } else { written.to_owned() },
            capitalised: has_case && written.starts_with(char::is_uppercase),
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
        let grammar = &LEXICON.grammar;
        let next = after.strip_prefix(' ').and_then(|rest| rest.split_once(' '));
        match self.tokens.last().filter(|last| last.clause == self.clause) {
            Some(last) => {
                grammar.linking.has(&last.word)
                    && !next.is_some_and(|(next, _)| grammar.unlinking.has(next))
            }
            None => !after.trim_start().starts_with(char::is_alphanumeric),
        }
    }

    fn number(&mut self, piece: &str) {
        for (place, part) in piece.split('-').enumerate() {
            let digits = numeral::digits(part.trim_end_matches(char::is_alphabetic));
            match (place == 1).then(|| month(&digits)).flatten() {
                Some(month) => self.push(Class::Month, month, part),
                None => self.push(Class::Number, &digits, part),
            }
        }
    }

    fn word(&mut self, before: &str, piece: &str, after: &str) {
        let Lexicon { grammar, numbers, dates, .. } = &*LEXICON;
        let word = piece.to_lowercase();
        let counted = self.quantity().is_some();
        let known = look_up(&word);
        if grammar.negating_endings.has_ending_of(&word) {
            self.push(Class::Negation, "not", piece);
        } else if before.ends_with(['\'', '’']) && grammar.clitics.has(piece) {
            self.push(Class::Filler, piece, piece);
        } else if dates.doubtful_months.has(piece) && !counted {
            self.push(Class::Word, piece, piece);
        } else if (grammar.closing_states.has(&word)
            && !after.trim_start().starts_with(char::is_alphanumeric))
            || (grammar.linked_states.has(&word) && self.is_state(after))
        {
            self.push(Class::Status, &word, piece);
        } else if counted
            && word.len() <= 3
            && (known.is_none() || word.len() == 1)
            && !grammar.articles.has(piece)
        {
            // Mb is not MB, but nobody means anything by gb for GB.
            let mixed = piece != word && piece != piece.to_uppercase();
            self.push(Class::Unit, &if mixed { piece.into() } else { stem(&word) }, piece);
        } else if grammar.acronyms.has(piece)
            || (word != piece
                && grammar.articles.has(&word)
                && before.trim_end().ends_with(char::is_alphanumeric))
        {
            self.push(Class::Word, piece, piece);
        } else if let Some(sum) = known
            .filter(|_| numbers.tens_endings.has_ending_of(before))
            .and_then(|(_, ones)| self.plus(ones))
        {
            self.tokens.pop();
            self.push(Class::Number, &sum.to_string(), piece);
        } else if let Some((class, term)) = known {
            self.push(class, term, piece);
        } else {
            let versioned = word.contains(|c: char| c.is_ascii_digit());
            let term = if versioned { Cow::from(&word) } else { stem(&word) };
            self.push(Class::Word, &term, piece);
        }
    }

    /// Takes the longest known word or numeral each time, or else one character.
    fn chinese(&mut self, mut run: &str) {
        while let Some(first) = run.chars().next() {
            let ends = run.char_indices().take(3).map(|(at, c)| at + c.len_utf8());
            let known = ends.filter_map(|end| Some((end, look_up(&run[..end])?))).last();
            let numeral = numeral::chinese(run).filter(|(_, end)| known.is_none_or(|k| k.0 < *end));
            let end = numeral.map(|n| n.1).or(known.map(|k| k.0)).unwrap_or(first.len_utf8());
            let (piece, rest) = run.split_at(end);
            match (numeral, known) {
                (Some((value, _)), _) => self.push(Class::Number, &value.to_string(), piece),
                (_, Some((_, (class, term)))) => self.push(class, term, piece),
                _ => self.character(piece),
            }
            run = rest;
        }
    }

    /// Reads 2024年3月12日 as the tokens of 2024-03-12.
    fn character(&mut self, piece: &str) {
        let Lexicon { numbers, dates, .. } = &*LEXICON;
        let dated = self.tokens.iter().rev().nth(1).is_some_and(|t| t.class == Class::Month);
        match self.quantity() {
            Some(year) if dates.year_marks.has(piece) && year.len() == 4 => {}
            Some(_) if dates.day_marks.has(piece) && dated => {}
            Some(number)
                if dates.month_marks.has(piece)
                    && let Some(month) = month(number) =>
            {
                self.tokens.pop();
                self.push(Class::Month, month, piece);
            }
            Some(_) if numbers.units.has(piece) => self.push(Class::Unit, piece, piece),
            _ => self.push(Class::Word, piece, piece),
        }
    }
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
