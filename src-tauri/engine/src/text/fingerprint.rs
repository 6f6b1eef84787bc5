//! Hashes that ignore how a text was saved.

use std::borrow::Cow;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::{FROM_ABOVE, FROM_THE_LEFT, is_cjk};

/// Equal for texts that differ only in whitespace, invisible characters or Unicode normal form.
pub fn fingerprint(text: &str) -> [u8; 32] {
    blake3::hash(squeezed(text).as_bytes()).into()
}

/// `text` with only those spaces that keep two words or numbers apart.
pub fn squeezed(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    for word in normal(without(text, is_invisible)).split_whitespace() {
        let ends = squeezed.chars().next_back().zip(word.chars().next());
        if ends.is_some_and(|(left, right)| would_fuse(left, right)) {
            squeezed.push(' ');
        }
        squeezed.push_str(word);
    }
    squeezed
}

/// `text` in normal form C, with only those invisible characters that shape the visible ones.
pub(super) fn composed(text: &str) -> Cow<'_, str> {
    normal(without(text, |c| is_invisible(c) && !is_shaping(c)))
}

/// Whether `c` only steers line breaks, direction or the choice of a glyph.
pub(super) fn is_invisible(c: char) -> bool {
    is_shaping(c)
        || matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}'
            | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffb}')
}

/// Joiners and variation selectors, without which emoji and some scripts are drawn wrongly.
fn is_shaping(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{180b}'..='\u{180d}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{e0100}'..='\u{e01ef}')
}

/// A table's marks are invisible too, but they stay where they are all that a cell has.
fn without(text: &str, is_unwanted: impl Fn(char) -> bool) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(&is_unwanted) {
        return text.into();
    }
    let is_mark = |cell: &str| [FROM_ABOVE, FROM_THE_LEFT].contains(&cell.trim_matches([' ', '|']));
    let mut kept = String::with_capacity(text.len());
    for cell in text.split_inclusive('|') {
        let is_mark = cell.ends_with('|') && is_mark(cell);
        kept.extend(cell.chars().filter(|&c| is_mark || !is_unwanted(c)));
    }
    kept.into()
}

/// Nearly all text is in normal form C already.
fn normal(text: Cow<str>) -> Cow<str> {
    match text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        true => text,
        false => text.nfc().collect::<String>().into(),
    }
}

fn would_fuse(left: char, right: char) -> bool {
    let spelled = |c: char| c.is_alphanumeric() && !is_cjk(c);
    (spelled(left) && spelled(right)) || (matches!(left, '.' | ',' | '-') && right.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_characters_are_encoding() {
        for (plain, marked) in [
            ("4.2 kg", "\u{200e}4.2 \u{202a}kg\u{202c}"),
            ("1000 subscriptions", "\u{feff}1\u{2060}0\u{2063}00 sub\u{ad}scrip\u{200b}tions"),
            ("✔ café", "✔\u{fe0f} cafe\u{200d}\u{301}"),
        ] {
            assert_eq!(squeezed(marked), squeezed(plain));
        }
    }

    #[test]
    fn a_merged_cell_is_not_an_empty_one() {
        assert_eq!(squeezed(&format!("| a | {FROM_ABOVE} |")), format!("|a|{FROM_ABOVE}|"));
    }
}
