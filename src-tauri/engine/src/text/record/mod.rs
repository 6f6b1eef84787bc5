//! YAML and JSON values as statements, each named by its keys and the record that it belongs to.

mod key;
mod naming;
mod role;
mod stamp;

use std::ops::Range;
use std::sync::Arc;

use saphyr_parser::{Event, Parser};

pub use self::key::Key;
pub use self::naming::{Fields, Naming};
pub use self::role::Role;
pub use self::stamp::{Time, is_stamp};
use super::statement::{Form, Statement, step};
use super::{Region, Row};
use crate::base::short_hash;

/// Data nested deeper than this is read as lines.
const DEPTH_LIMIT: usize = 32;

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
            Node::Scalar(value, _) if is_empty(value) => {}
            Node::Scalar(value, span) => {
                let field = Statement::keyed(&self.path, key, value, self.source, start..span.end);
                self.found.extend(field);
            }
            Node::Map(entries) => self.under(key, |walk| {
                // An object of objects is a list whose members are named by their keys.
                let is_list = entries.iter().all(|it| matches!(it.value, Node::Map(_)));
                for Entry { key, start, value } in entries {
                    match value {
                        Node::Map(fields) if is_list && entries.len() > 1 => {
                            walk.row(key, key, fields, &[])
                        }
                        _ => walk.visit(key, *start, value),
                    }
                }
            }),
            Node::List(members) => {
                let rows = Vec::from_iter(members.iter().map(row));
                let naming = Naming::new(key, &rows);
                let bookkeeping = naming.bookkeeping();
                for (member, name) in members.iter().zip(naming.names()) {
                    self.member(key, &name, member, &bookkeeping);
                }
            }
        }
    }

    /// Visits the member called `name` of the list under `key`.
    fn member(&mut self, key: &str, name: &str, member: &Node, bookkeeping: &[&str]) {
        let label = || format!("{} {name}", singular(key));
        match member {
            Node::Scalar(value, span) => self.line(key, value, span.clone()),
            Node::Map(entries)
                if let [Entry { key: name, start, value: Node::Scalar(value, span) }] =
                    entries.as_slice() =>
            {
                self.line(key, &format!("{name}: {value}"), *start..span.end);
            }
            Node::Map(entries) => self.row(&label(), name, entries, bookkeeping),
            Node::List(_) => self.visit(&label(), 0, member),
        }
    }

    /// Visits a list's member that has fields. They come and go together, as a row's cells do.
    fn row(&mut self, label: &str, name: &str, entries: &[Entry], bookkeeping: &[&str]) {
        let start = self.found.len();
        self.under(label, |walk| {
            for entry in entries {
                let first = walk.found.len();
                walk.visit(&entry.key, entry.start, &entry.value);
                if bookkeeping.contains(&entry.key.as_str()) {
                    walk.found[first..].iter_mut().for_each(|it| it.region = Region::Bookkeeping);
                }
            }
        });
        let cells = &mut self.found[start..];
        let print = short_hash(cells.iter().map(|it| it.text.as_str()));
        let name = if name.is_empty() { String::new() } else { step(label) };
        let row =
            Arc::new(Row { name, label: step(label), print, quote: String::new(), outer: None });
        let own = cells.iter_mut().filter(|it| it.row.is_none() && it.region == Region::Content);
        own.for_each(|cell| cell.row = Some(row.clone()));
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

/// The plain values of a map, and of the maps directly in it.
fn row(node: &Node) -> Fields {
    fn entries(node: &Node) -> &[Entry] {
        if let Node::Map(entries) = node { entries } else { &[] }
    }
    let plain = |name: String, node: &Node| match node {
        Node::Scalar(value, _) if !is_empty(value) => Some((name, value.clone())),
        _ => None,
    };
    let mut row = Fields::new();
    for Entry { key, value, .. } in entries(node) {
        row.extend(plain(key.clone(), value));
        let inner = entries(value).iter();
        row.extend(inner.filter_map(|it| plain(format!("{key}.{}", it.key), &it.value)));
    }
    row
}

fn is_empty(value: &str) -> bool {
    matches!(value.trim(), "" | "~" | "null")
}

fn singular(key: &str) -> String {
    match (key.strip_suffix("ies"), key.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (_, Some(stem)) if !stem.ends_with(['s', 'u']) => stem.to_owned(),
        _ => key.to_owned(),
    }
}
