//! A model's reply is declared once, as a struct. That gives the schema which the model is sent, and
//! reads what comes back.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::text::clip;

/// The most characters kept of anything that the model writes.
const PROSE_LIMIT: usize = 600;

/// The keywords that every provider takes.
const PORTABLE: [&str; 5] = ["type", "properties", "required", "items", "enum"];

/// A part of a reply. The schema demands a `T`, but not every model is held to the schema. A part
/// that is missing or malformed reads as `None`, and so spoils nothing around it.
pub struct Lenient<T>(pub Option<T>);

pub type Text = Lenient<String>;
pub type List<T> = Lenient<Vec<Lenient<T>>>;

impl<T: DeserializeOwned> Lenient<T> {
    pub fn read(value: &Value) -> Self {
        Self(T::deserialize(value).ok())
    }
}

impl Text {
    pub fn as_str(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }

    /// The model's words as one line of text.
    pub fn prose(&self) -> String {
        clip(self.as_str(), PROSE_LIMIT)
    }
}

impl<T> List<T> {
    /// Every member, malformed or not.
    pub fn members(&self) -> &[Lenient<T>] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn well_formed(&self) -> impl Iterator<Item = &T> {
        self.members().iter().filter_map(|member| member.0.as_ref())
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Serde lets a field be missing if it is read as an option.
        Ok(Self::read(&Option::deserialize(deserializer)?.unwrap_or_default()))
    }
}

impl<T: JsonSchema> JsonSchema for Lenient<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// The schema of `T`. Each object in it has all of its fields, in their order, and no others.
///
/// `choices` names fields, each with the only strings that it may hold, by itself or in a list. A
/// field with nothing to choose from is left out.
pub fn schema<T: JsonSchema>(choices: &[(&str, Vec<String>)]) -> Value {
    let settings = SchemaSettings::default().with(|it| it.inline_subschemas = true);
    let mut root = settings.into_generator().into_root_schema_for::<T>();
    RecursiveTransform(|schema: &mut Schema| restrict(schema, choices)).transform(&mut root);
    root.to_value()
}

fn restrict(schema: &mut Schema, choices: &[(&str, Vec<String>)]) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.retain(|keyword, _| PORTABLE.contains(&keyword.as_str()));
    let Some(Value::Object(fields)) = schema.get_mut("properties") else { return };
    for (name, allowed) in choices {
        match fields.get_mut(*name) {
            Some(_) if allowed.is_empty() => _ = fields.shift_remove(*name),
            Some(list) if list["type"] == "array" => list["items"]["enum"] = json!(allowed),
            Some(field) => field["enum"] = json!(allowed),
            None => {}
        }
    }
    let required = Value::from_iter(fields.keys().cloned());
    schema.insert("required".into(), required);
    schema.insert("additionalProperties".into(), false.into());
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No comment is sent.
    #[derive(Deserialize, JsonSchema)]
    struct Shelf {
        books: List<Book>,
    }

    #[derive(Deserialize, JsonSchema)]
    struct Book {
        /// Nor is this one, and a field may be named like a keyword.
        title: Text,
        lenders: List<String>,
        genre: Text,
        authors: List<String>,
    }

    #[test]
    fn a_schema_is_strict_and_has_only_the_fields_with_something_to_choose() {
        let choices =
            [("lenders", vec![]), ("genre", vec!["G1".into()]), ("authors", vec!["A1".into()])];
        let schema = schema::<Shelf>(&choices);
        let book = json!({
            "type": "object",
            "properties": {
                "title": {"type": "string"},
                "genre": {"type": "string", "enum": ["G1"]},
                "authors": {"type": "array", "items": {"type": "string", "enum": ["A1"]}},
            },
            "required": ["title", "genre", "authors"],
            "additionalProperties": false,
        });
        let shelf = json!({
            "type": "object",
            "properties": {"books": {"type": "array", "items": book}},
            "required": ["books"],
            "additionalProperties": false,
        });
        assert_eq!(schema, shelf);
        let fields = schema["properties"]["books"]["items"]["properties"].as_object().unwrap();
        assert_eq!(Vec::from_iter(fields.keys()), ["title", "genre", "authors"]);
    }

    #[test]
    fn a_malformed_part_spoils_nothing_around_it() {
        let book = json!({"title": "Emma", "genre": 7, "authors": [null, "A1"], "year": 1815});
        let shelf = Lenient::<Shelf>::read(&json!({"books": ["nonsense", book]})).0.unwrap();
        let books = Vec::from_iter(shelf.books.well_formed());
        let [book] = books[..] else { panic!("one book is well formed") };
        assert_eq!((book.title.as_str(), &book.genre.0), ("Emma", &None));
        assert!(book.lenders.0.is_none());
        assert_eq!(Vec::from_iter(book.authors.members().iter().map(Text::as_str)), ["", "A1"]);
    }
}
