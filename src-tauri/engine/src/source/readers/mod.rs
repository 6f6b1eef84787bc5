//! The formats that a file may have, in a folder or at an address. Each is one file here.

mod apart;
mod grid;
mod unreadable;
mod writer;

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use self::apart::run_if_worker;
pub use self::mail::{Message, message};
pub use self::unreadable::Unreadable;
use crate::base::decode;
use crate::text::Document;

register! {
    dyn Reader:
    markdown::Markdown,
    pdf::Pdf,
    word::Word,
    workbook::Workbook,
    delimited::Delimited,
    html::Html,
    json::Json,
    yaml::Yaml,
    mail::Mail,
}

/// The most bytes of a file that is text, and of the text in any other.
pub const TEXT_LIMIT: usize = 16 << 20;

/// The most bytes of a packed file, which may well be mostly pictures.
const PACKED_LIMIT: usize = 128 << 20;

/// Reads files of one format. The limits on their size are kept elsewhere.
pub trait Reader: Sync {
    /// Without the dot. Case does not matter.
    fn extensions(&self) -> &'static [&'static str];

    /// How servers label it. With none, the format is not read at an address.
    fn media_types(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether the bytes alone show a file to be of this format.
    fn is_in(&self, _bytes: &[u8]) -> bool {
        false
    }

    /// Whether a small file may take any time or memory to read. It then gets a process of its own.
    fn is_packed(&self) -> bool {
        false
    }

    /// Whether people empty such a file on purpose. Any other is left so by an export that failed.
    fn may_be_empty(&self) -> bool {
        false
    }

    /// The document that gives the file's statements.
    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable>;
}

/// The reader for a file of this name.
pub(super) fn of(name: &str) -> Option<&'static dyn Reader> {
    let (_, extension) = name.rsplit_once('.')?;
    let is_own = |own: &&str| own.eq_ignore_ascii_case(extension);
    REGISTERED.iter().copied().find(|reader| reader.extensions().iter().any(is_own))
}

/// The same for a file at an address, where pages, JSON and plain text have kinds of their own.
pub(super) fn at(path: &str) -> Option<&'static dyn Reader> {
    of(path).filter(|it| !it.media_types().is_empty())
}

/// Whether a folder whose snapshot was made with these `extensions` has left out the file `name`.
/// A snapshot that names none was made when only Markdown was read.
pub fn was_unknown(name: &str, extensions: &[String]) -> bool {
    let Some((_, extension)) = name.rsplit_once('.') else { return false };
    let is_it = |known: &str| known.eq_ignore_ascii_case(extension);
    !markdown::Markdown.extensions().iter().any(|it| is_it(it))
        && !extensions.iter().any(|it| is_it(it))
}

pub fn extensions() -> Vec<String> {
    REGISTERED.iter().flat_map(|it| it.extensions()).map(|&it| it.into()).collect()
}

pub(super) fn size_limit(reader: &dyn Reader) -> usize {
    if reader.is_packed() { PACKED_LIMIT } else { TEXT_LIMIT }
}

/// Whatever goes wrong in the reader costs only this file.
pub(super) fn read(reader: &dyn Reader, bytes: &[u8]) -> Result<Document, Unreadable> {
    match reader.is_packed() {
        _ if bytes.is_empty() && !reader.may_be_empty() => Err(Unreadable::Empty),
        true => apart::read(reader, bytes),
        false => read_here(reader, bytes),
    }
}

fn read_here(reader: &dyn Reader, bytes: &[u8]) -> Result<Document, Unreadable> {
    let read = catch_unwind(AssertUnwindSafe(|| reader.read(bytes)));
    read.unwrap_or(Err(Unreadable::Crashed))
}

fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    decode(bytes, None).intact().filter(|text| !text.contains('\0')).ok_or(Unreadable::Encoding)
}

/// Whether a zip archive has one of these `marks`. Its names and its first entry are not compressed.
fn is_archive_with(bytes: &[u8], marks: &str) -> bool {
    let marks = regex::bytes::Regex::new(marks).expect("the pattern is valid");
    bytes.starts_with(b"PK\x03\x04") && marks.is_match(bytes)
}
