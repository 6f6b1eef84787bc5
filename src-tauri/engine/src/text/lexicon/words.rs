//! An entry that lists words.

use serde::Deserialize;

use super::Pattern;

/// Words in the order of their files, where white space sets them apart.
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct Words(Vec<String>);

impl From<String> for Words {
    fn from(list: String) -> Self {
        Self(list.split_whitespace().map(str::to_owned).collect())
    }
}

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|it| it == word)
    }

    pub fn has_in_any_case(&self, word: &str) -> bool {
        self.iter().any(|it| it.eq_ignore_ascii_case(word))
    }

    /// Whether `text` ends with one of the words.
    pub fn has_ending_of(&self, text: &str) -> bool {
        self.iter().any(|ending| text.ends_with(ending))
    }

    /// The pattern that matches any of the words.
    pub fn pattern(&self) -> Pattern {
        Vec::from_iter(self.iter().map(regex::escape)).into()
    }
}
