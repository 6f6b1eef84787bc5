//! The unit of comparison: one thing that a document says.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::field::{COLON, Field};
use super::fingerprint::{composed, squeezed};
use super::locus::Offset;
use super::{Locus, Region, Row};
use crate::base::short_hash;

pub const SEPARATOR: &str = " › ";

/// Longest heading or key kept in a path, in characters. Every statement below repeats it.
const STEP_LIMIT: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Sentence,
    /// A line of code or a member of a list of values.
    Line,
    /// A heading is context for other statements, and news only if it says something itself.
    Heading,
    /// A table cell or a YAML or JSON value. Its text is `name: value`, or the value alone if its
    /// column or key has no name.
    Keyed {
        name: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub form: Form,
    /// The document's own title, or nothing.
    pub title: String,
    /// The headings, lead-ins, items, keys and records above the statement.
    pub path: String,
    /// Plain text on one line.
    pub text: String,
    /// Any form may have one: a line of prose such as "Owner: Maria" does.
    pub field: Option<Field>,
    pub region: Region,
    /// The step that it adds to the path of what stands under it. That of a title is empty.
    pub opens: Option<String>,
    /// The table's row or the list's item that it is part of.
    pub row: Option<Arc<Row>>,
    /// It stands in a block quote.
    pub is_quoted: bool,
    pub locus: Option<Locus>,
    pub(super) offset: Offset,
    quote: String,
}

impl Statement {
    /// Takes the quote from `source` itself, so no statement can cite words that are not there.
    pub(super) fn new(
        form: Form,
        path: &[String],
        text: &str,
        source: &str,
        span: Range<usize>,
    ) -> Option<Self> {
        let (offset, quote) = (Offset(span.start), source.get(span)?.trim());
        let text = tidy(text);
        let says_something = text.chars().any(|c| !c.is_ascii_punctuation() && c != ' ');
        if !says_something || quote.is_empty() {
            return None;
        }
        let (path, field) = (path.join(SEPARATOR), Field::read(&text, quote));
        let (title, region, quote) = (String::new(), Region::Content, quote.into());
        Some(Self {
            form,
            title,
            path,
            text,
            field,
            region,
            opens: None,
            row: None,
            is_quoted: false,
            locus: None,
            offset,
            quote,
        })
    }

    /// A line of the source as it is written, even if it says nothing.
    pub(super) fn markup(line: &str) -> Self {
        let (form, region, quote) = (Form::Line, Region::Markup, line.trim().to_owned());
        Self {
            form,
            title: String::new(),
            path: String::new(),
            text: tidy(line),
            field: None,
            region,
            opens: None,
            row: None,
            is_quoted: false,
            locus: None,
            offset: Offset::default(),
            quote,
        }
    }

    pub(super) fn keyed(
        path: &[String],
        name: &str,
        value: &str,
        source: &str,
        span: Range<usize>,
    ) -> Option<Self> {
        let name = step(name);
        let text = if name.is_empty() { value.to_owned() } else { format!("{name}{COLON}{value}") };
        Self::new(Form::Keyed { name }, path, &text, source, span)
    }

    /// The statement with this `key`, from what the ledger has of it.
    pub fn recalled(key: i64, context: &str, text: &str, quote: &str) -> Option<Self> {
        let cuts = context.match_indices(SEPARATOR).map(|(at, _)| (at, at + SEPARATOR.len()));
        let whole = Self::new(Form::Sentence, &[], text, quote, 0..quote.len())?;
        let cut = |(end, start): (usize, usize)| Self {
            title: context[..end].into(),
            path: context[start..].into(),
            ..whole.clone()
        };
        cuts.chain([(0, 0), (context.len(), context.len())]).map(cut).find(|it| it.key() == key)
    }

    /// Whether the ledger keeps it without being asked to.
    pub fn is_claim(&self) -> bool {
        self.form != Form::Heading && self.region == Region::Content
    }

    /// The document's own characters, markup included.
    pub fn quote(&self) -> &str {
        &self.quote
    }

    /// Identifies the statement within its document, however that is wrapped.
    pub fn key(&self) -> i64 {
        short_hash([squeezed(&self.path).as_str(), &squeezed(&self.text)])
    }

    /// Where each of `statements` stands among them, by its key.
    pub fn positions(statements: &[Self]) -> HashMap<i64, usize> {
        statements.iter().map(Self::key).zip(0..).collect()
    }

    /// Title and path: what a reader needs to understand the statement alone.
    pub fn context(&self) -> String {
        in_context(&self.title, &self.path)
    }

    /// The path of what stands under it.
    pub fn opened(&self) -> Option<String> {
        self.opens.as_ref().map(|step| in_context(&self.path, step))
    }

    /// The column or key that the document has it under.
    pub fn name(&self) -> Option<&str> {
        match &self.form {
            Form::Keyed { name } => Some(name),
            _ => None,
        }
    }

    /// A keyed value as a list would have it, "row: value". Anything else as it is.
    pub fn labelled(&self) -> String {
        let row = self
            .name()
            .and_then(|_| self.path.rsplit(SEPARATOR).next())
            .filter(|row| !row.is_empty());
        row.map_or(self.text.clone(), |row| format!("{row}: {}", self.value()))
    }

    /// The text without its [`name`](Self::name).
    pub fn value(&self) -> &str {
        let name = self.name().filter(|name| !name.is_empty());
        name.and_then(|name| self.text.get(name.len() + COLON.len()..)).unwrap_or(&self.text)
    }
}

/// "context › text", or whichever of the two there is.
pub fn in_context(context: &str, text: &str) -> String {
    let separator = if context.is_empty() || text.is_empty() { "" } else { SEPARATOR };
    format!("{context}{separator}{text}")
}

/// A heading or key as one step of a path.
pub(super) fn step(text: &str) -> String {
    super::clip(&composed(text), STEP_LIMIT)
}

fn tidy(text: &str) -> String {
    super::clip(&composed(text), usize::MAX)
}
