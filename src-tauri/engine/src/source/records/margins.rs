//! Takes out of a record what is not its content, and keeps that as margins.

use serde_json::Value;

use crate::domain::Filters;
use crate::text::{Key, Margin, Region, is_stamp};

/// Fields that differ with each request whatever they hold, as the words of their names.
const PER_REQUEST: [&str; 9] = [
    "request id",
    "req id",
    "trace id",
    "correlation id",
    "etag",
    "e tag",
    "nonce",
    "xmlns",
    "xsi schema location",
];

/// Fields whose number says how the answer was made or sorted.
const MEASURES: &str = "took|took ms|elapsed|elapsed ms|uptime s|uptime sec|uptime seconds|\
    uptime ms|sort order|sort index|sortorder|display order";

/// The longest list of figures that is read as one value.
const FIGURES_LIMIT: usize = 50;

/// Moves the stamps and the ignored fields of `json`, which is at `path`, to `margins`.
pub fn sift(json: &mut Value, path: &str, filters: &Filters, margins: &mut Vec<Margin>) {
    match json {
        // Members of a list are compared in any order, which is wrong for a row of figures.
        Value::Array(list)
            if list.iter().any(Value::is_number)
                && list.len() <= FIGURES_LIMIT
                && !path.is_empty() =>
        {
            *json = Vec::from_iter(list.iter().map(Value::to_string)).join(", ").into();
        }
        Value::Array(list) => list.iter_mut().for_each(|it| sift(it, path, filters, margins)),
        Value::Object(fields) => fields.retain(|name, value| {
            let path = below(path, name);
            let region = match is_ignored(&path, filters) {
                true => Some(Region::Ignored),
                false => is_bookkeeping(name, value).then_some(Region::Bookkeeping),
            };
            match region {
                Some(region) => keep_field(value, &path, region, margins),
                None => sift(value, &path, filters, margins),
            }
            region.is_none()
        }),
        _ => {}
    }
}

/// Moves one of a record's own fields to `margins`.
pub fn set_apart(record: &mut Value, name: &str, region: Region, margins: &mut Vec<Margin>) {
    if let Some(value) = record.as_object_mut().and_then(|it| it.shift_remove(name)) {
        keep_field(&value, name, region, margins);
    }
}

/// Adds a margin for each key and each value in `json`, which is at `path`.
pub fn keep(json: &Value, path: &str, region: Region, margins: &mut Vec<Margin>) {
    match json {
        Value::Array(list) => {
            list.iter().for_each(|member| keep(member, path, region, margins));
        }
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(name, it)| keep_field(it, &below(path, name), region, margins));
        }
        _ => {
            let name = path.rsplit('.').next().unwrap_or(path);
            let value = json.as_str().map_or_else(|| json.to_string(), str::to_owned);
            margins.push(Margin::new(region, path, format!("{name}: {value}")));
        }
    }
}

/// A field that holds others has no value to stand with, so its name is a margin by itself.
fn keep_field(value: &Value, path: &str, region: Region, margins: &mut Vec<Margin>) {
    if value.is_object() || value.is_array() {
        margins.push(Margin::new(region, path, path));
    }
    keep(value, path, region, margins);
}

fn below(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}

fn is_ignored(path: &str, filters: &Filters) -> bool {
    let mut before = filters
        .ignore_fields
        .iter()
        .filter_map(|it| path.strip_suffix(it.trim_start_matches(['$', '.'])));
    before.any(|it| it.is_empty() || it.ends_with('.'))
}

fn is_bookkeeping(name: &str, value: &Value) -> bool {
    let Some(value) = super::plain(value) else { return false };
    let key = Key::new(name);
    let words = key.as_str().trim_start_matches("x ");
    PER_REQUEST.contains(&words)
        || name.starts_with("xmlns:")
        || (MEASURES.split('|').any(|it| it == words) && value.starts_with(char::is_numeric))
        || is_stamp(name, &value)
}
