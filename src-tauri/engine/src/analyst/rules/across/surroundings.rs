//! What stands around a statement in its item. The ledger keeps only the statement.

use std::collections::HashMap;

use crate::base::{ItemId, Result, VersionId};
use crate::store::{Db, Store};
use crate::text::{Form, LEXICON, Statement};

/// How many sentences back a pronoun may point.
const REACH: usize = 3;

/// An item with more statements is a document on a subject of its own, and not a piece of news.
const LONG: usize = 20;

/// How many statements are kept in memory, over all items.
const KEPT_LIMIT: usize = 200_000;

/// An item with fewer statements is read again rather than kept in case it is needed.
const SLOW_TO_READ: usize = 1000;

/// How much of a note's beginning is searched for the date in its front matter, in lines.
const FRONT_MATTER_LINES: usize = 40;

#[derive(Default)]
pub struct Surroundings {
    pub is_sentence: bool,
    /// It is a line of code, or a sentence that is all code.
    pub is_code: bool,
    pub is_quoted: bool,
    pub is_in_a_long_item: bool,
    /// The sentences before it under its heading, the nearest first.
    pub before: Vec<String>,
    pub after: String,
}

/// Reads each item once, in its present version.
pub struct Items<'a> {
    pub(super) store: &'a Store,
    read: HashMap<ItemId, Item>,
    offered: HashMap<VersionId, Vec<Statement>>,
    kept: usize,
}

struct Item {
    statements: Vec<Statement>,
    /// The position of each statement, by its key.
    positions: HashMap<i64, usize>,
    date: String,
}

impl<'a> Items<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, read: HashMap::new(), offered: HashMap::new(), kept: 0 }
    }

    /// Takes the statements of a version that has just been read for another purpose.
    pub fn offer(&mut self, version: VersionId, statements: Vec<Statement>) {
        let held = || self.offered.values().map(Vec::len).sum::<usize>();
        if statements.len() >= SLOW_TO_READ && held() < KEPT_LIMIT {
            self.offered.insert(version, statements);
        }
    }

    /// `None` if the item has changed again, and no longer has the statement with this key.
    pub fn around(&mut self, item: ItemId, key: i64) -> Result<Option<Surroundings>> {
        let Item { statements, positions, .. } = self.item(item)?;
        Ok(positions.get(&key).map(|&at| {
            let own = &statements[at];
            let is_near =
                |it: &&Statement| it.form == Form::Sentence && own.path.starts_with(&it.path);
            let before = statements[..at].iter().rev().take(REACH).take_while(is_near);
            Surroundings {
                is_sentence: own.form == Form::Sentence,
                is_code: own.form == Form::Line || is_code(own.quote()),
                is_quoted: own.is_quoted,
                is_in_a_long_item: statements.len() > LONG,
                before: before.map(|it| it.text.clone()).collect(),
                after: statements
                    .get(at + 1)
                    .filter(is_near)
                    .map(|it| it.text.clone())
                    .unwrap_or_default(),
            }
        }))
    }

    pub fn form(&mut self, item: ItemId, key: i64) -> Result<Option<Form>> {
        let Item { statements, positions, .. } = self.item(item)?;
        Ok(positions.get(&key).map(|&at| statements[at].form.clone()))
    }

    /// The date in a note's front matter, or nothing.
    pub fn date(&mut self, item: ItemId) -> Result<&str> {
        Ok(&self.item(item)?.date)
    }

    fn item(&mut self, id: ItemId) -> Result<&Item> {
        if !self.read.contains_key(&id) {
            if self.kept > KEPT_LIMIT {
                (self.read, self.kept) = Default::default();
            }
            let present = |db: &Db| {
                let version = db.version_of(id)?;
                Ok((version, version.map(|it| db.version(it)).transpose()?.unwrap_or_default()))
            };
            let (version, document) = self.store.read(present)?;
            let offered = version.and_then(|it| self.offered.remove(&it));
            let statements = offered.unwrap_or_else(|| document.statements());
            let positions = Statement::positions(&statements);
            let date = front_matter_date(&document.text).unwrap_or_default().to_owned();
            self.kept += statements.len().min(KEPT_LIMIT / 4);
            self.read.insert(id, Item { statements, positions, date });
        }
        Ok(&self.read[&id])
    }
}

pub fn is_code(quote: &str) -> bool {
    quote.strip_prefix('`').and_then(|it| it.strip_suffix('`')).is_some_and(|it| !it.contains('`'))
}

fn front_matter_date(note: &str) -> Option<&str> {
    let lines = note.strip_prefix("---")?.lines().skip(1).take(FRONT_MATTER_LINES);
    let mut fields = lines.take_while(|it| it.trim() != "---").filter_map(|it| it.split_once(':'));
    fields.find(|(name, _)| LEXICON.series.date_fields.has_in_any_case(name)).map(|it| it.1)
}
