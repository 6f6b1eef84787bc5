//! Cuts a text into tokens.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::phrase;
use crate::text::fingerprint::is_invisible;
use crate::text::lexicon::{Lexicon, Words};
use crate::text::vocabulary::{look_up, month, stem};
use crate::text::{Class, LEXICON, Token, address, is_cjk, numeral};

static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let pieces = r"(?x) (?: [a-z][a-z0-9+]* :// | www\. ) [!-~]* [[:alnum:]/]
        | [0-9]{4} - [01][0-9] - [0-3][0-9]
        | [0-9]{1,2} : [0-5][0-9]
        | [0-9]+ (?: [.,] [0-9]+ )* (?: ORDINAL (?-u:\b) )?
        | [\p{Han}\p{Hiragana}\p{Katakana}]+
        | [\p{L}\p{M}--\p{Han}\p{Hiragana}\p{Katakana}]+ (?: [0-9]+ (?: \.[0-9]+ )* | ['’] CLITIC )?
        | \*{3,} | [\p{Sc}\p{Sm}\p{So}%&\-,;:()、。—]";
    let pieces = pieces
        .replace("ORDINAL", &LEXICON.numbers.ordinal_endings.pattern().to_string())
        .replace("CLITIC", &LEXICON.grammar.bound_clitics.pattern().to_string());
    Regex::new(&pieces).expect("the pattern is valid")
});

pub fn tokens(text: &str) -> Vec<Token> {
    phrase::joined(single_words(text))
}

/// The tokens of `text`, before phrases are made one token each.
pub(super) fn single_words(text: &str) -> Vec<Token> {
    let text: Cow<str> = match text.is_ascii() {
        true => text.into(),
        false => text.chars().filter(|&c| !is_invisible(c)).nfkc().collect(),
    };
    let (mut list, mut addresses) = (List::default(), address::bare(&text).peekable());
    for found in PATTERN.find_iter(&text) {
        let (before, piece, after) = (&text[..found.start()], found.as_str(), &text[found.end()..]);
        if let Some((_, bare)) = addresses.next_if(|(start, _)| *start <= found.start()) {
            list.push(Class::Link, &address::identity(bare), bare);
        }
        let first = piece.chars().next().unwrap_or(' ');
        match first {
            '0'..='9' => list.number(piece),
            '-' if is_minus(before, after) => list.push(Class::Unit, "−", piece),
            '-' | '|' => {}
            ',' | ';' | ':' | '(' | ')' | '、' | '。' | '—' => list.clause += 1,
            _ if address::is_url(piece) => list.push(Class::Link, &address::identity(piece), piece),
            _ if is_cjk(first) => list.chinese(before, piece),
            _ if first.is_alphabetic() => list.word(before, piece, after),
            _ => list.symbol(piece),
        }
    }
    list.tokens
}

/// Tells "-5" from "3-5", "GPT-5" and "- 5".
fn is_minus(before: &str, after: &str) -> bool {
    after.starts_with(|c: char| c.is_ascii_digit() || c == '$')
        && !before.ends_with(|c: char| (c.is_alphanumeric() && !is_cjk(c)) || c == '-' || c == '%')
}

/// Whether a command's option follows, which is a name even if it is spelled like "a".
fn is_option(before: &str) -> bool {
    before.strip_suffix('-').is_some_and(|it| it.trim_end_matches('-').ends_with([' ', '[']))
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
        if let Some(one) = numeral::scaled("1", term).filter(|_| term.is_ascii()) {
            return self.push(Class::Number, &one, written);
        }
        self.clause += usize::from(class == Class::Conjunction);
        // Chinese has a token for nearly every character, and looking up its case takes time.
        let has_case = !written.starts_with(is_cjk);
        self.tokens.push(Token {
            class,
            term: term.to_owned(),
            word: if has_case { written.to_lowercase() } else { written.to_owned() },
            capitalised: has_case && written.starts_with(char::is_uppercase),
            is_acronym: written.len() > 1 && written.bytes().all(|it| it.is_ascii_uppercase()),
            clause: self.clause,
        });
    }

    /// A run of one symbol is one token, since stars are counted. A line's length says nothing.
    fn symbol(&mut self, piece: &str) {
        let is_line = piece.starts_with(|c| matches!(c, '=' | '~' | '\u{2500}'..='\u{257f}'));
        match (self.tokens.last_mut(), look_up(piece)) {
            (Some(run), _) if run.clause == self.clause && run.word == piece => {
                run.term.extend((!is_line).then_some(piece));
            }
            (_, Some((class, term))) => self.push(class, term, piece),
            _ => self.push(Class::Unit, piece, piece),
        }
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
            let is_price = self.tokens.last().is_some_and(Token::is_currency);
            let digits = numeral::digits(part.trim_end_matches(char::is_alphabetic), is_price);
            match (place == 1).then(|| month(&digits)).flatten() {
                Some(month) => self.push(Class::Month, month, part),
                None => self.push(Class::Number, &digits, part),
            }
        }
    }

    /// The unit or magnitude that a short form stands for in this place, as in "$5/mo" and "10k".
    fn abbreviated(&self, before: &str, piece: &str) -> Option<&'static str> {
        let (numbers, counted) = (&LEXICON.numbers, self.quantity().is_some());
        let is_price = counted && self.tokens.iter().rev().nth(1).is_some_and(Token::is_currency);
        let is_rate = before.trim_end().ends_with('/')
            || self.tokens.last().is_some_and(|last| numbers.rate_words.has(&last.word));
        let is_short = |(_, forms): &(_, &Words)| match is_price && !is_rate {
            true => forms.has_in_any_case(piece),
            false => forms.has(piece),
        };
        let is_attached = counted && before.ends_with(|c: char| c.is_ascii_digit());
        let magnitudes = numbers.short_magnitudes.iter().filter(|_| is_attached || is_price);
        let is_timed = is_rate || (counted && piece.is_ascii());
        let units = numbers.short_units.iter().filter(|_| is_timed);
        magnitudes.chain(units).find(is_short).map(|(term, _)| term.as_str())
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
        } else if is_option(before) && known.is_some_and(|(class, _)| class == Class::Filler) {
            self.push(Class::Word, piece, piece);
        } else if let Some(unit) = self.abbreviated(before, piece) {
            self.push(Class::Unit, unit, piece);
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
    fn chinese(&mut self, before: &str, mut run: &str) {
        let mut starts = run.char_indices().take(2).map(|(at, c)| run.split_at(at + c.len_utf8()));
        if let Some((unit, (piece, rest))) =
            starts.find_map(|it| Some((self.abbreviated(before, it.0)?, it)))
        {
            self.push(Class::Unit, unit, piece);
            run = rest;
        }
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
            Some(_) if numbers.yuan.has(piece) => self.push(Class::Unit, "¥", piece),
            Some(_) if numbers.units.has(piece) => self.push(Class::Unit, piece, piece),
            _ => self.push(Class::Word, piece, piece),
        }
    }
}
