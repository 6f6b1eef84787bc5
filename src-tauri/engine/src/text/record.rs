//! YAML and JSON values as statements, each named by its keys and the record that it belongs to.

use std::collections::HashSet;
use std::ops::Range;

use saphyr_parser::{Event, Parser};

use super::statement::{Form, Statement, step};

/// Data nested deeper than this is read as lines.
const DEPTH_LIMIT: usize = 32;

/// Endings of the keys that name a record, best first.
const NAMING_KEYS: [&str; 9] =
    ["cycle", "name", "title", "slug", "id", "key", "version", "release", "label"];

enum Node {
    Scalar(String, Range<usize>),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

struct Entry {
    key: String,
    start: usize,
    value: Node,
}

pub fn is_json(source: &str) -> bool {
    source.trim_start().starts_with(['{', '['])
        && serde_json::from_str::<serde::de::IgnoredAny>(source).is_ok()
}

/// The values in `span` of `source`, or `None` unless it is one well-formed map or list.
pub fn statements(path: &[String], source: &str, span: Range<usize>) -> Option<Vec<Statement>> {
    let text = &source[span.clone()];
    // The parser counts characters, not bytes.
    let offsets: Vec<usize> = text.char_indices().map(|(at, _)| span.start + at).collect();
    let offset = |index: usize| offsets.get(index).copied().unwrap_or(span.end);
    let mut events = Vec::new();
    for event in Parser::new_from_str(text) {
        let (event, at) = event.ok()?;
        events.push((event, offset(at.start.index())..offset(at.end.index())));
    }

    let mut events = events.into_iter().skip(2);
    let root = node(events.next()?, &mut events, 0)?;
    let single_document = matches!(events.nth(1), Some((Event::StreamEnd, _)));
    let mut walk = Walk { source, path: path.to_vec(), found: Vec::new() };
    walk.visit("", 0, &root);
    (single_document && !matches!(root, Node::Scalar(..))).then_some(walk.found)
}

type Spanned<'a> = (Event<'a>, Range<usize>);

fn node<'a>(
    (event, span): Spanned<'a>,
    events: &mut impl Iterator<Item = Spanned<'a>>,
    depth: usize,
) -> Option<Node> {
    let is_list = match event {
        Event::Scalar(value, ..) => return Some(Node::Scalar(value.into_owned(), span)),
        // An alias repeats what its anchor has said.
        Event::Alias(_) => return Some(Node::List(Vec::new())),
        Event::SequenceStart(..) if depth < DEPTH_LIMIT => true,
        Event::MappingStart(..) if depth < DEPTH_LIMIT => false,
        _ => return None,
    };
    let mut children = Vec::new();
    loop {
        match events.next()? {
            (Event::SequenceEnd | Event::MappingEnd, _) => break,
            next => children.push(node(next, events, depth + 1)?),
        }
    }
    if is_list {
        return Some(Node::List(children));
    }
    let mut children = children.into_iter();
    let mut entries = Vec::new();
    while let Some(key) = children.next() {
        let Node::Scalar(key, span) = key else { return None };
        entries.push(Entry { key, start: span.start, value: children.next()? });
    }
    Some(Node::Map(entries))
}

struct Walk<'a> {
    source: &'a str,
    path: Vec<String>,
    found: Vec<Statement>,
}

impl Walk<'_> {
    /// Visits the value of `key`, which starts at `start`.
    fn visit(&mut self, key: &str, start: usize, node: &Node) {
        match node {
            Node::Scalar(value, _) if matches!(value.trim(), "" | "~" | "null") => {}
            Node::Scalar(value, span) => {
                let field = Statement::keyed(&self.path, key, value, self.source, start..span.end);
                self.found.extend(field);
            }
            Node::Map(entries) => self.under(key, |walk| {
                for entry in entries {
                    walk.visit(&entry.key, entry.start, &entry.value);
                }
            }),
            Node::List(members) => {
                let naming = naming_key(members);
                for member in members {
                    self.member(key, naming, member);
                }
            }
        }
    }

    fn member(&mut self, key: &str, naming: Option<&str>, member: &Node) {
        match member {
            Node::Scalar(value, span) => self.line(key, value, span.clone()),
            Node::Map(entries)
                if let [Entry { key: name, start, value: Node::Scalar(value, span) }] =
                    entries.as_slice() =>
            {
                self.line(key, &format!("{name}: {value}"), *start..span.end);
            }
            _ => {
                let named = scalars(member).find(|(name, _)| naming.is_none_or(|n| n == *name));
                let name = named.map_or("", |(name, value)| {
                    if naming.is_none() && value.contains("://") { name } else { value }
                });
                let label = format!("{} {name}", singular(key));
                self.visit(&label, 0, member);
            }
        }
    }

    fn line(&mut self, key: &str, text: &str, span: Range<usize>) {
        self.under(key, |walk| {
            walk.found.extend(Statement::new(Form::Line, &walk.path, text, walk.source, span));
        });
    }

    fn under(&mut self, key: &str, visit: impl FnOnce(&mut Self)) {
        let depth = self.path.len();
        self.path.extend(Some(step(key)).filter(|step| !step.is_empty()));
        visit(self);
        self.path.truncate(depth);
    }
}

fn scalars(node: &Node) -> impl Iterator<Item = (&str, &str)> {
    let entries = if let Node::Map(entries) = node { entries.as_slice() } else { &[] };
    entries.iter().filter_map(|entry| match &entry.value {
        Node::Scalar(value, _) => Some((entry.key.as_str(), value.as_str())),
        _ => None,
    })
}

/// The key that has a different value in every record. A position would not survive reordering.
fn naming_key(records: &[Node]) -> Option<&str> {
    let rank = |key: &str| {
        let key = key.to_lowercase();
        NAMING_KEYS.iter().position(|ending| key.ends_with(ending)).unwrap_or(usize::MAX)
    };
    let mut keys: Vec<&str> = scalars(records.first()?).map(|(key, _)| key).collect();
    keys.sort_by_key(|key| rank(key));
    keys.into_iter().take(8).find(|&key| {
        let mut seen = HashSet::new();
        records
            .iter()
            .all(|record| scalars(record).any(|(name, value)| name == key && seen.insert(value)))
    })
}

fn singular(key: &str) -> String {
    match (key.strip_suffix("ies"), key.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (_, Some(stem)) if !stem.ends_with(['s', 'u']) => stem.to_owned(),
        _ => key.to_owned(),
    }
}
