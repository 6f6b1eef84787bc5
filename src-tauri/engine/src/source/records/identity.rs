//! What tells the records of a list apart, and what each is called.

use std::collections::HashSet;

use serde_json::Value;

use super::plain;
use crate::base::http::link;
use crate::text::{Fields, Role, clip};

/// Fields that tell records apart, that name one, and that link to one, each best first.
const IDS: &str = "id uuid guid _id key slug sku code cycle number name title version url loc";
const TITLES: &str = "name title headline subject label cycle version summary";
const LINKS: &str = "html_url link permalink url shortlink loc";

/// The best field that has a different value in each record.
pub fn id_field(records: &[Value]) -> Option<&str> {
    let rank = |key: &&String| {
        let usual = IDS.split(' ').position(|it| key.eq_ignore_ascii_case(it));
        usual.or((key.ends_with("_id") || key.ends_with("Id")).then_some(usize::MAX))
    };
    let mut keys =
        Vec::from_iter(records.first()?.as_object()?.keys().filter(|key| rank(key).is_some()));
    keys.sort_by_key(rank);
    let is_unique = |key: &str| {
        let mut seen = HashSet::new();
        records.iter().all(|record| field(record, key).is_some_and(|value| seen.insert(value)))
    };
    // Where each record is about another thing, its version is a value.
    let has_subjects = || {
        let mut subjects = row(&records[0]).into_iter();
        records.len() > 1
            && subjects
                .any(|(key, value)| Role::of(&key, &value) == Role::Subject && is_unique(&key))
    };
    let mut keys = keys.into_iter().map(String::as_str);
    keys.find(|&key| is_unique(key) && !(key == "version" && has_subjects()))
}

/// A plain value, by name or by a path with dots.
pub fn field(record: &Value, name: &str) -> Option<String> {
    let nested = || name.split('.').try_fold(record, |value, step| value.get(step));
    let value = record.get(name).or_else(nested).filter(|it| !it.is_boolean())?;
    Some(clip(&plain(value)?, 500)).filter(|text| !text.is_empty())
}

pub fn title(record: &Value) -> Option<String> {
    first(record, TITLES)
}

pub fn link(record: &Value) -> Option<String> {
    first(record, LINKS).and_then(|it| it.parse().ok()).filter(link::is_web).map(link::clean)
}

fn first(record: &Value, names: &str) -> Option<String> {
    names.split(' ').find_map(|name| field(record, name))
}

/// The plain values of a record and of the objects directly in it. A list's are numbered.
pub fn row(record: &Value) -> Fields {
    let cells = record.as_array().into_iter().flatten().zip(1..);
    let mut row = Vec::from_iter(cells.map(|(value, at)| (format!("#{at}"), value)));
    for (name, value) in record.as_object().into_iter().flatten() {
        match value.as_object() {
            Some(inner) => row.extend(inner.iter().map(|(key, it)| (format!("{name}.{key}"), it))),
            None => row.push((name.clone(), value)),
        }
    }
    row.into_iter().filter_map(|(name, value)| Some((name, plain(value)?))).collect()
}
