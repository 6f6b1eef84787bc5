//! Everything in a document that statements stand under, or could.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use crate::text::{SEPARATOR, Statement};

#[derive(Default)]
pub struct Section {
    /// The heading, lead-in or item that opens it. A table's row and a record have none.
    pub opener: Option<usize>,
    /// From the first statement under it to the last, at any depth.
    pub extent: Option<Range<usize>>,
    /// How many statements stand directly under it.
    pub size: usize,
}

impl Section {
    pub fn len(&self) -> usize {
        self.extent.as_ref().map_or(0, Range::len)
    }
}

/// By path.
pub type Sections<'a> = HashMap<Cow<'a, str>, Section>;

pub fn sections(statements: &[Statement]) -> Sections<'_> {
    let (mut sections, mut at) = (Sections::with_capacity(statements.len()), 0);
    for run in statements.chunk_by(|a, b| a.path == b.path) {
        let (path, extent) = (run[0].path.as_str(), at..at + run.len());
        sections.entry(path.into()).or_default().size += run.len();
        for above in lineage(path).chain([""]) {
            let section = sections.entry(above.into()).or_default();
            section.extent.get_or_insert(extent.clone()).end = extent.end;
        }
        at = extent.end;
    }
    for (at, statement) in statements.iter().enumerate() {
        if let Some(path) = statement.opened() {
            sections.entry(path.into()).or_default().opener.get_or_insert(at);
        }
    }
    sections
}

/// Each path on the way to `path`, outermost first and `path` last.
pub fn lineage(path: &str) -> impl Iterator<Item = &str> {
    let above = path.match_indices(SEPARATOR).map(|(end, _)| &path[..end]);
    above.chain((!path.is_empty()).then_some(path))
}

/// The first sections in which two paths differ, unless one path only has more levels than the other.
pub fn fork<'a>(one: &'a str, other: &'a str) -> Option<(&'a str, &'a str)> {
    let own = |path, other: &str| {
        lineage(path).find(|above| other.split(SEPARATOR).all(|step| step != split(above).1))
    };
    own(one, other).zip(own(other, one))
}

/// A path's last step, and the path above that.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once(SEPARATOR).unwrap_or(("", path))
}
