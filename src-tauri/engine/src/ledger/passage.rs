//! A quote with the text around it.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::text::Document;

/// The most bytes shown on each side.
const AROUND: usize = 320;

/// Where a claim stands in its item, as that was last seen.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Passage {
    pub before: String,
    pub quote: String,
    pub after: String,
    /// Set for a note.
    pub file: Option<PathBuf>,
}

impl Passage {
    /// The passage around the statement with this key. The same words may stand in other places too,
    /// so the statements before it are passed one by one.
    pub(crate) fn find(document: &Document, key: i64, file: Option<PathBuf>) -> Option<Self> {
        let text = match document.headline() {
            Some(_) => &format!("{}\n{}", document.title, document.text),
            None => &document.text,
        };
        let mut start = 0;
        let statement = document.statements().into_iter().find(|statement| {
            start += text[start..].find(statement.quote()).unwrap_or(0);
            statement.key() == key
        })?;
        let (before, after) = (&text[..start], text[start..].strip_prefix(statement.quote())?);
        let from = before.floor_char_boundary(before.len().saturating_sub(AROUND));
        let to = after.floor_char_boundary(AROUND);
        let mark = |is_cut| if is_cut { "…" } else { "" };
        Some(Self {
            before: format!("{}{}", mark(from > 0), before[from..].trim_start()),
            quote: statement.quote().into(),
            after: format!("{}{}", after[..to].trim_end(), mark(to < after.len())),
            file,
        })
    }
}
