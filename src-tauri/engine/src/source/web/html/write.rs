//! Writes elements as the lines of an extract.

use std::sync::LazyLock;

use dom_query::NodeRef;
use regex::Regex;

use super::table;
use crate::text::{Block, clip};

/// Elements whose text a reader does not see as the page's, or sees struck out.
const UNWRITTEN: &str = "head script style noscript template svg iframe object canvas video audio \
    select textarea s del strike rt rp";

const INLINE: &str = "a abbr b bdi bdo big cite code data dfn em font i ins kbd label mark nobr q \
    ruby samp small span strong sub sup time tt u var wbr img picture";

pub fn extract(nodes: &[NodeRef], ignored: &[Regex]) -> String {
    let mut writer = Writer { ignored, ..Writer::default() };
    for node in nodes {
        writer.node(*node);
        writer.end_line();
    }
    writer.lines
}

pub(super) fn is_unwritten(node: &NodeRef) -> bool {
    let Some(name) = node.node_name() else { return !node.is_text() && !node.is_document() };
    let leads_within = || node.attr("href").is_some_and(|href| href.starts_with('#'));
    match &*name {
        // A button that unfolds an answer holds its question.
        "button" => !node.has_attr("aria-expanded") && !node.is("h2 *, h3 *, h4 *, dt *, td *"),
        // A heading's link to itself, and a footnote's number.
        "a" => leads_within() && (!node.text().contains(char::is_alphanumeric) || node.is("sup *")),
        name => UNWRITTEN.split_whitespace().any(|it| it == name),
    }
}

/// A short paragraph that is bold throughout, is no sentence and has no figure serves as a heading.
fn is_bold_line(paragraph: NodeRef) -> bool {
    let mut parts = paragraph.children_it(false).filter(|it| !it.text().trim().is_empty());
    let text =
        parts.next().filter(|it| it.is("b, strong") && parts.next().is_none()).map(|it| it.text());
    text.is_some_and(|text| {
        let words = text.trim().trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        words.len() <= 80
            && !words.ends_with(['.', '!', '。', '！'])
            && !words.contains(char::is_numeric)
    })
}

/// `text` with "…" for what the user ignores, and for an age in a byline: that moves by itself.
/// Empty if nothing else is left.
pub fn without(text: &str, ignored: &[Regex]) -> String {
    static AGE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)(about )?([0-9]+ ?|an? )(s|m|h|d|sec|second|min|minute|hr|hour|day|week|month|year)s? ago|just now|[0-9]+ ?(秒|分钟|小时|天|周|个月|年)前|(generated|rendered|served|loaded) (at|on|in) [0-9][0-9a-z:.,/ +-]*")
            .expect("the pattern is valid")
    });
    let is_byline = text.len() < 80 && (text.len() < 40 || !text.ends_with(['.', '。']));
    let patterns = ignored.iter().chain(is_byline.then_some(&*AGE));
    let blank = |found: &regex::Captures| if found[0].is_empty() { "" } else { "…" };
    let left = patterns.fold(text.to_owned(), |text, it| it.replace_all(&text, blank).into_owned());
    if left == text || left.contains(char::is_alphanumeric) { left } else { String::new() }
}

#[derive(Default)]
struct Writer<'a> {
    ignored: &'a [Regex],
    lines: String,
    line: String,
    block: Block,
    /// An element has just begun, which a style sheet may set apart from what precedes it.
    at_seam: bool,
}

impl Writer<'_> {
    fn node(&mut self, node: NodeRef) {
        if node.is_text() {
            return self.text(&node.text());
        }
        if is_unwritten(&node) {
            return;
        }
        let name = node.node_name().unwrap_or_default();
        let level = if let Block::Item(level) = self.block { level.min(8) } else { 0 };
        match &*name {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.block(node, Block::Heading(name[1..].parse().unwrap_or(6)))
            }
            "p" if self.block == Block::Paragraph && is_bold_line(node) => {
                self.block(node, Block::Heading(6))
            }
            "li" | "dt" => self.block(node, Block::Item(level + 1)),
            "dd" => self.block(node, Block::Item(level + 2)),
            "pre" => self.block(node, Block::Code),
            "table" if let Some(rows) = table::rows(node, self.ignored) => self.table(node, &rows),
            "tr" if let Some(row) = table::lone_row(node, self.ignored) => self.table(node, &row),
            name if INLINE.split_whitespace().any(|it| it == name) => {
                let raised = name == "sup"
                    && self.line.ends_with(char::is_numeric)
                    && node.text().starts_with(char::is_numeric);
                self.line.extend(raised.then_some(' '));
                self.at_seam = matches!(name, "a" | "span" | "label" | "small" | "time");
                self.children(node);
            }
            _ if matches!(self.block, Block::Heading(_)) => {
                self.line.push(' ');
                self.children(node);
                self.line.push(' ');
            }
            _ => self.block(node, self.block),
        }
    }

    fn children(&mut self, node: NodeRef) {
        node.children_it(false).for_each(|child| self.node(child));
    }

    fn block(&mut self, node: NodeRef, block: Block) {
        self.end_line();
        let outer = std::mem::replace(&mut self.block, block);
        self.children(node);
        self.end_line();
        self.block = outer;
    }

    fn text(&mut self, text: &str) {
        let opens = |c: char| c.is_uppercase() || c.is_ascii_digit() || "$€£¥".contains(c);
        if std::mem::take(&mut self.at_seam)
            && self.line.ends_with(char::is_lowercase)
            && text.starts_with(opens)
        {
            self.line.push(' ');
        }
        for c in text.chars().filter(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}')) {
            if c == '\n' && self.block == Block::Code { self.end_line() } else { self.line.push(c) }
        }
    }

    fn table(&mut self, node: NodeRef, rows: &[Vec<String>]) {
        self.end_line();
        node.children_it(false).filter(|it| it.has_name("caption")).for_each(|it| self.node(it));
        self.lines.extend(rows.iter().map(|cells| Block::Row.line(&cells.join("\t"))));
        self.lines.push('\n');
    }

    fn end_line(&mut self) {
        if self.line.trim().is_empty() {
            return self.line.clear();
        }
        let text = without(&clip(&std::mem::take(&mut self.line), usize::MAX), self.ignored);
        if !text.is_empty() {
            self.lines += &self.block.line(&text);
        }
    }
}
