//! JSON: an item for each record, and one for whatever is outside the lists of records.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::base::http::link;
use crate::base::short_hash;
use crate::domain::{FilterGroup, Filters, Shape, SourceError, Web};
use crate::source::listing::Keys;
use crate::source::web::{BodyText, filters};
use crate::source::{About, Fit, Item, Listing, Reading, RecordList, Source};
use crate::text::{Document, ItemKind, clip};

/// Fields that tell records apart, that name one, and that link to one, each best first.
const IDS: &str = "id uuid guid _id key slug sku code cycle number name title version url";
const TITLES: &str = "name title headline subject label cycle version summary";
const LINKS: &str = "html_url link permalink url shortlink";

pub struct Json;

impl Source for Json {
    fn about(&self) -> About {
        About {
            filters: &[FilterGroup::Records],
            accept: "application/json, */*;q=0.8",
            ..About::new("json", "JSON")
        }
    }

    fn is_in(&self, body: &BodyText) -> Fit {
        Fit::Loose.when(body.as_json().is_some())
    }

    fn read(&self, body: &BodyText, web: &Web) -> Result<Reading, SourceError> {
        read(&web.url, body, &web.filters)
    }
}

/// `name` is the URL as typed, and the key of the item for what is outside the lists.
fn read(name: &str, body: &BodyText, filters: &Filters) -> Result<Reading, SourceError> {
    let mut json = body.json()?;
    json.sort_all_objects();
    if let Some(error) = only_an_error(&json) {
        return Err(SourceError::Unreadable(t!(
            "The server sent an error in place of the data: {error}",
            error
        )));
    }
    let keys =
        json.as_object().map_or(vec!["[]".into()], |it| it.keys().take(50).cloned().collect());
    let chosen = filters::path(filters)?.map(|path| chosen(&json, &path, filters)).transpose()?;
    let mut found = Vec::new();
    take_lists(&mut json, "$", &mut found);
    let describe = |(path, records): &(String, Vec<Value>)| RecordList {
        records: format!("{path}[*]"),
        id_field: id_field(records).map(str::to_owned),
        count: records.len(),
    };
    let lists = found.iter().map(describe).collect();

    let (mut items, mut taken) = (Vec::new(), Keys::default());
    let rest = chosen.is_none().then_some(json);
    for (path, records) in chosen.map_or(found, |records| vec![(String::new(), records)]) {
        let id = filters.id_field.as_deref().or(id_field(&records)).map(str::to_owned);
        if let Some(id) =
            filters.id_field.as_ref().filter(|_| rest.is_none() && !records.is_empty())
            && records.iter().all(|record| field(record, id).is_none())
        {
            return Err(SourceError::Unreadable(t!("No record has the id field “{id}”.", id)));
        }
        for record in records {
            let own_id = id.as_ref().and_then(|id| field(&record, id));
            let title = first(&record, TITLES).or(own_id.clone());
            let link = first(&record, LINKS)
                .and_then(|it| it.parse().ok())
                .filter(link::is_web)
                .map(link::clean);
            let text = text(record, filters);
            let key = own_id.unwrap_or_else(|| format!("{:x}", short_hash([text.as_str()])));
            // Two lists may both number their records from one.
            let key = if taken.has(&key) && path.len() > 2 {
                format!("{}/{key}", &path[2..])
            } else {
                key
            };
            let document = Some(Document::new(ItemKind::Record, title.unwrap_or_default(), text));
            items.push(Item { key: taken.unique(&key), document, link, ..Item::default() });
        }
    }
    let records = items.len();
    if let Some(mut rest) = rest.filter(|rest| !rest.is_array()) {
        // In a record this may be when something is due. Out here it is when the answer was made.
        if let Some(fields) = rest.as_object_mut() {
            fields.retain(|key, value| key != "time" || !is_noise("now", value));
        }
        let document = Some(Document::untitled(ItemKind::Record, text(rest, filters)));
        items.push(Item { key: taken.unique(name), document, ..Item::default() });
    }
    Ok(Reading {
        listing: Listing { items, complete: true, ..Listing::default() },
        shape: Shape { keys, records, ..Shape::default() },
        lists,
        ..Reading::default()
    })
}

/// The error, if the JSON is an envelope with one and with no data.
fn only_an_error(json: &Value) -> Option<String> {
    let usual = "error errors message msg code detail success ok documentation_url";
    let is_blank = |value: &Value| {
        value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty)
    };
    let mut fields = json.as_object()?.iter();
    let only = fields.all(|(key, value)| value.is_null() || usual.split(' ').any(|it| it == key));
    let failed = json["code"].as_i64().is_some_and(|code| !matches!(code, 0 | 1 | 200));
    let said =
        ["error", "errors"].into_iter().chain(["message", "msg"].into_iter().filter(|_| failed));
    let error =
        said.map(|key| &json[key]).find(|it| !is_blank(it) && !it.is_boolean() && !it.is_number());
    error.filter(|_| only).map(|error| clip(&error.to_string(), 200))
}

/// The records at the user's path. An empty list has none, but a list that is not there is an error.
fn chosen(
    json: &Value,
    path: &serde_json_path::JsonPath,
    filters: &Filters,
) -> Result<Vec<Value>, SourceError> {
    let typed = filters.records.as_deref().unwrap_or_default();
    let list_is_there = || {
        let list = ["[*]", "[?", ".*"].iter().filter_map(|mark| typed.find(mark)).min();
        let list = Filters { records: list.map(|at| typed[..at].to_owned()), ..Filters::default() };
        filters::path(&list).ok().flatten().is_some_and(|list| !list.query(json).is_empty())
    };
    match path.query(json).all()[..] {
        [] if !list_is_there() => Err(SourceError::Unreadable(t!(
            "The path “{typed}” matches nothing. The JSON may have a new shape: choose another.",
            typed
        ))),
        [Value::Array(records)] => Ok(records.clone()),
        ref records => Ok(records.iter().copied().cloned().collect()),
    }
}

/// Takes out each list of objects that is not itself inside a list, and leaves it empty.
fn take_lists(json: &mut Value, path: &str, lists: &mut Vec<(String, Vec<Value>)>) {
    match json {
        Value::Array(list) if path == "$" || list.iter().all(Value::is_object) => {
            lists.push((path.to_owned(), std::mem::take(list)));
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                let plain = key.chars().all(|c| c.is_alphabetic() || c == '_');
                let step = if plain {
                    format!(".{key}")
                } else {
                    format!("[{}]", Value::from(key.as_str()))
                };
                take_lists(value, &format!("{path}{step}"), lists);
            }
        }
        _ => {}
    }
}

/// The best field that has a different value in each record.
fn id_field(records: &[Value]) -> Option<&str> {
    let rank = |key: &&String| {
        let usual = IDS.split(' ').position(|it| key.eq_ignore_ascii_case(it));
        usual.or((key.ends_with("_id") || key.ends_with("Id")).then_some(usize::MAX))
    };
    let mut keys =
        Vec::from_iter(records.first()?.as_object()?.keys().filter(|key| rank(key).is_some()));
    keys.sort_by_key(rank);
    keys.into_iter().map(String::as_str).find(|key| {
        let mut seen = HashSet::new();
        records.iter().all(|record| field(record, key).is_some_and(|value| seen.insert(value)))
    })
}

/// A plain value, by name or by a path with dots.
fn field(record: &Value, name: &str) -> Option<String> {
    let nested = || name.split('.').try_fold(record, |value, step| value.get(step));
    match record.get(name).or_else(nested)? {
        Value::String(text) => Some(clip(text, 500)).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn first(record: &Value, names: &str) -> Option<String> {
    names.split(' ').find_map(|name| field(record, name))
}

/// The record without its noise.
fn text(mut record: Value, filters: &Filters) -> String {
    quieten(&mut record, "", filters);
    format!("{record:#}")
}

fn quieten(json: &mut Value, path: &str, filters: &Filters) {
    match json {
        // Members of a list are compared in any order, which is wrong for a row of figures.
        Value::Array(list)
            if list.iter().any(Value::is_number) && list.len() <= 50 && !path.is_empty() =>
        {
            *json = Vec::from_iter(list.iter().map(Value::to_string)).join(", ").into();
        }
        Value::Array(list) => list.iter_mut().for_each(|member| quieten(member, path, filters)),
        Value::Object(fields) => fields.retain(|key, value| {
            let path = format!("{path}.{key}");
            let named =
                |it: &String| path.ends_with(&format!(".{}", it.trim_start_matches(['$', '.'])));
            quieten(value, &path, filters);
            !filters.ignore_fields.iter().any(named) && !is_noise(key, value)
        }),
        _ => {}
    }
}

/// Whether a field only says when, in which request or in what order the answer was made. "ends_at" is news.
fn is_noise(key: &str, value: &Value) -> bool {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"(?i)^_?(x[_-])?((request|trace|correlation)[_-]?id|etag|position|sort[_-]?(order|index)|nonce|took|elapsed([_-]?ms)?|uptime[_-]?(s|sec|seconds|ms))$",
            r"(?i)updat|modif|generat|fetch|check|refresh|cache|retriev|sync|seen|poll|render|served|built|timestamp|as[_-]?of|(server|current|response|request)[_-]?time|^_?(ts|now)$",
            r"[0-9]:[0-9]{2}|^[0-9]{4}-[0-9]{2}-[0-9]{2}$|^[12][0-9]{9}([0-9]{3})*(\.[0-9]+)?$",
        ]
        .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
    });
    let [per_request, stamps, time] = &*PATTERNS;
    let is_time = || match value {
        Value::String(text) => text.len() <= 40 && time.is_match(text),
        Value::Number(number) => time.is_match(&number.to_string()),
        _ => false,
    };
    per_request.is_match(key) || (stamps.is_match(key) && is_time())
}
