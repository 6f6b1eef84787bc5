//! Finds the lists of records in data: all of them, or the one that the user has chosen.

use serde_json::Value;

use crate::domain::{Filters, SourceError};
use crate::source::web::filters;

pub struct List {
    /// A JSONPath.
    pub path: String,
    pub records: Vec<Value>,
}

/// Takes out each list of objects that is not itself inside a list, and leaves it empty.
pub fn take_all(json: &mut Value, path: &str, lists: &mut Vec<List>) {
    match json {
        Value::Array(list) if path == "$" || list.iter().all(Value::is_object) => {
            lists.push(List { path: path.to_owned(), records: std::mem::take(list) });
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                let plain = key.chars().all(|c| c.is_alphabetic() || c == '_');
                let step = if plain {
                    format!(".{key}")
                } else {
                    format!("[{}]", Value::from(key.as_str()))
                };
                take_all(value, &format!("{path}{step}"), lists);
            }
        }
        _ => {}
    }
}

/// The records at the user's path, if there is one, and the data without them. An empty list has
/// none, but a list that is not there is an error.
pub fn chosen(json: &Value, filters: &Filters) -> Result<Option<(List, Value)>, SourceError> {
    let Some(path) = filters::path(filters)? else { return Ok(None) };
    let typed = filters.records.as_deref().unwrap_or_default();
    let found = path.query_located(json);
    let records = match Vec::from_iter(found.nodes())[..] {
        [] if !has_list(json, typed) => {
            return Err(SourceError::Unreadable(t!(
                "The path “{typed}” matches nothing. The JSON may have a new shape: choose another.",
                typed
            )));
        }
        [Value::Array(records)] => records.clone(),
        ref records => records.iter().copied().cloned().collect(),
    };
    let mut outside = json.clone();
    for location in found.locations() {
        outside.pointer_mut(&location.to_json_pointer()).map(Value::take);
    }
    drop_nulls_from_lists(&mut outside);
    Ok(Some((List { path: typed.to_owned(), records }, outside)))
}

fn has_list(json: &Value, typed: &str) -> bool {
    let list = ["[*]", "[?", ".*"].iter().filter_map(|mark| typed.find(mark)).min();
    let list = Filters { records: list.map(|at| typed[..at].to_owned()), ..Filters::default() };
    filters::path(&list).ok().flatten().is_some_and(|list| !list.query(json).is_empty())
}

/// So that a record which comes or goes leaves no difference in the place that it was taken from.
fn drop_nulls_from_lists(json: &mut Value) {
    match json {
        Value::Array(list) => {
            list.retain(|it| !it.is_null());
            list.iter_mut().for_each(drop_nulls_from_lists);
        }
        Value::Object(fields) => fields.values_mut().for_each(drop_nulls_from_lists),
        _ => {}
    }
}
