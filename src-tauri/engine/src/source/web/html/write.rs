//! Writes elements as the lines of an extract.

use dom_query::NodeRef;
use regex::Regex;

use super::{Extract, has_price, table, without};
use crate::text::{Block, LEXICON, Margin, clip};

/// Elements whose text a reader does not see as the page's, or sees struck out.
const UNWRITTEN: &str = "head script style noscript template svg iframe object canvas video audio \
    textarea s del strike rt rp";

const INLINE: &str = "a abbr b bdi bdo big cite code data dfn em font i ins kbd label mark nobr q \
    ruby samp small span strong sub sup time tt u var wbr img picture";

/// A block with more lines than this is a section, and its first line is not the name of the rest.
const CARD_LINES: usize = 30;

pub fn extract(nodes: &[NodeRef], ignored: &[Regex]) -> Extract {
    let mut writer = Writer { ignored, ..Writer::default() };
    for node in nodes {
        // A row that a selector took out of its table is written under that table's head.
        let table =
            node.ancestors_it(Some(2)).find(|it| node.has_name("tr") && it.has_name("table"));
        writer.head = table.and_then(|table| table::Head::of(table, ignored));
        writer.node(*node);
        writer.end_line();
    }
    Extract { text: writer.lines, margins: writer.margins }
}

pub(super) fn is_unwritten(node: &NodeRef) -> bool {
    let Some(name) = node.node_name() else { return !node.is_text() && !node.is_document() };
    let leads_within = || node.attr("href").is_some_and(|href| href.starts_with('#'));
    match &*name {
        // A button that unfolds an answer holds its question.
        "button" if node.has_attr("aria-expanded") || node.is("h2 *, h3 *, h4 *, dt *, td *") => {
            false
        }
        "button" => !LEXICON.pages.stock.is_match(&node.text().to_lowercase()),
        "select" => !has_price(&node.text()),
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

/// What an element with no text shows: its label or, by its class, a tick or a cross.
fn icon(node: NodeRef) -> Option<String> {
    if node.text().contains(char::is_alphanumeric) || node.is("a *, button *") {
        return None;
    }
    let class = node.class().unwrap_or_default().to_lowercase();
    let is = |names: &[&str]| class.split(['-', '_', ' ']).any(|word| names.contains(&word));
    let mark =
        [(&["check", "checkmark", "tick"][..], "✓"), (&["x", "xmark", "times", "cross"], "✗")];
    let mark =
        mark.iter().find(|(names, _)| is(names) && !node.has_name("span") && node.is("td *, li *"));
    let label = || node.attr("aria-label").or(node.attr("title")).map(|it| clip(&it, 40));
    mark.map(|(_, mark)| (*mark).to_owned()).or_else(label)
}

/// Whether the element is one of several like ones, as cards and rows made of `div`s are.
fn is_repeated(node: NodeRef) -> bool {
    let first_class = |it: &NodeRef| {
        it.class().and_then(|class| Some(class.split_whitespace().next()?.to_owned()))
    };
    let like = |other: NodeRef| {
        other.node_name() == node.node_name() && first_class(&other) == first_class(&node)
    };
    node.prev_element_sibling().is_some_and(like) || node.next_element_sibling().is_some_and(like)
}

/// The lines of a card that opens with a short name, as a list item with the rest below it.
fn under_its_name(lines: &str) -> Option<String> {
    let blocks = Vec::from_iter(lines.lines().take(CARD_LINES + 1).map(Block::of));
    let [(Block::Paragraph, name), rest @ ..] = &blocks[..] else { return None };
    let is_name = name.len() <= 40 && !name.ends_with(['.', '。']) && !has_price(name);
    let below = rest.iter().map(|&(block, text)| match block {
        Block::Paragraph => Some(Block::Item(2).line(text)),
        Block::Item(level) => Some(Block::Item(level + 1).line(text)),
        _ => None,
    });
    let card = [Some(Block::Item(1).line(name))].into_iter().chain(below).collect();
    (is_name && (1..CARD_LINES).contains(&rest.len())).then_some(card)?
}

#[derive(Default)]
struct Writer<'a> {
    ignored: &'a [Regex],
    lines: String,
    margins: Vec<Margin>,
    line: String,
    block: Block,
    /// An element has just begun, which a style sheet may set apart from what precedes it.
    at_seam: bool,
    /// The head of the table that the rows in hand belong to, if that is not written as a whole.
    head: Option<table::Head>,
}

impl Writer<'_> {
    fn node(&mut self, node: NodeRef) {
        if node.is_text() {
            return self.text(&node.text());
        }
        let name = node.node_name().unwrap_or_default();
        if let Some(icon) = matches!(&*name, "i" | "svg" | "span").then(|| icon(node)).flatten() {
            return self.line += &format!(" {icon} ");
        }
        if is_unwritten(&node) {
            return;
        }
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
            "table" => self.row_by_row(node),
            "tr" if let Some(row) =
                self.head.as_ref().and_then(|it| it.over(node, self.ignored)) =>
            {
                self.table(node, &row)
            }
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
            "div" if self.block == Block::Paragraph && is_repeated(node) => self.card(node),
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

    /// Below a cell that spans rows, a row alone does not show which column a cell is in.
    fn row_by_row(&mut self, table: NodeRef) {
        let spans_rows = |it: NodeRef| it.attr("rowspan").is_some_and(|rows| rows.trim() != "1");
        let head = table::Head::of(table, self.ignored)
            .filter(|_| !table.descendants_it().any(spans_rows));
        let outer = std::mem::replace(&mut self.head, head);
        self.block(table, self.block);
        self.head = outer;
    }

    fn card(&mut self, node: NodeRef) {
        self.end_line();
        let start = self.lines.len();
        self.block(node, Block::Paragraph);
        if let Some(card) = under_its_name(&self.lines[start..]) {
            self.lines.replace_range(start.., &card);
        }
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
        let text = without(
            &clip(&std::mem::take(&mut self.line), usize::MAX),
            self.ignored,
            &mut Vec::new(),
        );
        if !text.is_empty() {
            self.lines += &self.block.line(&text);
        }
    }
}
