//! What a source gives: a list of items, or the reason why there is none.

use crate::base::Time;
use crate::domain::Skipped;
use crate::text::Document;

#[derive(Debug, Default)]
pub struct Listing {
    pub items: Vec<Item>,
    pub skipped: Vec<Skipped>,
    /// Whether an item that is neither listed nor skipped is gone. Otherwise the listing is a
    /// window, which items roll out of.
    pub complete: bool,
}

#[derive(Debug, Default)]
pub struct Item {
    /// Stable and unique in a complete listing. In a window it is only the id that the item
    /// claims to have, and may be empty.
    pub key: String,
    /// Any value that is sure to change with the content. An item that keeps it is not compared.
    pub stamp: Option<i64>,
    /// May be `None` if the stamp is the one that the snapshot has.
    pub document: Option<Document>,
    /// Where people can read it, without tracking.
    pub link: Option<String>,
    pub published: Option<Time>,
}
