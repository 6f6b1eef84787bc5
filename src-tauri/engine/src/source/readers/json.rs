//! A JSON file, as one item whose records are known by their names.

use super::{Reader, Unreadable};
use crate::source::records;
use crate::text::Document;

pub struct Json;

impl Reader for Json {
    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        let invalid = |cause: serde_json::Error| Unreadable::Syntax {
            format: "JSON".into(),
            line: cause.line(),
        };
        serde_json::from_str(&super::text(bytes)?).map(records::whole).map_err(invalid)
    }
}
