//! The one place where bytes become text. No encoding is ever guessed.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Some bytes were not in the encoding. The text has U+FFFD in their place.
    pub has_stray_bytes: bool,
}

/// Reads `bytes` as a browser does: by their byte order mark, else as `declared`, else as UTF-8.
pub fn decode<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Decoded<'a> {
    let (text, _, has_stray_bytes) = declared.unwrap_or(UTF_8).decode(bytes);
    Decoded { text, has_stray_bytes }
}

impl<'a> Decoded<'a> {
    /// The text, unless some of it was lost. This suits a file that the user can save again.
    pub fn intact(self) -> Option<Cow<'a, str>> {
        (!self.has_stray_bytes).then_some(self.text)
    }
}
