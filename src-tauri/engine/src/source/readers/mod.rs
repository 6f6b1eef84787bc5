//! The formats that the files in a folder may have, a file for each.

use crate::text::Document;

register! {
    dyn Reader:
    markdown::Markdown,
}

/// Reads files of one format. The folder finds them, and keeps to the limits on their size.
pub trait Reader: Sync {
    /// Without the dot. Case does not matter.
    fn extensions(&self) -> &'static [&'static str];

    /// The document that gives the file's statements, or else a sentence or two that tell the user
    /// why the file is skipped and what to do.
    fn read(&self, bytes: &[u8]) -> Result<Document, String>;
}

/// The reader for a file of this name.
pub(super) fn of(name: &str) -> Option<&'static dyn Reader> {
    let (_, extension) = name.rsplit_once('.')?;
    let is_own = |own: &&str| own.eq_ignore_ascii_case(extension);
    REGISTERED.iter().copied().find(|reader| reader.extensions().iter().any(is_own))
}
