//! JSON Feed as fields.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Deserializer, Value};

use super::Parsed;
use super::field::{Field, Fields};
use super::markup::printable;
use crate::domain::SourceError;
use crate::source::web::html;
use crate::text::Margin;

/// `None` unless the text has a whole JSON Feed, after anything that a server has printed.
pub fn parse(text: &str) -> Option<Result<Parsed, SourceError>> {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\{\s*""#).expect("the pattern is valid"));
    let text = printable(Some(text).filter(|it| it.contains("jsonfeed.org"))?);
    let (before, rest) = text.split_at(OPENING.find(&text)?.start());
    // JSON forbids these within a string, and needs none outside one.
    let flat = rest.replace(['\n', '\r', '\t'], " ");
    let mut values = Deserializer::from_str(&flat).into_iter::<Value>();
    let mut feed = values.next()?.ok()?;
    let after = &rest[values.byte_offset()..];
    let is_inside = before.trim_start().starts_with('[') && after.trim_end().ends_with(']')
        || html::is_html(before) && after.contains("</");
    if is_inside || !feed["version"].as_str()?.contains("jsonfeed.org") {
        return None;
    }
    let Value::Array(items) = feed["items"].take() else {
        return Some(Err(SourceError::unreadable(t!("The feed has no list of items."))));
    };
    let (channel, entries) = (fields(&feed), items.iter().map(fields).collect());
    Some(Ok(Parsed { channel, entries, around: [before, after].map(String::from) }))
}

/// Every value of `json` as a margin, with its key as its place.
pub fn margins(json: &Value) -> Result<Vec<Margin>, SourceError> {
    fields(json).into_margins(&[])
}

fn fields(json: &Value) -> Fields {
    let mut fields = Fields::default();
    match json.as_object() {
        Some(keys) => keys.iter().for_each(|(key, value)| add(key, value, &mut fields)),
        None => add("items", json, &mut fields),
    }
    fields
}

/// An object is a field with its plain values as attributes. The parser has bounded the depth.
fn add(name: &str, value: &Value, fields: &mut Fields) {
    match value {
        Value::Array(list) => list.iter().for_each(|it| add(name, it, fields)),
        Value::Object(keys) => {
            let mut attributes = Vec::new();
            for (key, value) in keys {
                match plain(value) {
                    Some(text) => attributes.push((key.clone(), text)),
                    None => add(&format!("{} {key}", last_step(name)), value, fields),
                }
            }
            fields.0.push(Field { attributes, ..Field::new(name, "") });
        }
        _ => {
            let field = |text| Field { is_html: name == "content_html", ..Field::new(name, text) };
            fields.0.extend(plain(value).map(field));
        }
    }
}

fn last_step(name: &str) -> &str {
    name.rsplit(' ').next().unwrap_or(name)
}

fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(printable(text).into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
