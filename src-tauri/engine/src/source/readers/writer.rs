//! Builds a file's extract, block by block.

use super::{TEXT_LIMIT, Unreadable};
use crate::text::{Block, Document, ItemKind, Locus, Margin, Region, clip};

#[derive(Default)]
pub struct Writer {
    document: Document,
    margins: Vec<Margin>,
}

impl Writer {
    /// What is written next stands there.
    pub fn at(&mut self, locus: Locus) {
        self.document.landmarks.add(self.document.text.len(), locus);
    }

    pub fn block(&mut self, block: Block, text: &str) {
        self.block_across(block, &clip(text, usize::MAX), []);
    }

    /// For `text` on one line, which goes on at another locus from each of the bytes in `turns`.
    pub fn block_across(
        &mut self,
        block: Block,
        text: &str,
        turns: impl IntoIterator<Item = (usize, Locus)>,
    ) {
        if text.is_empty() {
            return;
        }
        self.document.text += &block.line(text);
        let start = self.document.text.len() - text.len() - "\n".len();
        turns.into_iter().for_each(|(at, locus)| self.document.landmarks.add(start + at, locus));
    }

    /// No cell may have a tab or a line end.
    pub fn row(&mut self, cells: &[String]) {
        self.document.text += &Block::Row.line(&cells.join("\t"));
    }

    pub fn end_table(&mut self) {
        self.document.text.push('\n');
    }

    pub fn margin(&mut self, region: Region, place: &str, text: &str) {
        let text = clip(text, usize::MAX);
        self.margins.extend((!text.is_empty()).then(|| Margin::new(region, place, text)));
    }

    pub fn finish(self) -> Result<Document, Unreadable> {
        let margins: usize = self.margins.iter().map(|it| it.text.len()).sum();
        if self.document.text.len() + margins > TEXT_LIMIT {
            return Err(Unreadable::TooMuchText);
        }
        Ok(Document { kind: ItemKind::File, ..self.document }.with_margins(self.margins))
    }
}
