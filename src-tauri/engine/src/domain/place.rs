//! A place in a source, which outlasts the text that stands there. The user may say of one that it
//! matters, or that it does not.

use serde::Serialize;
use ts_rs::TS;

use super::{Cited, ItemRef};
use crate::base::{ItemId, PlaceId, Time, short_hash};
use crate::text::{Field, Region, SEPARATOR, Statement, clip, in_context, tokens, words};

/// The most characters of a field's name. What is longer is a sentence with a colon.
const NAME_LIMIT: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Identifies it within its source.
    pub key: i64,
    pub name: String,
}

impl Place {
    /// A field, or the sentence that has these words with any figures.
    fn line(item: &ItemRef, context: &str, text: &str, field: Option<&Field>) -> Self {
        let named = field.map(|it| it.name.as_str()).filter(|it| it.chars().count() <= NAME_LIMIT);
        let shape = named.map_or_else(|| words(&tokens(text)).join(" "), str::to_owned);
        // Each of a source's records or entries has a title of its own, and the same places.
        let context = if item.kind.has_title() { "" } else { context };
        let name = in_context(context, &clip(named.unwrap_or(text), 80));
        Self::new(item, ["line", context, &shape], &name)
    }

    /// All that stands directly under a heading, or in one of the margins.
    pub fn section(item: &ItemRef, context: &str) -> Self {
        Self::new(item, ["section", context, ""], context)
    }

    fn new(item: &ItemRef, [extent, context, shape]: [&str; 3], name: &str) -> Self {
        let (own, name) = match item.kind.has_title() {
            true => (ItemId::default(), name.to_owned()),
            false if item.is_note() => (item.id, in_context(&item.key, name)),
            false => (item.id, name.to_owned()),
        };
        Self { key: short_hash([own.to_string().as_str(), extent, context, shape]), name }
    }

    pub fn line_of(item: &ItemRef, statement: &Statement) -> Self {
        Self::line(item, &statement.context(), &statement.text, statement.field.as_ref())
    }

    pub fn line_of_claim(item: &ItemRef, cited: &Cited) -> Self {
        Self::line(item, &cited.context, &cited.statement, cited.field.as_ref())
    }

    /// Where a difference that was set aside is: its margin as a whole, or else its line.
    pub fn of_set_aside(item: &ItemRef, statement: &Statement) -> Self {
        let is_in_a_margin = statement.region != Region::Content
            && statement.title.is_empty()
            && !statement.path.is_empty()
            && !item.is_note();
        match is_in_a_margin {
            true => Self::section(item, &statement.path),
            false => Self::line_of(item, statement),
        }
    }

    /// Where a finding is. A value that moves has its line. Text that comes and goes has its
    /// section, unless that is the whole item.
    pub fn of_finding(item: &ItemRef, now: &Cited, was: Option<&Cited>) -> Self {
        let line = |it| Self::line_of_claim(item, it);
        let is_value = now.field.is_some() || was.is_some_and(|it| line(it).key == line(now).key);
        let has_section = now.context.contains(SEPARATOR) && !item.kind.has_title();
        match now.region != Region::Content || (has_section && !is_value) {
            true => Self::section(item, &now.context),
            false => line(now),
        }
    }
}

/// What the user has said of a place.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ChosenPlace {
    pub id: PlaceId,
    pub source: String,
    pub name: String,
    /// It is content. Otherwise all that changes there is set aside.
    pub matters: bool,
    pub since: Time,
}
