//! What a source gives: a list of items, and what else its body says.

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use crate::base::Time;
use crate::domain::{MailCursor, NotRead, Shape, Skipped};
use crate::text::{Document, Margin, clip};

/// All that one body says.
#[derive(Debug, Default)]
pub struct Reading {
    pub listing: Listing,
    /// The text that belongs to no item.
    pub surroundings: Vec<Margin>,
    pub shape: Shape,
    /// What the source calls itself.
    pub title: String,
    /// The feeds that a page advertises.
    pub feeds: Vec<String>,
    /// The lists of records that JSON has.
    pub lists: Vec<RecordList>,
    /// How far a folder of mail has been read.
    pub cursor: Option<MailCursor>,
}

/// A list of records that could be watched.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RecordList {
    /// A JSONPath.
    pub records: String,
    pub id_field: Option<String>,
    pub count: usize,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub items: Vec<Item>,
    pub skipped: Vec<Skipped>,
    /// Whether an item that is neither listed nor skipped is gone. Otherwise the listing is a
    /// window, which items roll out of.
    pub complete: bool,
    /// It has only what has arrived. What was there before stays as it was.
    pub only_adds: bool,
    /// A folder's files of other kinds.
    pub not_read: NotRead,
    /// A window words its items anew in each answer, so no edit to one is news.
    pub is_reworded: bool,
    /// The links of the items in such a window that have really gained text.
    pub grown: Vec<String>,
    /// By key, for each record that has no real id: what it is known by if that key changes.
    pub descriptions: HashMap<String, String>,
}

#[derive(Debug, Default)]
pub struct Item {
    /// Stable and unique in a complete listing. In a window it is only the id that the item
    /// claims to have, and may be empty.
    pub key: String,
    /// Any value that is sure to change with the words. In a complete listing, an item that keeps
    /// it is not compared.
    pub stamp: Option<i64>,
    /// May be `None` if the stamp is the one that the snapshot has.
    pub document: Option<Document>,
    /// Where people can read it, without tracking.
    pub link: Option<String>,
    pub published: Option<Time>,
}

/// Makes keys unique by numbering those that repeat.
#[derive(Default)]
pub(super) struct Keys(HashMap<String, usize>);

impl Keys {
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn unique(&mut self, key: &str) -> String {
        let key = clip(key, 500);
        match *self.0.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => key,
            count => self.unique(&format!("({count}) {key}")),
        }
    }
}
