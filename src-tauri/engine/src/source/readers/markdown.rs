//! Markdown, and plain text, which reads well as Markdown.

use super::{Reader, Unreadable};
use crate::text::{Document, ItemKind};

pub struct Markdown;

impl Reader for Markdown {
    fn extensions(&self) -> &'static [&'static str] {
        &["md", "markdown", "mdown", "mkd", "mdx", "txt", "text"]
    }

    fn may_be_empty(&self) -> bool {
        true
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        Ok(Document::untitled(ItemKind::Note, super::text(bytes)?.into_owned()))
    }
}
