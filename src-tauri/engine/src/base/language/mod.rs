//! Tidings' own words, in the user's language. Text from a source is never looked up here.
//!
//! Each language is one [`Catalogue`], `languages/<tag>.json`, which also serves the tray and the
//! window. The English text is the key, and stands in where a catalogue lacks it. As with a locale,
//! the language holds for the whole process. What is stored stays as it was written.

mod catalogue;
mod choice;
mod placeholder;

pub use catalogue::{Catalogue, plural_categories};
pub use choice::Language;
pub use placeholder::{fill, holes};

/// The text in the user's language. The values fill its placeholders in their English order.
#[doc(hidden)]
#[macro_export]
macro_rules! t {
    ($text:literal $(,)?) => {
        $crate::language::translate($text)
    };
    ($text:literal, $($value:expr),+ $(,)?) => {{
        const { assert!($crate::language::holes($text) == [$(stringify!($value)),+].len()) };
        $crate::language::fill($text, $crate::language::translate($text), &[$(&$value),+])
    }};
}

/// A value that has an English name in JSON, such as a claim's state, as people read it.
pub fn value(value: impl std::fmt::Display) -> String {
    let (english, texts) = (value.to_string(), &Language::current().catalogue().texts);
    texts.get(&format!("value: {english}")).cloned().unwrap_or(english)
}

pub fn translate(text: &str) -> &str {
    Language::current().catalogue().text(text)
}

/// "1 note", "2 notes".
pub fn count(n: usize, noun: &str) -> String {
    Language::current().catalogue().count(n, noun)
}
