//! Keeps the entries of a feed, and the notes of a journal, from correcting each other's readings.

use std::collections::HashMap;

use crate::base::{ItemId, Result};
use crate::domain::{Evidence, ItemRef};
use crate::store::{Db, Store};
use crate::text::{
    Class, Field, Instalment, ItemKind, LEXICON, SEPARATOR, Scope, Statement, announces_more_than,
    revises, tokens, words,
};

/// How much of a note's beginning is searched for the date in its front matter, in lines.
const FRONT_MATTER_LINES: usize = 40;

/// What a new statement may do to a claim of another item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// Whatever their words show.
    Free,
    /// Nothing: each is a reading of its own day, or a detail of its own entry.
    Apart,
    /// It announces a change to the instalment at this position, or to the latest of several.
    Revises(Vec<u64>),
}

pub struct Series<'a> {
    store: &'a Store,
    /// The date in each note's front matter, or nothing.
    dates: HashMap<ItemId, String>,
}

impl<'a> Series<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, dates: HashMap::new() }
    }

    pub fn bearing(&mut self, item: &ItemRef, new: &Statement, old: &Evidence) -> Result<Bearing> {
        let context = new.context();
        let (title, old_title) = (title(&context, &new.text), title(&old.context, &old.text));
        let announces = announces_more_than(&new.text, &old.text) || revises(&context);
        let are_entries =
            [item.kind, old.item.kind] == [ItemKind::Entry; 2] && item.id != old.item.id;
        let earlier = if are_entries {
            let is_sibling = item.source == old.item.source;
            let is_its_own =
                has_the_same_label(new, old) || (is_sibling && leans_on([title, old_title], new));
            if is_its_own && !announces {
                return Ok(Bearing::Apart);
            }
            let (here, there) = (Instalment::new(title), Instalment::new(old_title));
            (is_sibling && here.is_entry_beside(&there)).then_some(there)
        } else if item.is_note() && old.item.is_note() && item.source == old.item.source {
            let (here, there) = (self.note(item, &context)?, self.note(&old.item, &old.context)?);
            // A date that a journal sets for something is no reading, and a later day may move it.
            let sets_a_date = tokens(&new.text).iter().any(|it| it.class == Class::Month);
            (!sets_a_date && here.is_note_beside(&there)).then_some(there)
        } else {
            None
        };
        // An entry's headline names its instalment, which the text of a later one leaves standing.
        let is_a_name = are_entries && old.context.is_empty() && !context.is_empty();
        Ok(match earlier {
            Some(earlier) if announces && !is_a_name => Bearing::Revises(earlier.position()),
            Some(_) => Bearing::Apart,
            None => Bearing::Free,
        })
    }

    fn note(&mut self, note: &ItemRef, context: &str) -> Result<Instalment> {
        if !self.dates.contains_key(&note.id) {
            let version = |db: &Db| db.version_of(note.id)?.map(|it| db.version(it)).transpose();
            let text = self.store.read(version)?.unwrap_or_default().text;
            self.dates.insert(note.id, front_matter_date(&text).unwrap_or_default().to_owned());
        }
        Ok(Instalment::new(&format!("{}, {context}, {}", note.key, self.dates[&note.id])))
    }
}

/// The title of the entry that has a statement. A headline has no context, and is its own.
fn title<'a>(context: &'a str, text: &'a str) -> &'a str {
    context.split(SEPARATOR).next().filter(|title| !title.is_empty()).unwrap_or(text)
}

/// A line such as "Category: Resolved" is about its own entry alone.
fn has_the_same_label(new: &Statement, old: &Evidence) -> bool {
    let both = new.field.as_ref().zip(Field::read(&old.text, ""));
    both.is_some_and(|(new, old)| new.name == old.name && words(&tokens(&new.name)).len() <= 1)
}

/// Whether the statement leaves it to the titles to name its subject, and they name two.
fn leans_on(titles: [&str; 2], statement: &Statement) -> bool {
    let [one, other] = titles.map(|title| Scope::new("", title));
    let said = tokens(&statement.text);
    let is_named = said.iter().skip(1).any(|it| it.capitalised && it.class == Class::Word)
        || words(&said).iter().any(|it| one.has(it) || other.has(it));
    !is_named && one.clashes(&other, &[])
}

fn front_matter_date(note: &str) -> Option<&str> {
    let lines = note.strip_prefix("---")?.lines().skip(1).take(FRONT_MATTER_LINES);
    let mut fields = lines.take_while(|it| it.trim() != "---").filter_map(|it| it.split_once(':'));
    fields.find(|(name, _)| LEXICON.series.date_fields.has_in_any_case(name)).map(|it| it.1)
}
