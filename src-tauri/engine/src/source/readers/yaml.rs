//! A YAML file. It is kept as it is written, so that an edit of a comment is seen too.

use saphyr_parser::{Event, Parser};

use super::{Reader, Unreadable};
use crate::text::{Document, ItemKind};

pub struct Yaml;

impl Reader for Yaml {
    fn extensions(&self) -> &'static [&'static str] {
        &["yaml", "yml"]
    }

    fn media_types(&self) -> &'static [&'static str] {
        &["application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml"]
    }

    /// Each of the file's documents becomes a block of data in Markdown.
    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        let text = super::text(bytes)?;
        let mut starts = Vec::new();
        for event in Parser::new_from_str(&text) {
            let invalid = |line| Unreadable::Syntax { format: "YAML".into(), line };
            let (event, span) = event.map_err(|cause| invalid(cause.marker().line()))?;
            starts.extend(matches!(event, Event::DocumentStart(..)).then(|| span.start.line()));
        }
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        let mut fenced = format!("{fence}yaml\n");
        for (line, number) in text.lines().zip(1..) {
            if starts.binary_search(&number).is_ok_and(|document| document > 0) {
                fenced += &format!("{fence}\n{fence}yaml\n");
            }
            fenced.extend([line, "\n"]);
        }
        Ok(Document::untitled(ItemKind::Record, fenced + &fence))
    }
}
