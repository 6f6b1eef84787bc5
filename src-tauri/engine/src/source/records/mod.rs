//! Data as items: one for each record, and one for whatever is outside the lists of records.

mod elements;
mod identity;
mod lists;
mod margins;

use std::collections::BTreeSet;

use serde_json::Value;

pub use self::elements::from_xml;
use self::identity::{field, id_field};
use self::lists::List;
use self::margins::set_apart;
use super::listing::Keys;
use super::{Item, Listing, Reading, RecordList};
use crate::base::short_hash;
use crate::domain::{Filters, Shape, SourceError, Web};
use crate::text::{Document, ItemKind, Margin, Naming, Region, clip, is_stamp};

/// The most keys that are kept of the data's shape.
const KEY_LIMIT: usize = 50;

pub fn read(mut json: Value, web: &Web) -> Result<Reading, SourceError> {
    json.sort_all_objects();
    let keys = keys(std::slice::from_ref(&json));
    let chosen = lists::chosen(&json, &web.filters)?;
    let mut found = Vec::new();
    lists::take_all(&mut json, "$", &mut found);
    let describe = |List { path, records }: &List| RecordList {
        records: format!("{path}[*]"),
        id_field: id_field(records).map(str::to_owned),
        count: records.len(),
    };
    let lists = found.iter().map(describe).collect();

    let listing = Listing { complete: true, ..Listing::default() };
    let mut read = Items { filters: &web.filters, listing, taken: Keys::default() };
    let mut surroundings = Vec::new();
    let records = match chosen {
        Some((list, outside)) => {
            check_ids(&list.records, &web.filters)?;
            margins::keep(&outside, "", Region::Ignored, &mut surroundings);
            read.list(List { path: String::new(), ..list })
        }
        None => {
            let records = found.into_iter().map(|list| read.list(list)).sum();
            read.rest(json, &web.url);
            records
        }
    };
    Ok(Reading {
        listing: read.listing,
        surroundings,
        shape: Shape { keys, records, ..Shape::default() },
        lists,
        ..Reading::default()
    })
}

/// All of `json` as one item.
pub fn whole(mut json: Value) -> Document {
    let mut margins = Vec::new();
    json.sort_all_objects();
    margins::sift(&mut json, "", &Filters::default(), &mut margins);
    Document::untitled(ItemKind::Record, format!("{json:#}")).with_margins(margins)
}

/// The outermost keys that any of the `values` has.
pub fn keys(values: &[Value]) -> Vec<String> {
    let objects = values.iter().filter_map(Value::as_object);
    let mut keys = BTreeSet::from_iter(objects.flat_map(|it| it.keys()).map(String::as_str));
    keys.extend(values.iter().any(|it| !it.is_object()).then_some("[]"));
    keys.into_iter().take(KEY_LIMIT).map(str::to_owned).collect()
}

pub fn error_instead(error: &Value) -> SourceError {
    let error = clip(&error.to_string(), 200);
    SourceError::Unreadable(t!("The server sent an error in place of the data: {error}", error))
}

fn check_ids(records: &[Value], filters: &Filters) -> Result<(), SourceError> {
    match &filters.id_field {
        Some(id) if !records.is_empty() && records.iter().all(|it| field(it, id).is_none()) => {
            Err(SourceError::Unreadable(t!("No record has the id field “{id}”.", id)))
        }
        _ => Ok(()),
    }
}

struct Items<'a> {
    filters: &'a Filters,
    listing: Listing,
    taken: Keys,
}

impl Items<'_> {
    /// Adds an item for each record, and returns how many there are.
    fn list(&mut self, List { path, mut records }: List) -> usize {
        let chosen_id = self.filters.id_field.as_deref();
        let id = chosen_id.or(id_field(&records)).unwrap_or_default().to_owned();
        let list = path.trim_start_matches(['$', '.']);
        let items = Vec::from_iter(records.iter_mut().map(|it| self.open(it, &id, list)));

        let rows = Vec::from_iter(records.iter().map(identity::row));
        let naming = Naming::new(list, &rows).apart_from(&id);
        let mut bookkeeping = naming.bookkeeping();
        bookkeeping.retain(|&it| Some(it) != chosen_id);
        let described = records.into_iter().zip(naming.names()).enumerate();
        for ((at, (mut record, name)), (item, mut document)) in described.zip(items) {
            for field in &bookkeeping {
                set_apart(&mut record, field, Region::Bookkeeping, &mut document.margins);
            }
            document.text = format!("{record:#}");
            let hash = || format!("{:x}", short_hash([document.text.as_str()]));
            let key = [&item.key, &name].into_iter().find(|it| !it.is_empty()).cloned();
            let key = self.unique(key.unwrap_or_else(hash), &path);
            if (item.key.is_empty() || bookkeeping.contains(&id.as_str())) && !name.is_empty() {
                document.title = name;
                self.listing.descriptions.insert(key.clone(), naming.description(at));
            }
            self.listing.items.push(Item { key, document: Some(document), ..item });
        }
        rows.len()
    }

    /// What a record has by itself: its id, title, link and margins. It is left with its content.
    fn open(&self, record: &mut Value, id: &str, list: &str) -> (Item, Document) {
        let key = field(record, id).unwrap_or_default();
        let title = identity::title(record).unwrap_or_else(|| key.clone());
        let item = Item { key, link: identity::link(record), ..Item::default() };
        let mut margins = Vec::new();
        // A record may move from one list to another and keep all its fields.
        margins.extend((!list.is_empty()).then(|| Margin::new(Region::Metadata, "[]", list)));
        margins::sift(record, "", self.filters, &mut margins);
        (item, Document::new(ItemKind::Record, title, String::new()).with_margins(margins))
    }

    /// Two lists may both number their records from one.
    fn unique(&mut self, key: String, path: &str) -> String {
        match path.get(2..).filter(|list| !list.is_empty() && self.taken.has(&key)) {
            Some(list) => self.taken.unique(&format!("{list}/{key}")),
            None => self.taken.unique(&key),
        }
    }

    /// Adds the item for what is outside the lists. Its key is the source's address.
    fn rest(&mut self, mut rest: Value, address: &str) {
        if rest.is_array() {
            return;
        }
        let mut margins = Vec::new();
        // In a record this may be when something is due. Out here it is when the answer was made.
        if plain(&rest["time"]).is_some_and(|time| is_stamp("now", &time)) {
            set_apart(&mut rest, "time", Region::Clock, &mut margins);
        }
        margins::sift(&mut rest, "", self.filters, &mut margins);
        let document = Document::untitled(ItemKind::Record, format!("{rest:#}"));
        let document = Some(document.with_margins(margins));
        let key = self.taken.unique(address);
        self.listing.items.push(Item { key, document, ..Item::default() });
    }
}

/// A string, a number or a flag, as text.
fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
