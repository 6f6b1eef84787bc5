//! An entry that lists regular expressions.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Deserializer};

/// An empty class. An empty expression would match every text.
const NOTHING: &str = "[a&&b]";

/// What `\w` stands for: ASCII's word characters, and the blocks of the other alphabets and of East
/// Asian scripts. Unicode's own class has some 800 ranges, and each use of it would hold hundreds
/// of KiB for as long as the program runs.
const WORD: &str = r"[:word:]\u{c0}-\u{1fff}\u{3040}-\u{d7ff}";

/// Alternatives, of which the earlier one wins. Each pattern is compiled on its own first use,
/// because that takes longer than reading all the lexicons.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<String>")]
pub struct Pattern {
    alternatives: Vec<String>,
    ignores_case: bool,
    compiled: OnceLock<Regex>,
}

impl From<Vec<String>> for Pattern {
    fn from(alternatives: Vec<String>) -> Self {
        Self { alternatives, ..Self::default() }
    }
}

impl Pattern {
    /// Deserialises a pattern that ignores case.
    pub(super) fn in_any_case<'de, D: Deserializer<'de>>(entry: D) -> Result<Self, D::Error> {
        Ok(Self { ignores_case: true, ..Self::deserialize(entry)? })
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }

    pub fn spans(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.regex().find_iter(text).map(|found| found.range())
    }

    /// `text` with a space for each byte that matches.
    pub fn blank(&self, text: &str) -> String {
        self.regex().replace_all(text, |found: &Captures| " ".repeat(found[0].len())).into_owned()
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| Regex::new(&self.to_string()).expect("the pattern is valid"))
    }
}

/// The pattern as one group, which can be part of a larger expression.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.alternatives.is_empty() {
            return f.write_str(NOTHING);
        }
        let flags = if self.ignores_case { "i" } else { "" };
        // Unicode sees no boundary between a Chinese character and an English word.
        let any = self.alternatives.join("|").replace(r"\b", r"(?-u:\b)");
        let any = any.replace(r"\w", &format!("[{WORD}]")).replace(r"\W", &format!("[^{WORD}]"));
        write!(f, "(?{flags}:{any})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_in_any_script_and_ends_at_its_punctuation() {
        let word = Pattern::from(vec![r"^\W*\w+\W*$".to_owned()]);
        for text in ["plan_2", "“Zürich”", "Москва…", "「港湾」。", "🆕 한국어！"]
        {
            assert!(word.is_match(text), "{text}");
        }
        for text in ["two words", "it’s", "港湾，灯塔", "—"] {
            assert!(!word.is_match(text), "{text}");
        }
    }
}
