//! Joins a line to the next. A hyphen at its end may belong to the word or only to the layout, and the
//! rest of the document shows which.

use std::collections::HashSet;

use super::span::{Span, is_unspaced};

const HYPHEN: char = '-';

/// Typesetters use these only where they have broken a word themselves.
const BREAKS: [char; 2] = ['\u{ad}', '\u{2010}'];

pub struct Spelling {
    /// In lower case, with their hyphens.
    words: HashSet<String>,
    /// The document breaks plain words, so an unknown one is probably plain too.
    breaks_words: bool,
}

impl Spelling {
    pub fn of(spans: &[Span]) -> Self {
        let words = spans.iter().flat_map(|it| it.text.split(is_boundary)).map(str::to_lowercase);
        let mut spelling = Self { words: words.collect(), breaks_words: false };
        let breaks = |pair: &[Span]| {
            let halves = halves(&pair[0].text, &pair[1].text);
            halves.is_some_and(|(first, second)| spelling.words.contains(&(first + &second)))
        };
        spelling.breaks_words = spans.windows(2).any(breaks);
        spelling
    }

    /// Makes `text` ready for the `next` line to be put right after it.
    pub fn open(&self, text: &mut String, next: &str) {
        let is_broken = halves(text, next).is_some_and(|(first, second)| {
            !self.words.contains(&format!("{first}{HYPHEN}{second}"))
                && (self.breaks_words || text.ends_with(BREAKS))
        });
        let mut before = text.chars().rev();
        let (last, is_attached) = (before.next(), before.next().is_some_and(char::is_alphanumeric));
        match last {
            _ if is_broken => _ = text.pop(),
            Some('-' | '–' | '—' | '/' | '\u{2010}') if is_attached => {}
            Some(last) if !is_unspaced(last) && !next.starts_with(is_unspaced) => text.push(' '),
            _ => {}
        }
    }
}

fn is_boundary(c: char) -> bool {
    c != HYPHEN && (!c.is_alphabetic() || is_unspaced(c))
}

/// The parts of a word that a hyphen at the end of `line` cuts in two, in lower case.
fn halves(line: &str, next: &str) -> Option<(String, String)> {
    let first =
        line.strip_suffix(|c| c == HYPHEN || BREAKS.contains(&c))?.rsplit(is_boundary).next()?;
    let second = next.split(is_boundary).next().filter(|it| it.starts_with(char::is_lowercase))?;
    (!first.is_empty()).then(|| (first.to_lowercase(), second.to_lowercase()))
}
