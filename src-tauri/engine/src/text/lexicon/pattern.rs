//! An entry that lists regular expressions.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Deserializer};

/// An empty class. An empty expression would match every text.
const NOTHING: &str = "[a&&b]";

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
        write!(f, "(?{flags}:{any})")
    }
}
