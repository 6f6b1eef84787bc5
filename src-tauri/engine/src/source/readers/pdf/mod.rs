//! PDF. A file has only glyphs at places on pages, and the same text is laid out anew by any edit. So
//! paragraphs and tables are put together again, in a way that does not depend on where lines and
//! pages happen to end.

mod flow;
mod glyphs;
mod hyphens;
mod running;
mod span;
mod tables;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{self, LoadPdfError};

use self::glyphs::Page;
use super::writer::Writer;
use super::{Reader, Unreadable};
use crate::text::{Document, Region};

/// How far from its start and its end a file may have the marks of a PDF.
const SLACK: usize = 1024;

/// If more than one glyph in this many is of no known letter, the text cannot be trusted.
const UNSPELLED_SHARE: usize = 5;

pub struct Pdf;

impl Reader for Pdf {
    fn extensions(&self) -> &'static [&'static str] {
        &["pdf"]
    }

    fn media_types(&self) -> &'static [&'static str] {
        &["application/pdf", "application/x-pdf"]
    }

    fn is_in(&self, bytes: &[u8]) -> bool {
        bytes.trim_ascii_start().starts_with(b"%PDF-")
    }

    fn is_packed(&self) -> bool {
        true
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        let mut pages = pages(bytes)?;
        check_has_text(&pages)?;
        let mut writer = Writer::default();
        running::set_aside(&mut pages, &mut writer);
        for (page, number) in pages.iter().zip(1..) {
            writer.margin(Region::Sidebar, "text at an angle", &page.turned);
            if page.is_a_scan() {
                writer.margin(
                    Region::Metadata,
                    "pages that are only a picture",
                    &format!("{number}"),
                );
            }
        }
        flow::write(pages, &mut writer);
        writer.finish()
    }
}

fn pages(bytes: &[u8]) -> Result<Vec<Page>, Unreadable> {
    // The parser makes the best of a file that is cut off, which would look like pages withdrawn.
    let end = bytes.iter().rposition(|it| !b"\0 \r\n".contains(it)).map_or(0, |at| at + 1);
    if !bytes[end.saturating_sub(SLACK)..end].windows(5).any(|it| it == b"%%EOF") {
        return Err(Unreadable::Damaged);
    }
    let file = hayro_syntax::Pdf::new(bytes.to_vec()).map_err(|cause| match cause {
        LoadPdfError::Decryption(_) => Unreadable::Locked,
        LoadPdfError::Invalid => Unreadable::Damaged,
    })?;
    let cache = InterpreterCache::new();
    file.pages().iter().zip(1..).map(|(page, number)| Page::read(page, number, &cache)).collect()
}

/// A scan may have a typed cover, or a stamp on each page.
fn check_has_text(pages: &[Page]) -> Result<(), Unreadable> {
    let letters = || pages.iter().flat_map(|it| &it.spans).flat_map(|it| it.text.chars());
    let unspelled = letters().filter(|&c| c == char::REPLACEMENT_CHARACTER).count();
    match letters().count() {
        _ if pages.is_empty() => Err(Unreadable::Damaged),
        0 => Err(Unreadable::Scanned),
        _ if pages.iter().filter(|it| it.is_a_scan()).count() * 2 > pages.len() => {
            Err(Unreadable::Scanned)
        }
        all if unspelled * UNSPELLED_SHARE > all => Err(Unreadable::Unspelled),
        _ => Ok(()),
    }
}
