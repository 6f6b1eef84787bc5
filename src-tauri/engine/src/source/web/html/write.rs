//! Writes elements as the lines of an extract, and as margins where they are no content.

use std::mem::{replace, take};

use dom_query::NodeRef;
use regex::Regex;

use super::content::{Layout, Mark};
use super::element::{is, is_inline, short_text, template_content};
use super::sideline::{FALLBACK, sidelined};
use super::table::{self, Cells, Head};
use super::{Extract, control, parse, picture, subject, target, without};
use crate::text::{Block, Margin, Region, clip};

/// An image's text with more bytes than this is a caption, and no word of the line that follows.
const CAPTION_FROM: usize = 24;

pub fn extract(nodes: &[NodeRef], layout: &Layout, ignored: &[Regex]) -> Extract {
    let mut writer = Writer::new(layout, ignored);
    for node in nodes {
        // A row that a selector took out of its table is written under that table's head.
        let table =
            node.ancestors_it(Some(2)).find(|it| node.has_name("tr") && it.has_name("table"));
        writer.head = table.and_then(|table| Head::of(table, &mut Cells::new(layout, ignored)));
        writer.node(*node);
        writer.end_line();
    }
    writer.finish()
}

/// All the text of `nodes`, as what a filter has left out.
pub fn left_out(nodes: &[NodeRef], place: &str) -> Vec<Margin> {
    let layout = Layout::new();
    let mut writer = Writer::new(&layout, &[]);
    nodes.iter().for_each(|&node| writer.aside(Region::Ignored, place, |it| it.node(node)));
    writer.margins
}

struct Writer<'a> {
    layout: &'a Layout,
    ignored: &'a [Regex],
    lines: String,
    /// The lines that go in front, so that they fall under no heading.
    notices: String,
    margins: Vec<Margin>,
    /// The region and place of the text in hand, unless that is content.
    margin: Option<(Region, String)>,
    line: String,
    block: Block,
    /// An element has just begun, which a style sheet may set apart from what precedes it.
    at_seam: bool,
    /// Where in `lines` the innermost card began.
    card_start: Option<usize>,
    /// The head of the table that the rows in hand belong to, if that is not written as a whole.
    head: Option<Head>,
    /// The nodes were parsed out of another element's text, which is done only once.
    is_fallback: bool,
}

impl<'a> Writer<'a> {
    fn new(layout: &'a Layout, ignored: &'a [Regex]) -> Self {
        Self {
            layout,
            ignored,
            lines: String::new(),
            notices: String::new(),
            margins: Vec::new(),
            margin: None,
            line: String::new(),
            block: Block::Paragraph,
            at_seam: false,
            card_start: None,
            head: None,
            is_fallback: false,
        }
    }

    fn finish(mut self) -> Extract {
        self.end_line();
        Extract { text: self.notices + &self.lines, margins: self.margins }
    }

    fn node(&mut self, node: NodeRef) {
        match self.layout.get(&node.id) {
            None => return self.unmarked(node),
            Some(Mark::Margin(region, place)) => self.aside(*region, place, |it| it.unmarked(node)),
            Some(Mark::Notice) => self.notice(node),
            Some(Mark::Frame(frame)) => {
                self.end_line();
                self.lines += &frame.text;
                self.margins.extend_from_slice(&frame.margins);
                self.unmarked(node);
            }
        }
        self.part_from(node);
    }

    fn unmarked(&mut self, node: NodeRef) {
        if node.is_text() {
            return self.text(&node.text());
        }
        let Some(name) = node.node_name() else { return self.children(node) };
        match (&*name, sidelined(node)) {
            ("script" | "style", _) => {}
            ("noscript" | "noframes" | "noembed" | "iframe", _) => {
                self.aside(FALLBACK.0, FALLBACK.1, |it| it.fallback(&node.text()))
            }
            (_, Some((region, place))) => {
                self.aside(region, place, |it| it.element(node, &name));
                self.part_from(node);
            }
            _ => self.element(node, &name),
        }
    }

    /// Keeps apart the words on either side of a block that has been written elsewhere.
    fn part_from(&mut self, node: NodeRef) {
        self.line.extend(node.node_name().filter(|name| !is_inline(name)).map(|_| ' '));
    }

    fn element(&mut self, node: NodeRef, name: &str) {
        if let Some(shown) = picture::shown(node) {
            return self.picture(&shown, name);
        }
        let level = if let Block::Item(level) = self.block { level.min(8) } else { 0 };
        let is_plain = self.block == Block::Paragraph;
        match name {
            "svg" => self.aside(Region::Metadata, "drawing", |it| it.children(node)),
            "img" => self.aside(Region::Metadata, "images", |it| it.text(&node.attr_or("alt", ""))),
            "template" => template_content(&node).into_iter().for_each(|it| self.children(it)),
            name if is_inline(name) => self.inline(node, name),
            _ if self.margin.is_some() => self.block(node, Block::Paragraph),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.block(node, Block::Heading(name[1..].parse().unwrap_or(6)))
            }
            "p" if is_plain && subject::is_bold_heading(node) => {
                self.block(node, Block::Heading(6))
            }
            "li" => self.card(node, Block::Item(level + 1)),
            "dt" | "option" | "optgroup" => self.block(node, Block::Item(level + 1)),
            "dd" => self.block(node, Block::Item(level + 2)),
            "pre" => self.block(node, Block::Code),
            "table" | "tr" => self.tabular(node),
            _ if matches!(self.block, Block::Heading(_)) => {
                self.line.push(' ');
                self.contents(node);
                self.line.push(' ');
            }
            "div" | "p" if is_plain && subject::is_card(node) => self.card(node, self.block),
            _ => self.block(node, self.block),
        }
    }

    fn inline(&mut self, node: NodeRef, name: &str) {
        let raised = name == "sup"
            && self.line.ends_with(char::is_numeric)
            && node.text().starts_with(char::is_numeric);
        self.line.extend((raised || (name == "a" && self.margin.is_some())).then_some(' '));
        self.at_seam = matches!(name, "a" | "span" | "label" | "small" | "time");
        self.contents(node);
        let file = node.attr("href").and_then(|it| target::file_at(&it, node.has_attr("download")));
        let is_told = |file: &str| short_text(node, 400).is_some_and(|text| text.contains(file));
        if let Some(file) = file.filter(|it| !is_told(it)) {
            self.line += &format!(" ({file})");
        }
    }

    fn picture(&mut self, shown: &str, name: &str) {
        let is_caption = name == "img" && shown.len() > CAPTION_FROM && self.line.trim().is_empty();
        let is_star = |c| "★☆⯪".contains(c);
        if shown.starts_with(is_star) && self.line.trim_end().ends_with(is_star) {
            self.line.truncate(self.line.trim_end().len());
        } else {
            self.line.push(' ');
        }
        self.line.extend([shown, " "]);
        if is_caption {
            self.end_line();
        }
    }

    /// What is inside an element, and what it says by its attributes if it is a control.
    fn contents(&mut self, node: NodeRef) {
        self.line.extend(control::value(node).map(|value| format!(" {value} ")));
        let start = self.lines.len();
        self.children(node);
        if !control::is_disabled(node) {
            return;
        }
        // The control's words may have been in a block, which has ended its line.
        match self.lines.len() > start && self.line.trim().is_empty() {
            true => self.lines.insert_str(self.lines.len() - 1, control::DISABLED),
            false => self.line.extend([control::DISABLED, " "]),
        }
    }

    fn children(&mut self, node: NodeRef) {
        let mut next = node.first_child();
        while let Some(child) = next {
            let value = self.value_of(child);
            match value {
                Some(value) => {
                    self.block(child, Block::Item(1));
                    self.block(value, Block::Item(2));
                }
                None => self.node(child),
            }
            next = value.unwrap_or(child).next_sibling();
        }
    }

    /// A card's first line is left to name all of the card.
    fn value_of<'n>(&self, label: NodeRef<'n>) -> Option<NodeRef<'n>> {
        let is_content =
            |it: &NodeRef| !self.layout.contains_key(&it.id) && sidelined(*it).is_none();
        let may_be = self.margin.is_none()
            && self.block == Block::Paragraph
            && self.card_start != Some(self.lines.len());
        let value = may_be.then(|| subject::value_of(label))??;
        (is_content(&label) && is_content(&value) && !subject::is_bold_heading(label))
            .then_some(value)
    }

    fn block(&mut self, node: NodeRef, block: Block) {
        self.end_line();
        let outer = replace(&mut self.block, block);
        self.contents(node);
        self.end_line();
        self.block = outer;
    }

    fn card(&mut self, node: NodeRef, block: Block) {
        self.end_line();
        let start = self.lines.len();
        let outer = self.card_start.replace(start);
        self.block(node, block);
        self.card_start = outer;
        if let Some(card) = subject::under_its_name(&self.lines[start..], block) {
            self.lines.replace_range(start.., &card);
        }
    }

    /// Writes a table, or a row under its table's head. One that only lays the page out is blocks.
    fn tabular(&mut self, node: NodeRef) {
        let (mut cells, is_table) = (Cells::new(self.layout, self.ignored), node.has_name("table"));
        let rows = match is_table {
            true => table::rows(node, &mut cells),
            false => self.head.as_ref().and_then(|head| head.over(node, &mut cells)),
        };
        let Some(rows) = rows else {
            let outer =
                is_table.then(|| replace(&mut self.head, Head::of_every_row(node, &mut cells)));
            self.block(node, self.block);
            return outer.into_iter().for_each(|head| self.head = head);
        };
        self.end_line();
        self.around_cells(node, &cells);
        self.end_line();
        self.margins.extend(cells.margins);
        self.lines.extend(rows.iter().map(|cells| Block::Row.line(&cells.join("\t"))));
        self.lines.push('\n');
    }

    /// Writes the parts of a table that are in none of its rows of data, such as its caption.
    fn around_cells(&mut self, node: NodeRef, cells: &Cells) {
        for child in node.children_it(false).filter(|it| !is!(it, "td, th")) {
            match is!(child, "thead, tbody, tfoot, tr") && cells.is_content(child) {
                true => self.around_cells(child, cells),
                false => self.node(child),
            }
        }
    }

    /// Writes into a margin, and then goes on with the line in hand. Text stays in the margin that
    /// it is in already, unless it no longer holds.
    fn aside(&mut self, region: Region, place: &str, write: impl FnOnce(&mut Self)) {
        let stays = |it: &(Region, String)| region != Region::Struck || it.0 == Region::Ignored;
        let margin = self.margin.clone().filter(stays).unwrap_or((region, place.to_owned()));
        let outer = (self.margin.replace(margin), take(&mut self.line), take(&mut self.block));
        write(self);
        self.end_line();
        (self.margin, self.line, self.block) = outer;
    }

    fn notice(&mut self, node: NodeRef) {
        let mut inner = Writer::new(self.layout, self.ignored);
        inner.unmarked(node);
        let Extract { text, margins } = inner.finish();
        self.notices.extend(text.lines().map(Block::of).map(|(block, text)| match block {
            Block::Heading(_) => Block::Paragraph.line(text),
            block => block.line(text),
        }));
        self.margins.extend(margins);
    }

    /// The parser leaves what a browser would not show as text, with its tags.
    fn fallback(&mut self, source: &str) {
        let is_markup = !self.is_fallback && source.contains('<');
        let Some(dom) = is_markup.then(|| parse(source).ok()).flatten() else {
            return self.text(source);
        };
        let layout = Layout::new();
        let mut inner = Writer::new(&layout, self.ignored);
        (inner.margin, inner.is_fallback) = (self.margin.clone(), true);
        inner.node(dom.root());
        self.margins.extend(inner.finish().margins);
    }

    fn text(&mut self, text: &str) {
        let opens = |c: char| c.is_uppercase() || c.is_ascii_digit() || "$€£¥".contains(c);
        if take(&mut self.at_seam)
            && self.line.ends_with(char::is_lowercase)
            && text.starts_with(opens)
        {
            self.line.push(' ');
        }
        for c in text.chars().filter(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}')) {
            if c == '\n' && self.block == Block::Code { self.end_line() } else { self.line.push(c) }
        }
    }

    fn end_line(&mut self) {
        if self.line.trim().is_empty() {
            return self.line.clear();
        }
        let line = clip(&take(&mut self.line), usize::MAX);
        let text = without(&line, self.ignored, &mut self.margins);
        match &self.margin {
            _ if text.is_empty() => {}
            Some((region, place)) => self.margins.push(Margin::new(*region, place, text)),
            None => self.lines += &self.block.line(&text),
        }
    }
}
