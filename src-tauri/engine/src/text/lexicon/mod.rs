//! The words and phrases of each language, read from `lexicons/` and joined into one [`Lexicon`].
//!
//! Names that belong to a format, such as HTML tags, CSS classes and JSON keys, are no part of it.
//! They stay beside the code that reads the format.

mod entries;
mod pattern;
mod words;

use std::sync::LazyLock;

use toml::{Table, Value};

pub use entries::Sought;
pub use entries::{Aspect, Lexicon, ValueType};
pub use pattern::Pattern;
pub use words::Words;

/// The text of each file, the English ones first.
const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/lexicons.rs"));

/// All languages at once, since one sentence may mix them. It is parsed on first use, so a scan
/// that has no new text to read does not pay for it.
pub static LEXICON: LazyLock<Lexicon> =
    LazyLock::new(|| joined(FILES).try_into().expect("the lexicons have only known entries"));

fn joined(files: &[&str]) -> Table {
    let mut all = Table::new();
    for file in files {
        join(&mut all, file.parse().expect("a lexicon is valid TOML"));
    }
    all
}

/// Appends the words and patterns of `more` to those of `all`. A number that is set stays.
fn join(all: &mut Table, more: Table) {
    for (key, value) in more {
        match (all.get_mut(&key), value) {
            (None, value) => _ = all.insert(key, value),
            (Some(Value::Table(all)), Value::Table(more)) => join(all, more),
            (Some(Value::Array(all)), Value::Array(more)) => all.extend(more),
            (Some(Value::String(all)), Value::String(more)) => all.extend([" ", &more]),
            (Some(_), _) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lexicon(files: &[&str]) -> Result<Lexicon, toml::de::Error> {
        joined(files).try_into()
    }

    fn compile_patterns(table: Table) {
        for (_, value) in table {
            match value {
                Value::Table(table) => compile_patterns(table),
                Value::Array(_) => {
                    let pattern: Pattern = value.try_into().expect("an array is a pattern");
                    assert!(!pattern.is_match(""), "{pattern} matches any text");
                }
                _ => {}
            }
        }
    }

    #[test]
    fn each_lexicon_parses_and_each_pattern_compiles() {
        for files in FILES.chunks(1).chain([FILES]) {
            lexicon(files).expect("the entries are known");
            compile_patterns(joined(files));
        }
    }

    #[test]
    fn a_further_language_adds_to_the_others() {
        let german = "cues.update = 'jetzt'\nwalls.login = ['anmelden']\ndates.months.5 = 'mai'";
        let all = lexicon(&[FILES, &[german]].concat()).expect("the entries are known");
        assert!(["now", "现在", "jetzt"].iter().all(|word| all.cues.update.has(word)));
        assert!(["请登录", "bitte anmelden"].iter().all(|text| all.walls.login.is_match(text)));
        assert_eq!(Vec::from_iter(all.dates.months["5"].iter()), ["may", "mai"]);
    }

    #[test]
    fn a_misspelt_entry_is_refused() {
        assert!(lexicon(&["cues.udpate = 'now'"]).is_err());
    }
}
