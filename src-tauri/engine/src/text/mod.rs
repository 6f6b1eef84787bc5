//! Text, understood just far enough to compare it: statements, their tokens and their scope.
//!
//! Everything here is a pure function of its input and knows nothing of watches or the store.

mod address;
mod bookkeeping;
pub mod clause;
mod cue;
mod date;
mod difference;
mod document;
mod extract;
mod field;
mod figure;
mod fingerprint;
mod html_block;
mod inert;
mod inline;
mod judge;
mod lead;
mod lexicon;
mod locus;
mod markdown;
mod notice;
mod numeral;
mod record;
mod region;
mod residue;
mod respelling;
mod role;
mod row;
mod scope;
mod search;
mod sentence;
mod series;
mod spelling;
mod stance;
mod statement;
mod table;
mod token;
mod vocabulary;
mod word;

pub use address::tokens_beside;
pub use cue::{announces_more_than, marks_update, mentions, revises, tells_of_the_past};
pub use date::{Date, Reach, Written};
pub use difference::Difference;
pub use document::{Document, ItemKind, STATEMENTS_VERSION};
pub use extract::Block;
pub use field::Field;
pub use figure::Figure;
pub use fingerprint::{fingerprint, squeezed};
pub use inert::{inert, inert_json, rewrite_strings};
pub use judge::{Stake, Verdict, is_redirected, judge};
pub use lexicon::{Aspect, LEXICON, Pattern, Sought, ValueType, Words};
pub use locus::{Landmarks, Locus, located};
#[cfg(test)]
pub use markdown::statements;
pub use notice::is_notice;
pub use record::{Fields, Key, Naming, Role, is_stamp};
pub use region::{Margin, Region};
pub use residue::residue;
pub use row::Row;
pub use scope::{Period, Scope, are_on_different_subjects};
pub use search::{Search, Typed};
pub use sentence::sentences;
pub use series::Instalment;
pub use stance::Stance;
pub use statement::{Form, SEPARATOR, Statement, in_context};
pub use table::{FROM_ABOVE, FROM_THE_LEFT, says_something};
pub use token::{Class, Token, gist, terms, tokens, words};
pub use vocabulary::{is_generic, stem};
pub use word::{Gloss, Word, glossed};

/// Whether `c` belongs to a script that is written without spaces between words.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{323af}')
}

/// `text` with full-width digits, letters and signs in their usual forms.
pub fn narrow(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(text).collect()
}

/// `text` on one line, with no control characters and at most `limit` characters.
pub fn clip(text: &str, limit: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if line.chars().count() <= limit {
        return line;
    }
    line.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

/// Both texts, cut to `limit` characters so that their first difference stays in view.
pub fn where_they_differ(old: &str, new: &str, limit: usize) -> (String, String) {
    let same = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let skip = if same > limit * 3 / 4 { same - limit / 4 } else { 0 };
    let cut = |text: &str| {
        let rest: String =
            (skip > 0).then_some('…').into_iter().chain(text.chars().skip(skip)).collect();
        clip(&rest, limit)
    };
    (cut(old), cut(new))
}

/// Markdown as people read it, without the backslashes that keep its signs from being markup.
pub fn unescape_markdown(markdown: &str) -> String {
    let (mut chars, mut text) = (markdown.chars().peekable(), String::new());
    while let Some(c) = chars.next() {
        text.push(chars.next_if(|next| c == '\\' && next.is_ascii_punctuation()).unwrap_or(c));
    }
    text
}

/// `text` as one line of Markdown that renders as itself, also in an Obsidian vault.
pub fn escape_markdown(text: &str) -> String {
    let (mut escaped, mut last) = (String::new(), ' ');
    for c in clip(text, usize::MAX).chars() {
        let is_markup = match c {
            '_' => !last.is_alphanumeric(),
            '=' | '%' => last == c,
            _ => "\\`*[]<#|~&$".contains(c),
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(c);
        last = c;
    }
    escaped
}

#[cfg(test)]
mod tests;
