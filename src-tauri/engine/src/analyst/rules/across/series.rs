//! Keeps the entries of a feed, and the notes of a journal, from correcting each other's readings.

use super::said::Said;
use super::surroundings::Items;
use crate::base::Result;
use crate::text::{
    Field, Gloss, Instalment, ItemKind, SEPARATOR, Scope, announces_more_than, revises, tokens,
    words,
};

/// What a new statement may do to a claim of another item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Whatever their words show.
    Free,
    /// Nothing: each is a reading of its own day, or a detail of its own entry.
    Apart,
    /// It announces a change to the instalment at this position, or to the latest of several.
    Revises(Vec<u64>),
}

pub fn standing(items: &mut Items, old: &Said, new: &Said) -> Result<Standing> {
    let undoes = [Gloss::Ends, Gloss::Postpones, Gloss::Retracts, Gloss::Corrects, Gloss::Replaces];
    // In a journal, "the pH is now 5.9" is only the day's reading.
    let is_a_reading = new.item.is_note()
        && !new.figures.is_empty()
        && !new.has(Gloss::Updates)
        && !revises(&new.text);
    let announces = (announces_more_than(&new.text, &old.text) && !is_a_reading)
        || revises(&new.context)
        || undoes
            .into_iter()
            .any(|it| new.has(it) && !old.has(it) && (it != Gloss::Ends || new.figures.is_empty()));
    let is_sibling = new.item.source == old.item.source && new.item.id != old.item.id;
    let are_entries =
        [new.item.kind, old.item.kind] == [ItemKind::Entry; 2] && new.item.id != old.item.id;
    let earlier = if are_entries {
        let is_its_own =
            has_the_same_label(old, new) || (is_sibling && leans_on_its_title(old, new));
        if is_its_own && !announces {
            return Ok(Standing::Apart);
        }
        let (here, there) = (Instalment::new(title(new)), Instalment::new(title(old)));
        (is_sibling && here.is_entry_beside(&there)).then_some(there)
    } else if new.item.is_note() && old.item.is_note() && is_sibling {
        let (here, there) = (note(items, new)?, note(items, old)?);
        // What a journal plans is no reading, and a later day may change it.
        (!old.is_pending() && here.is_note_beside(&there)).then_some(there)
    } else {
        None
    };
    // An entry's headline names its instalment, which the text of a later one leaves standing.
    let is_a_name = are_entries && old.context.is_empty() && !new.context.is_empty();
    Ok(match earlier {
        Some(earlier) if announces && !is_a_name => Standing::Revises(earlier.position()),
        Some(_) => Standing::Apart,
        None => Standing::Free,
    })
}

fn note(items: &mut Items, Said { item, context, .. }: &Said) -> Result<Instalment> {
    Ok(Instalment::new(&format!("{}, {context}, {}", item.key, items.date(item.id)?)))
}

/// The title of the entry that has a statement. A headline has no context, and is its own.
fn title(said: &Said) -> &str {
    said.context.split(SEPARATOR).next().filter(|title| !title.is_empty()).unwrap_or(&said.text)
}

/// A line such as "Category: Resolved" is about its own entry alone.
fn has_the_same_label(old: &Said, new: &Said) -> bool {
    let both = Field::read(&new.text, "").zip(Field::read(&old.text, ""));
    both.is_some_and(|(new, old)| new.name == old.name && words(&tokens(&new.name)).len() <= 1)
}

/// Whether the statement leaves it to the titles to name its subject, and they name two.
fn leans_on_its_title(old: &Said, new: &Said) -> bool {
    let [one, other] = [old, new].map(|it| Scope::new("", title(it)));
    let is_named = new.words.iter().skip(1).any(|it| it.gloss == Gloss::Name)
        || words(&tokens(&new.text)).iter().any(|it| one.has(it) || other.has(it));
    !is_named && one.clashes(&other, &[])
}
