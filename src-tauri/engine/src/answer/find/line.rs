//! A question's tokens on one line, so that a pattern can say which of them it matches.

use std::ops::Range;

use crate::text::{Pattern, Token};

pub struct Line {
    pub text: String,
    spans: Vec<Range<usize>>,
}

impl Line {
    pub fn of(tokens: &[Token]) -> Self {
        let (mut text, mut spans, mut was_cjk) = (String::new(), Vec::new(), false);
        for token in tokens {
            let runs_on = text.is_empty() || (was_cjk && token.is_cjk());
            text.extend((!runs_on).then_some(' '));
            spans.push(text.len()..text.len() + token.word.len());
            text.push_str(&token.word);
            was_cjk = token.is_cjk();
        }
        Self { text, spans }
    }

    /// The tokens that `word` is written with, where it first occurs.
    pub fn find(&self, word: &str) -> Option<Vec<usize>> {
        let start = self.text.find(word)?;
        let overlaps = |it: &Range<usize>| it.start < start + word.len() && start < it.end;
        Some((0..self.spans.len()).filter(|&at| overlaps(&self.spans[at])).collect())
    }

    /// The tokens that lie wholly in a match.
    pub fn matching(&self, pattern: &Pattern) -> Vec<usize> {
        let found = Vec::from_iter(pattern.spans(&self.text));
        let is_within = |it: &Range<usize>| {
            found.iter().any(|span| span.start <= it.start && it.end <= span.end)
        };
        (0..self.spans.len()).filter(|&at| is_within(&self.spans[at])).collect()
    }
}
