//! JSON, whole or with a value on each line, read as records.

use serde_json::Value;

use super::xml::Xml;
use crate::domain::{Body, FilterGroup, SourceError, Web};
use crate::source::web::BodyText;
use crate::source::{About, Fit, Reading, Source, records};

/// What the media type or the address of JSON Lines ends with.
const LINE_FORMATS: [&str; 3] = ["ndjson", "jsonl", "jsonlines"];

pub struct Json;

impl Source for Json {
    fn about(&self) -> About {
        About {
            filters: &[FilterGroup::Records],
            accept: "application/json, */*;q=0.8",
            ..About::new("json", "JSON")
        }
    }

    /// Lines that are lists would also pass for a page of plain text.
    fn is_in(&self, body: &BodyText) -> Fit {
        let has_lines = lines(body).is_some_and(|it| it.is_ok() || body.is_meant_as_json());
        let is_whole = body.as_json().is_some();
        Fit::Loose.when(is_whole).max(Fit::Exact.when(has_lines && !is_whole))
    }

    fn read(&self, raw: &Body, web: &Web) -> Result<Reading, SourceError> {
        let body = &BodyText::of(raw)?;
        // These filters settle the kind before any body has been seen.
        let is_assumed = web.filters.records.is_some() || web.filters.id_field.is_some();
        if is_assumed && Xml.is_in(body) != Fit::No {
            return Xml.read(raw, web);
        }
        let Some(lines) = lines(body).transpose()? else {
            let json = body.json()?;
            refuse_an_error(&json)?;
            return records::read(json, web);
        };
        if let [only] = &lines[..] {
            refuse_an_error(only)?;
        }
        // With these as its shape, one line that gains a second has not lost its fields.
        let keys = records::keys(&lines);
        let mut reading = records::read(Value::Array(lines), web)?;
        reading.shape.keys = keys;
        Ok(reading)
    }
}

/// The value on each line, if the body is JSON Lines. A single line has to be labelled so.
fn lines(body: &BodyText) -> Option<Result<Vec<Value>, SourceError>> {
    let lines = || body.text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let is_labelled = LINE_FORMATS
        .iter()
        .any(|it| body.media_type().ends_with(it) || body.url.path().ends_with(it));
    let (first, _) = lines().next().filter(|_| is_labelled || lines().nth(1).is_some())?;
    serde_json::from_str::<Value>(first).ok().filter(|it| it.is_object() || it.is_array())?;
    let parse = |(line, number): (&str, usize)| {
        serde_json::from_str(line).map_err(|cause| match cause.is_eof() {
            true => SourceError::unreadable(t!("The JSON is cut off.")),
            false => SourceError::Unreadable(t!("Line {number} is not valid JSON.", number)),
        })
    };
    Some(lines().map(parse).collect())
}

/// Fails if the JSON is an envelope with an error and with no data.
fn refuse_an_error(json: &Value) -> Result<(), SourceError> {
    let usual = "error errors message msg code detail success ok documentation_url";
    let is_blank = |value: &Value| {
        value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty)
    };
    let mut fields = json.as_object().into_iter().flatten();
    let only = fields.all(|(key, value)| value.is_null() || usual.split(' ').any(|it| it == key));
    let failed = json["code"].as_i64().is_some_and(|code| !matches!(code, 0 | 1 | 200));
    let said =
        ["error", "errors"].into_iter().chain(["message", "msg"].into_iter().filter(|_| failed));
    let error =
        said.map(|key| &json[key]).find(|it| !is_blank(it) && !it.is_boolean() && !it.is_number());
    error.filter(|_| only).map_or(Ok(()), |error| Err(records::error_instead(error)))
}
