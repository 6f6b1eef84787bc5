//! The article that a search result leads to, and the result as an item that has it.

use crate::base::http::link;
use crate::base::short_hash;
use crate::domain::SourceError;
use crate::source::web::html;
use crate::source::{Item, Reading};
use crate::text::{Block, Document, ItemKind, Margin, Region};

/// The most characters that are kept of one article.
const LENGTH_LIMIT: usize = 20_000;

/// A page's content as an extract, up to the last line that fits the limit.
pub fn text(page: Reading) -> Result<String, SourceError> {
    let documents = page.listing.items.into_iter().filter_map(|item| item.document);
    let whole = String::from_iter(documents.map(|document| match document.kind {
        ItemKind::Note => html::plain(&document.text, &[]).text,
        _ => document.text,
    }));
    let end = whole.char_indices().nth(LENGTH_LIMIT).map_or(whole.len(), |(at, _)| at);
    let kept = whole[..end].rsplit_once('\n').map_or(&whole[..end], |(lines, _)| lines);
    match kept.trim() {
        "" => Err(SourceError::unreadable(t!("The answer is blank."))),
        _ => Ok(format!("{kept}\n")),
    }
}

/// The stamp of the result at `link` once it has its article.
pub fn stamp(link: &str) -> i64 {
    short_hash([link::identity(link).as_str(), "article"])
}

/// Makes `text` the content of a result. Its snippet, which each answer words anew, goes to the
/// margins.
pub fn put_in(item: &mut Item, text: String) {
    let Some(Document { text: own, margins, .. }) = &mut item.document else { return };
    let snippet = std::mem::replace(own, text);
    let margin = |line| Margin::new(Region::Metadata, "snippet", Block::of(line).1);
    margins.extend(snippet.lines().map(margin));
    item.stamp = item.link.as_deref().map(stamp);
}
