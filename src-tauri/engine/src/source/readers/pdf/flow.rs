//! Joins lines into paragraphs, also from one page or column to the next. A line was wrapped if the
//! next one's first word would not have fitted on it, and that holds wherever the lines happen to end.

use std::collections::BTreeMap;

use super::glyphs::Page;
use super::hyphens::Spelling;
use super::span::{Pitch, Span, after_bullet, body_size, ends_a_sentence, is_unspaced};
use super::tables::{Part, parts};
use crate::source::readers::grid::Line;
use crate::source::readers::writer::Writer;
use crate::text::clause::unnumbered;
use crate::text::{Block, Locus};

/// Type that is this much larger than the body's is a heading's.
const LARGER: f64 = 1.1;

/// The most characters of a heading, and of one that is only bold.
const HEADING_LENGTH: usize = 200;
const BOLD_LENGTH: usize = 80;

/// No column is narrower than this share of the page.
const NARROWEST: f64 = 0.2;

/// Lines whose left ends are within this many points are taken to share a column.
const INDENT: f64 = 48.0;

enum Unit {
    Text(Paragraph),
    Table(Vec<Line>),
}

struct Paragraph {
    text: String,
    /// The bytes at which its pages begin.
    turns: Vec<(usize, Locus)>,
    last: Span,
    is_bold: bool,
}

pub fn write(pages: Vec<Page>, writer: &mut Writer) {
    let narrowest = NARROWEST * pages.first().map_or(0.0, |it| it.area.width());
    let spans = Vec::from_iter(pages.into_iter().flat_map(|it| it.spans));
    let (pitch, spelling, size) =
        (Pitch::of(spans.iter()), Spelling::of(&spans), body_size(spans.iter()));
    let parts = parts(spans, pitch);
    let flow = Flow { pitch, spelling, size, edges: edges(&parts, narrowest) };
    let mut units = Vec::new();
    for part in parts {
        match part {
            Part::Line(line) => flow.add(&mut units, line),
            Part::Table(rows) => units.push(Unit::Table(flow.table(&rows))),
        }
    }
    let headings = Headings::of(&units, size);
    for unit in units {
        match unit {
            Unit::Table(lines) => writer.table(lines, false),
            Unit::Text(mut it) => {
                let text = after_bullet(&it.text).filter(|text| !text.is_empty());
                let block = text.map_or_else(|| headings.block(&it), |_| Block::Item(1));
                let cut = text.map_or(0, |text| it.text.len() - text.len());
                let mut turns = it.turns.drain(..).map(|(at, page)| (at.saturating_sub(cut), page));
                turns.next().into_iter().for_each(|(_, page)| writer.at(page));
                writer.block_across(block, &it.text[cut..], turns);
            }
        }
    }
}

/// By where lines begin, in steps of [`INDENT`]: where the long ones among them end.
fn edges(parts: &[Part], narrowest: f64) -> BTreeMap<i64, f64> {
    let mut ends = BTreeMap::<i64, Vec<f64>>::new();
    for part in parts {
        if let Part::Line(line) = part
            && line.right - line.left > narrowest
        {
            let step = (line.left / INDENT) as i64;
            (step - 1..=step + 1).for_each(|near| ends.entry(near).or_default().push(line.right));
        }
    }
    // A few lines, such as a title over two columns, reach further than the rest may.
    let edge = |mut ends: Vec<f64>| {
        ends.sort_by(f64::total_cmp);
        ends[ends.len() * 4 / 5]
    };
    ends.into_iter().map(|(step, ends)| (step, edge(ends))).collect()
}

struct Flow {
    pitch: Pitch,
    spelling: Spelling,
    /// That of the body's type.
    size: f64,
    edges: BTreeMap<i64, f64>,
}

impl Flow {
    fn add(&self, units: &mut Vec<Unit>, line: Span) {
        // A paragraph goes on past the footnotes of its page.
        let is_a_footnote = |unit: &&mut Unit| matches!(unit, Unit::Text(it) if it.last.page < line.page && it.last.size * LARGER < line.size.min(self.size));
        match units.iter_mut().rev().take(20).find(|it| !is_a_footnote(it)) {
            Some(Unit::Text(open)) if self.goes_on(&open.last, &line) => {
                self.spelling.open(&mut open.text, &line.text);
                open.turns.push((open.text.len(), Locus::Page { page: line.page }));
                open.text += &line.text;
                (open.is_bold, open.last) = (open.is_bold && line.is_bold, line);
            }
            _ => units.push(Unit::Text(Paragraph {
                text: line.text.clone(),
                turns: vec![(0, Locus::Page { page: line.page })],
                is_bold: line.is_bold,
                last: line,
            })),
        }
    }

    fn goes_on(&self, last: &Span, next: &Span) -> bool {
        let is_open = !ends_a_sentence(&last.text);
        let is_marked = unnumbered(&next.text) != next.text || next.text.starts_with("- ");
        if !next.has_the_size_of(last)
            || after_bullet(&next.text).is_some()
            || (is_marked && !is_open)
        {
            return false;
        }
        let is_next_line = self.pitch.joins(last, next);
        if last.size > self.size * LARGER {
            return is_next_line && is_open && !is_marked;
        }
        let is_in_another_column = next.page > last.page || next.baseline < last.baseline;
        let is_mid_sentence = is_open && !is_marked && next.text.starts_with(char::is_lowercase);
        match is_next_line || is_in_another_column {
            true => {
                is_mid_sentence
                    || (self.was_wrapped(last, next) && (is_open || last.is_bold == next.is_bold))
            }
            false => is_mid_sentence && self.was_wrapped(last, next),
        }
    }

    fn was_wrapped(&self, last: &Span, next: &Span) -> bool {
        let word = next.text.chars().take_while(|&c| c != ' ' && !is_unspaced(c)).count();
        let word = (next.right - next.left) * word as f64 / next.text.chars().count() as f64;
        // A word's width is only estimated, and a Chinese character may take a comma along.
        let needed = word * 1.2 + 2.5 * next.size;
        self.edges
            .get(&((last.left / INDENT) as i64))
            .is_some_and(|&edge| last.right + needed > edge)
    }

    /// Without the head that each further page repeats, and with a row that a page cuts made whole.
    fn table(&self, rows: &[Vec<Vec<Span>>]) -> Vec<Line> {
        let (mut lines, mut last_page) = (Vec::<(usize, Vec<String>)>::new(), 0);
        let add = |text: &mut String, more: &str| {
            if !more.is_empty() {
                self.spelling.open(text, more);
                *text += more;
            }
        };
        let joined = |spans: &Vec<Span>| {
            let mut text = String::new();
            spans.iter().for_each(|span| add(&mut text, &span.text));
            text
        };
        for row in rows {
            let page = row.iter().flatten().map(|it| it.page).min().unwrap_or_default();
            let cells = Vec::from_iter(row.iter().map(joined));
            if lines.first().is_some_and(|(_, head)| *head == cells) {
                continue;
            }
            match lines.last_mut().filter(|_| page > last_page && cells[0].is_empty()) {
                Some((_, cut)) => {
                    cut.iter_mut().zip(&cells).for_each(|(cell, rest)| add(cell, rest))
                }
                None => lines.push((page, cells)),
            }
            last_page = page;
        }
        lines
            .into_iter()
            .map(|(page, cells)| Line::new(Some(Locus::Page { page }), cells))
            .collect()
    }
}

struct Headings {
    /// In whole points, the largest first.
    sizes: Vec<i64>,
    body: f64,
    /// Most of the text is not bold, so what is stands out.
    heeds_bold: bool,
}

impl Headings {
    fn of(units: &[Unit], body: f64) -> Self {
        let texts =
            units.iter().filter_map(|it| if let Unit::Text(it) = it { Some(it) } else { None });
        let large = texts.clone().filter(|it| it.last.size > body * LARGER);
        let mut sizes = Vec::from_iter(large.map(|it| it.last.size.round() as i64));
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        sizes.dedup();
        let length = |is_bold| -> usize {
            texts.clone().filter(|it| it.is_bold == is_bold).map(|it| it.text.len()).sum()
        };
        Self { sizes, body, heeds_bold: length(true) < length(false) }
    }

    fn block(&self, Paragraph { text, last, is_bold, .. }: &Paragraph) -> Block {
        let (length, is_open) = (text.chars().count(), !text.ends_with(['.', '。']));
        let rank = self.sizes.iter().position(|&it| it == last.size.round() as i64);
        match rank.filter(|_| last.size > self.body * LARGER) {
            Some(rank) if length <= HEADING_LENGTH && is_open => Block::Heading((rank + 1).min(5)),
            None if *is_bold && self.heeds_bold && length <= BOLD_LENGTH && is_open => {
                Block::Heading(6)
            }
            _ => Block::Paragraph,
        }
    }
}
