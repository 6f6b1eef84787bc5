//! Tidings' own words, in English or Simplified Chinese. Text from a source is never looked up here.
//!
//! The English text is the key in `zh.json`, which also serves the tray and the window. As with a
//! locale, the language holds for the whole process. What is stored stays as it was written.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use ts_rs::TS;

static IS_CHINESE: AtomicBool = AtomicBool::new(false);

static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("zh.json")).expect("a test has read the catalogue")
});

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Language {
    En,
    Zh,
}

impl Language {
    /// The one that was `chosen`, or else the system's.
    pub(crate) fn of(chosen: Option<Self>) -> Self {
        let is_chinese = || sys_locale::get_locale().is_some_and(|it| it.starts_with("zh"));
        chosen.unwrap_or_else(|| if is_chinese() { Self::Zh } else { Self::En })
    }

    pub(crate) fn adopt(self) {
        IS_CHINESE.store(self == Self::Zh, Ordering::Relaxed);
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::Zh => "Simplified Chinese",
        }
    }
}

/// `None` for English.
pub fn catalogue() -> Option<&'static HashMap<String, String>> {
    IS_CHINESE.load(Ordering::Relaxed).then(|| &*CHINESE)
}

pub fn translate(text: &'static str) -> &'static str {
    catalogue().and_then(|words| words.get(text)).map_or(text, String::as_str)
}

/// "1 note", "2 notes". The catalogue has each noun with its measure word, under "{} note".
pub fn count(n: usize, noun: &str) -> String {
    match catalogue().and_then(|words| words.get(&format!("{{}} {noun}"))) {
        Some(counted) => counted.replace("{}", &n.to_string()),
        None => format!("{n} {noun}{}", if n == 1 { "" } else { "s" }),
    }
}

/// A translation names a placeholder as the English does or by its number. Blank ones go in order.
pub fn fill(english: &str, translated: &str, values: &[&dyn Display]) -> String {
    let names = Vec::from_iter(pieces(english).map(|(name, _)| name));
    let mut blanks = (0..names.len()).filter(|&at| names[at].is_empty());
    let mut text = translated.split('{').next().unwrap_or_default().to_owned();
    for (name, after) in pieces(translated) {
        let at = match name {
            "" => blanks.next(),
            _ => name.parse().ok().or_else(|| names.iter().position(|known| *known == name)),
        };
        text.extend(at.and_then(|at| values.get(at)).map(ToString::to_string));
        text += after;
    }
    text
}

/// Each placeholder's name, and the text after it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('{').skip(1).filter_map(|piece| piece.split_once('}'))
}

pub const fn holes(text: &str) -> usize {
    let (mut bytes, mut holes) = (text.as_bytes(), 0);
    while let [first, rest @ ..] = bytes {
        (bytes, holes) = (rest, holes + (*first == b'{') as usize);
    }
    holes
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_translation_may_reorder_values_and_a_value_is_never_a_placeholder() {
        let filled = super::fill("{} of {all} in {}", "{2}: {all}/{}", &[&"{all}", &9, &"May"]);
        assert_eq!(filled, "May: 9/{all}");
    }
}
