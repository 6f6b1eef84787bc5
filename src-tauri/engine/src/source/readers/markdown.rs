//! Markdown, and plain text, which reads well as Markdown.

use super::Reader;
use crate::base::decode;
use crate::text::{Document, ItemKind};

pub struct Markdown;

impl Reader for Markdown {
    fn extensions(&self) -> &'static [&'static str] {
        &["md", "markdown", "mdown", "mkd", "mdx", "txt", "text"]
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, String> {
        match decode(bytes, None).intact().filter(|text| !text.contains('\0')) {
            Some(text) => Ok(Document::untitled(ItemKind::Note, text.into_owned())),
            None => {
                Err(t!("It is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.")
                    .into())
            }
        }
    }
}
