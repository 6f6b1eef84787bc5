//! XML as the JSON that says the same. An element's attributes and children are its fields.

use std::collections::{HashMap, HashSet};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use serde_json::{Map, Value};

use crate::source::web::xml;
use crate::text::Role;

/// The field for the text of an element that has other fields too.
const TEXT: &str = "value";

#[derive(Default)]
struct Element {
    name: String,
    text: String,
    /// Its attributes, and then the elements in it.
    fields: Vec<Element>,
    is_attribute: bool,
}

/// The names of a parent and of a child that some such parent has more than once.
type Repeats<'a> = HashSet<(&'a str, &'a str)>;

/// The data and the comments in `root`, which is a whole element of bounded depth.
pub fn from_xml(root: &str) -> (Value, Vec<String>) {
    let (document, comments) = parse(root);
    let mut repeats = Repeats::new();
    document.find_repeats(&mut repeats);
    let roots = document.fields.iter().map(|it| (it.name.clone(), it.to_json(&repeats, false)));
    (Value::Object(roots.collect()), comments)
}

fn parse(root: &str) -> (Element, Vec<String>) {
    let (mut reader, mut comments) = (xml::reader(root), Vec::new());
    let (mut current, mut parents) = (Element::default(), Vec::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                parents.push(std::mem::replace(&mut current, Element::of(&tag)))
            }
            Ok(Event::Empty(tag)) => current.fields.push(Element::of(&tag)),
            Ok(Event::End(_)) => {
                let child = std::mem::replace(&mut current, parents.pop().unwrap_or_default());
                current.text.push(' ');
                current.fields.push(child);
            }
            Ok(Event::Text(text)) => current.text += &text.into_inner(),
            Ok(Event::CData(text)) => current.text += &text.into_inner(),
            Ok(Event::GeneralRef(name)) => {
                current.text += &plain(&format!("&{};", name.into_inner()))
            }
            Ok(Event::Comment(text)) => comments.push(text.into_inner().into_owned()),
            Ok(Event::Eof) | Err(_) => return (current, comments),
            Ok(_) => {}
        }
    }
}

/// An entity that is not known stays as it is written.
fn plain(text: &str) -> String {
    unescape(text).unwrap_or(text.into()).into_owned()
}

impl Element {
    fn of(tag: &BytesStart) -> Self {
        let mut attributes = tag.attributes();
        let fields = attributes.with_checks(false).flatten().map(|it| Self {
            name: it.key.as_ref().into(),
            text: plain(&it.value),
            is_attribute: true,
            ..Self::default()
        });
        Self { name: tag.name().as_ref().into(), fields: fields.collect(), ..Self::default() }
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        self.fields.iter().filter(|it| !it.is_attribute)
    }

    fn find_repeats<'a>(&'a self, repeats: &mut Repeats<'a>) {
        let mut seen = HashSet::new();
        for field in &self.fields {
            if !seen.insert(&field.name) {
                repeats.insert((&self.name, &field.name));
            }
            field.find_repeats(repeats);
        }
    }

    /// Whether its only `child` of some name is a list of one, which must read the same when a
    /// second comes.
    fn lists(&self, child: &Self, is_in_record: bool) -> bool {
        if child.is_attribute {
            return false;
        }
        let is_named = child.fields.iter().any(|it| Role::of(&it.name, &it.text) <= Role::Id);
        let wraps_others = child.children().any(|it| !it.fields.is_empty());
        let has_siblings = self.children().nth(1).is_some();
        match has_siblings {
            true => is_named && !is_in_record,
            // As in `<versions><version>`.
            false if child.fields.is_empty() => self.name.starts_with(&child.name),
            false => is_named || !wraps_others,
        }
    }

    fn to_json(&self, repeats: &Repeats, is_in_record: bool) -> Value {
        let text = self.text.trim();
        if self.fields.is_empty() {
            return text.into();
        }
        let mut groups: HashMap<&str, Vec<&Self>> = HashMap::new();
        self.fields.iter().for_each(|it| groups.entry(&it.name).or_default().push(it));
        let mut fields = Map::from_iter(groups.into_iter().map(|(name, group)| {
            let value = match group[..] {
                [one]
                    if !repeats.contains(&(self.name.as_str(), name))
                        && !self.lists(one, is_in_record) =>
                {
                    one.to_json(repeats, is_in_record)
                }
                _ => group.iter().map(|it| it.to_json(repeats, true)).collect(),
            };
            (name.to_owned(), value)
        }));
        if !text.is_empty() {
            let name = if fields.contains_key(TEXT) { "#text" } else { TEXT };
            fields.insert(name.into(), text.into());
        }
        fields.into()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn one_record_is_a_list_as_many_are() {
        for (xml, expected) in [
            ("<a><b>x &amp; <![CDATA[<y>]]></b></a>", json!({"a": {"b": "x & <y>"}})),
            ("<set><url><loc>x</loc></url></set>", json!({"set": {"url": [{"loc": "x"}]}})),
            (
                "<a><b><c n='1'>x</c></b></a>",
                json!({"a": {"b": {"c": [{"n": "1", "value": "x"}]}}}),
            ),
            ("<a><t>x</t><p id='7'/></a>", json!({"a": {"t": "x", "p": [{"id": "7"}]}})),
            ("<a><t>x</t><t>y</t><p n='7'/></a>", json!({"a": {"t": ["x", "y"], "p": {"n": "7"}}})),
        ] {
            assert_eq!(from_xml(xml).0, expected, "{xml}");
        }
    }
}
