//! Hashes that ignore how a text was saved.

use std::borrow::Cow;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::is_cjk;

/// Equal for texts that differ only in whitespace, line ends or Unicode normal form.
pub fn fingerprint(text: &str) -> [u8; 32] {
    blake3::hash(squeezed(text).as_bytes()).into()
}

/// `text` with only those spaces that keep two words or numbers apart.
pub fn squeezed(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    let mut last = ' ';
    let mut spaced = false;
    for c in composed(text).chars() {
        if c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}') {
            spaced = true;
            continue;
        }
        if spaced && would_fuse(last, c) {
            squeezed.push(' ');
        }
        squeezed.push(c);
        (last, spaced) = (c, false);
    }
    squeezed
}

/// `text` in normal form C, which nearly all text is in already.
pub(super) fn composed(text: &str) -> Cow<'_, str> {
    match text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        true => text.into(),
        false => text.nfc().collect::<String>().into(),
    }
}

fn would_fuse(left: char, right: char) -> bool {
    let spelled = |c: char| c.is_alphanumeric() && !is_cjk(c);
    (spelled(left) && spelled(right)) || (matches!(left, '.' | ',' | '-') && right.is_ascii_digit())
}
