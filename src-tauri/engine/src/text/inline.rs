//! A block's plain text, with the way back to the source that it came from.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

use super::is_cjk;

#[derive(Default)]
pub struct Inline {
    pub text: String,
    /// Offsets in `text` at which the source began a new line.
    pub line_starts: Vec<usize>,
    /// The offset in `text` at which a link or bold text that opens the block ends.
    pub marked: Option<usize>,
    /// Such markup has opened, and not closed yet.
    is_marking: bool,
    pieces: Vec<Piece>,
    /// Where markup opened that has had no text yet.
    opened: Option<usize>,
    /// Depth of strikethrough. What is struck through is no longer said.
    struck: usize,
    line_ended: bool,
}

/// A stretch of `text` and its place in the source, without and with the markup around it.
struct Piece {
    text: Range<usize>,
    inner: Range<usize>,
    outer: Range<usize>,
}

impl Inline {
    /// Takes in one inline event. Link targets and HTML tags are left out.
    pub fn push(&mut self, event: &Event, span: Range<usize>) {
        self.note_marking(event);
        match event {
            Event::Start(Tag::Strikethrough) => self.struck += 1,
            Event::End(TagEnd::Strikethrough) => self.struck = self.struck.saturating_sub(1),
            _ if self.struck > 0 => {}
            Event::Text(text) | Event::Code(text) => self.push_text(text, span),
            Event::TaskListMarker(done) => self.push_text(if *done { "☑ " } else { "☐ " }, span),
            Event::SoftBreak | Event::HardBreak => self.line_ended = true,
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => {
                self.line_ended = true;
            }
            Event::Start(_) => self.opened = self.opened.or(Some(span.start)),
            Event::End(_) if self.opened.take().is_none() => {
                if let Some(last) = self.pieces.last_mut() {
                    last.outer.end = last.outer.end.max(span.end);
                }
            }
            _ => {}
        }
    }

    fn note_marking(&mut self, event: &Event) {
        match event {
            Event::Start(Tag::Strong | Tag::Link { .. }) => {
                // A task's box or an emoji may stand in front.
                self.is_marking |=
                    self.text.len() <= 12 && !self.text.contains(char::is_alphanumeric);
            }
            Event::End(TagEnd::Strong | TagEnd::Link) if std::mem::take(&mut self.is_marking) => {
                self.marked = Some(self.text.len());
            }
            _ => {}
        }
    }

    /// Takes in the text between the tags of an HTML block.
    pub fn push_html(&mut self, source: &str, span: Range<usize>) {
        static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?is)<!--.*?-->|<script.*?</script>|<style.*?</style>|<[^>]*>|\n|\z")
                .expect("the pattern is valid")
        });
        let mut at = span.start;
        for markup in MARKUP.find_iter(&source[span.clone()]) {
            let between = at..span.start + markup.start();
            if !source[between.clone()].trim().is_empty() {
                self.push_text(&source[between.clone()], between);
            }
            self.line_ended = true;
            at = span.start + markup.end();
        }
    }

    fn push_text(&mut self, text: &str, span: Range<usize>) {
        if std::mem::take(&mut self.line_ended) {
            // Chinese is wrapped between any two characters, so its line ends are not spaces.
            let wide = |c: char| {
                is_cjk(c) || matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ffef}')
            };
            if !(self.text.ends_with(wide) && text.starts_with(wide)) {
                self.text.push(' ');
            }
            self.line_starts.push(self.text.len());
        }
        let start = self.text.len();
        self.text.push_str(text);
        let outer = self.opened.take().unwrap_or(span.start)..span.end;
        self.pieces.push(Piece { text: start..self.text.len(), inner: span, outer });
    }

    /// The stretch of `source` that produced `range` of the text.
    pub fn span(&self, source: &str, range: Range<usize>) -> Range<usize> {
        let first = self.pieces.partition_point(|piece| piece.text.end <= range.start);
        let last = self.pieces.partition_point(|piece| piece.text.start < range.end);
        let Some(pieces @ [first, ..]) = self.pieces.get(first..last) else { return 0..0 };
        let last = pieces.last().unwrap_or(first);
        let start = first.inside(source, range.start).unwrap_or(first.outer.start);
        start..last.inside(source, range.end).unwrap_or(last.outer.end)
    }
}

impl Piece {
    /// The source offset of a place strictly inside a piece that is spelled as in the source.
    fn inside(&self, source: &str, at: usize) -> Option<usize> {
        let literal = self.text.len() == self.inner.len();
        (literal && self.text.start < at && at < self.text.end)
            .then(|| self.inner.start + at - self.text.start)
            .filter(|&offset| source.is_char_boundary(offset))
    }
}
