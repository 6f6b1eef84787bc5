//! Recognises a row of JSON or YAML that has another name: because a like row came or went,
//! because its id was renewed, or because one of the fields in its name was edited.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Alignment, Side};
use crate::base::short_hash;
use crate::text::{Region, Role, SEPARATOR, Statement};

/// A row's list, the field that is left out, and a hash of what else there is to know it by.
type Likeness<'a> = (&'a str, Option<&'a str>, i64);

impl<'a> Alignment<'a> {
    pub(super) fn follow_renamed_rows(&mut self) {
        let has_open_fields =
            |side: &Side| side.open().into_iter().any(|at| is_data(&side.statements[at]));
        if !has_open_fields(&self.old) || !has_open_fields(&self.new) {
            return;
        }
        let (old, new) = (self.old.rows(), self.new.rows());
        let heirs = unique_likenesses(&new);
        let mut pairs = Vec::from_iter(
            unique_likenesses(&old)
                .into_iter()
                .filter_map(|(likeness, from)| Some((likeness.1, from, *heirs.get(&likeness)?))),
        );
        pairs.sort_unstable();
        let (mut renamed, mut taken) = (HashMap::new(), HashSet::new());
        for (_, from, to) in pairs {
            let is_free = !new.contains_key(from) && !old.contains_key(to);
            if is_free && !renamed.contains_key(from) && taken.insert(to) {
                renamed.insert(from, to);
            }
        }
        for place in &mut self.old.places {
            *place = renamed.get(place).unwrap_or(place);
        }
    }
}

impl<'a> Side<'a> {
    fn rows(&self) -> BTreeMap<&'a str, Vec<&'a Statement>> {
        let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (statement, place) in self.statements.iter().zip(&self.places) {
            if is_data(statement) && !place.is_empty() {
                rows.entry(*place).or_default().push(statement);
            }
        }
        rows
    }
}

/// Whether the source has it behind its key, and not in a table.
fn is_data(statement: &Statement) -> bool {
    let quote = statement.quote().trim_start_matches('"');
    statement.name().is_some_and(|name| !name.is_empty() && quote.starts_with(name))
}

/// The likenesses that only one row has, each with that row's path.
fn unique_likenesses<'a>(
    rows: &BTreeMap<&'a str, Vec<&'a Statement>>,
) -> HashMap<Likeness<'a>, &'a str> {
    let mut owners = HashMap::new();
    for (&path, fields) in rows {
        for likeness in likenesses(path, fields) {
            owners.entry(likeness).and_modify(|owner| *owner = None).or_insert(Some(path));
        }
    }
    owners.into_iter().filter_map(|(likeness, owner)| Some((likeness, owner?))).collect()
}

/// One for all that describes the row, and one without each field that may have been edited.
fn likenesses<'a>(path: &'a str, fields: &[&'a Statement]) -> Vec<Likeness<'a>> {
    let list = list_of(path, fields);
    let (mut described, mut ids, mut values, mut editable) = (0i64, 0i64, 0i64, Vec::new());
    for field in fields {
        let (name, hash) = (field.name().unwrap_or_default(), short_hash([field.text.as_str()]));
        let role = Role::of(name, field.value());
        let sum = match field.region {
            Region::Content if role.describes() => &mut described,
            Region::Content => &mut values,
            _ if role == Role::Id => &mut ids,
            _ => continue,
        };
        *sum = sum.wrapping_add(hash);
        if field.region == Region::Content && role.describes() && role > Role::Id {
            editable.push((name, role, hash));
        }
    }
    let edited = editable.into_iter().filter_map(|(name, role, hash)| {
        let rest = match described.wrapping_sub(hash) {
            // A field of no known role may be a value itself, and the other values then stand in.
            0 if role >= Role::Text && values != 0 => values,
            0 => return None,
            rest => rest,
        };
        Some((list, Some(name), rest.wrapping_add(ids)))
    });
    edited.chain((described != 0).then_some((list, None, described))).collect()
}

/// A row's path without the name that its own fields give it.
fn list_of<'a>(path: &'a str, fields: &[&Statement]) -> &'a str {
    let step = path.rfind(SEPARATOR).map_or(0, |at| at + SEPARATOR.len());
    let last = format!(" {}", &path[step..]);
    let starts = fields.iter().filter_map(|field| {
        // A name may have only the beginning of a long value.
        let value = String::from_iter(field.value().chars().take(20));
        last.find(&format!(" {} {value}", field.name()?))
            .or_else(|| last.find(&format!(" {value}")))
    });
    starts.min().map_or(path, |at| path[..step + at].trim_end())
}
