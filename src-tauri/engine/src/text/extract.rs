//! The text of a web page, one block a line. Unlike Markdown it has no inline markup and so needs
//! no escapes: any stretch of a line is the page's own words.
//!
//! A line that opens with marks and a space is a heading (`#` to `######`), a list item (a `-` for
//! each level), code (`>`) or a table's row (`|`, with tabs between its cells). A table's first row
//! is its head, and an invisible mark stands in each further place that a cell spans. Any other line
//! is a paragraph, set in by a space if it would look marked.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag};

use super::markdown::Collector;
use super::statement::Statement;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Block {
    #[default]
    Paragraph,
    /// With its level, from 1.
    Heading(usize),
    Item(usize),
    Code,
    Row,
}

impl Block {
    /// `text`, which must have no line end, as a line of an extract.
    pub fn line(self, text: &str) -> String {
        match self {
            Self::Paragraph if Self::of(text).0 == self => format!("{text}\n"),
            Self::Paragraph => format!(" {text}\n"),
            Self::Heading(level) => format!("{} {text}\n", "#".repeat(level)),
            Self::Item(level) => format!("{} {text}\n", "-".repeat(level)),
            Self::Code => format!("> {text}\n"),
            Self::Row => format!("| {text}\n"),
        }
    }

    /// A line's block and text.
    pub fn of(line: &str) -> (Self, &str) {
        match line.split_once(' ') {
            Some(("", text)) => (Self::Paragraph, text),
            Some((">", text)) => (Self::Code, text),
            Some(("|", text)) => (Self::Row, text),
            Some((marks, text)) if marks.bytes().all(|b| b == b'#') => {
                (Self::Heading(marks.len()), text)
            }
            Some((marks, text)) if marks.bytes().all(|b| b == b'-') => {
                (Self::Item(marks.len()), text)
            }
            _ => (Self::Paragraph, line),
        }
    }
}

/// Plays the lines to a [`Collector`] as the events that Markdown would give.
pub fn statements(source: &str) -> Vec<Statement> {
    let chapters = source.lines().filter(|line| Block::of(line).0 == Block::Heading(1)).count();
    let mut player =
        Player { collector: Collector::new(source, chapters > 1), source, open: Vec::new() };
    let mut at = 0;
    for line in source.split('\n') {
        let (block, text) = Block::of(line);
        at += line.len();
        player.play(block, at - text.len()..at);
        at += 1;
    }
    player.close_to(0);
    player.collector.finish()
}

struct Player<'a> {
    collector: Collector<'a>,
    source: &'a str,
    /// A table, or the list items above the line in hand.
    open: Vec<Tag<'static>>,
}

impl Player<'_> {
    fn play(&mut self, block: Block, span: Range<usize>) {
        let in_table = matches!(self.open.first(), Some(Tag::Table(_)));
        self.close_to(match block {
            Block::Row if in_table => 1,
            Block::Item(level) if !in_table => level - 1,
            _ => 0,
        });
        match block {
            Block::Paragraph => self.text(Tag::Paragraph, span),
            Block::Code => self.text(Tag::CodeBlock(CodeBlockKind::Indented), span),
            Block::Heading(level) => {
                let level = level.try_into().unwrap_or(HeadingLevel::H6);
                self.text(Tag::Heading { level, id: None, classes: vec![], attrs: vec![] }, span);
            }
            Block::Item(_) => {
                self.start(Tag::Item);
                self.text(Tag::Paragraph, span);
            }
            Block::Row => {
                if !in_table {
                    self.start(Tag::Table(Vec::new()));
                }
                let mut at = span.start;
                for cell in self.source[span.clone()].split('\t') {
                    self.text(Tag::TableCell, at..at + cell.len());
                    at += cell.len() + 1;
                }
                self.collector.read(&Event::End(Tag::TableRow.to_end()), span);
            }
        }
    }

    fn start(&mut self, tag: Tag<'static>) {
        self.collector.read(&Event::Start(tag.clone()), 0..0);
        self.open.push(tag);
    }

    fn text(&mut self, tag: Tag<'static>, span: Range<usize>) {
        self.start(tag);
        self.collector.read(&Event::Text(self.source[span.clone()].into()), span);
        self.close_to(self.open.len() - 1);
    }

    fn close_to(&mut self, depth: usize) {
        for tag in self.open.split_off(depth.min(self.open.len())).iter().rev() {
            self.collector.read(&Event::End(tag.to_end()), 0..0);
        }
    }
}
