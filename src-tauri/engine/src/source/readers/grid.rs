//! Rows of cells as tables. A file seldom says where a table begins or whether it has a head, so
//! that is read from the cells.

use super::writer::Writer;
use crate::text::{Block, FROM_ABOVE, FROM_THE_LEFT, Locus, Region, clip};

/// The most cells in a file, counting the empty ones between the others.
pub const CELL_LIMIT: usize = 500_000;

/// How many rows show how wide a table is, and what is in its columns.
const SAMPLE: usize = 50;

/// The most letters beside a figure, as in "200 GB".
const UNIT_LETTERS: usize = 3;

pub struct Line {
    locus: Option<Locus>,
    cells: Vec<String>,
    has_a_gap_below: bool,
}

impl Line {
    pub fn new(locus: Option<Locus>, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let cells = cells.into_iter().map(|it| clip(it.as_ref(), usize::MAX)).collect();
        Self { locus, cells, has_a_gap_below: false }
    }

    /// The cells that have text of their own.
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| is_own(cell))
    }

    fn width(&self) -> usize {
        self.filled().count()
    }

    fn text(&self) -> String {
        Vec::from_iter(self.filled()).join(" ")
    }

    /// Names of columns may be years, but no other figures.
    fn may_be_a_head(&self) -> bool {
        let is_year = |cell: &str| cell.parse().is_ok_and(|year| (1900..2100).contains(&year));
        let are_periods = self.filled().filter(|cell| is_year(cell)).count() > 1;
        self.width() > 1
            && self.filled().all(|cell| !is_figure(cell) || are_periods && is_year(cell))
    }
}

fn is_own(cell: &str) -> bool {
    !["", FROM_ABOVE, FROM_THE_LEFT].contains(&cell)
}

fn is_figure(cell: &str) -> bool {
    cell.contains(char::is_numeric)
        && !cell.starts_with(char::is_alphabetic)
        && cell.matches(char::is_alphabetic).count() <= UNIT_LETTERS
}

/// The columns in which most of the first `lines` have a figure.
fn columns_of_figures(lines: &[Line]) -> Vec<usize> {
    let lines = &lines[..lines.len().min(SAMPLE)];
    let figures = |column: usize| {
        lines.iter().filter(|it| it.cells.get(column).is_some_and(|it| is_figure(it))).count()
    };
    let width = lines.iter().map(|it| it.cells.len()).max().unwrap_or(0);
    (0..width).filter(|&column| figures(column) * 2 > lines.len()).collect()
}

impl Writer {
    /// All of a sheet: tables with titles above them and empty rows anywhere.
    pub fn sheet(&mut self, lines: Vec<Line>) {
        for (number, mut lines) in tables(lines).into_iter().enumerate() {
            let body = lines.split_off(titles(&lines));
            for title in lines {
                let text = title.text();
                title.locus.into_iter().for_each(|locus| self.at(locus));
                match number {
                    _ if text.ends_with(['.', '。']) => self.block(Block::Paragraph, &text),
                    // With or without the title that an export puts on top, the rows are the same.
                    0 => self.margin(Region::Metadata, "title", &text),
                    _ => self.block(Block::Heading(3), &text),
                }
            }
            self.table(body, true);
        }
    }

    /// `is_likely_headed` decides for two columns of words, which may as well be names and values.
    pub fn table(&mut self, mut lines: Vec<Line>, is_likely_headed: bool) {
        lines.retain(|line| line.width() > 0);
        let width = drop_empty_columns(&mut lines);
        let is_headed = lines.len() > 1
            && lines[0].may_be_a_head()
            && (is_likely_headed || width > 2 || !columns_of_figures(&lines[1..]).is_empty());
        if is_headed {
            join_heads(&mut lines);
        } else if width > 1 {
            self.row(&vec![String::new(); width]);
        }
        for Line { locus, cells, .. } in lines {
            locus.into_iter().for_each(|locus| self.at(locus));
            match &cells[..] {
                [only] => self.block(Block::Paragraph, only),
                cells => self.row(cells),
            }
        }
        self.end_table();
    }
}

/// Cuts a sheet where, after an empty row, words come to stand over the columns that had figures.
/// Any other empty row is only space.
fn tables(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let (mut tables, mut table, mut gap) = (Vec::new(), Vec::<Line>::new(), None);
    for line in lines {
        if line.width() == 0 {
            table.last_mut().into_iter().for_each(|it| it.has_a_gap_below = true);
            gap = gap.or(Some(table.len()));
            continue;
        }
        if let Some(gap) = gap.take_if(|_| line.width() > 1)
            && line.may_be_a_head()
        {
            let body = table[..gap].get(titles(&table[..gap]) + 1..).unwrap_or_default();
            let figures = columns_of_figures(body);
            let is_named = |&column: &usize| {
                line.cells.get(column).is_some_and(|it| it.contains(char::is_alphabetic))
            };
            // One line such as "Exported: 5 May" under a title is part of the title.
            let is_a_table = body.len() > 1 || table[..gap].iter().any(Line::may_be_a_head);
            if is_a_table && !figures.is_empty() && figures.iter().all(is_named) {
                let titles = table.split_off(gap);
                tables.push(std::mem::replace(&mut table, titles));
            }
        }
        table.push(line);
    }
    tables.push(table);
    tables
}

/// How many lines stand above the head.
fn titles(lines: &[Line]) -> usize {
    let lines = &lines[..lines.len().min(SAMPLE)];
    let width = lines.iter().map(Line::width).max().unwrap_or(0);
    let is_narrow = |line: &Line| {
        let is_label = line.filled().next().is_some_and(|it| it.ends_with([':', '：']));
        let reach = line.cells.iter().filter(|it| !it.is_empty()).count();
        line.width() == 1
            || reach * 2 <= width
            || (line.width() < width && (is_label || line.has_a_gap_below || !line.may_be_a_head()))
    };
    let first_wide = lines.iter().position(|line| !is_narrow(line));
    first_wide.filter(|&at| lines[at].may_be_a_head()).unwrap_or(0)
}

/// Returns how many columns are left, which each line then has.
fn drop_empty_columns(lines: &mut [Line]) -> usize {
    let mut is_used = vec![false; lines.iter().map(|it| it.cells.len()).max().unwrap_or(0)];
    for line in &*lines {
        is_used.iter_mut().zip(&line.cells).for_each(|(is_used, cell)| *is_used |= is_own(cell));
    }
    let width = is_used.iter().filter(|&&it| it).count();
    for line in lines {
        let mut is_used = is_used.iter();
        line.cells.retain(|_| is_used.next() == Some(&true));
        line.cells.resize(width, String::new());
    }
    width
}

/// Spells out the head's merged cells. One that groups columns takes in the row below it.
fn join_heads(lines: &mut Vec<Line>) {
    let groups = lines[0].cells.iter().any(|it| it == FROM_THE_LEFT);
    let below = (groups && lines.len() > 2 && lines[1].may_be_a_head()).then(|| lines.remove(1));
    let (head, mut group) = (&mut lines[0].cells, String::new());
    for (column, name) in head.iter_mut().enumerate() {
        if name != FROM_THE_LEFT {
            group = std::mem::take(name);
        }
        let own = below.as_ref().map(|it| it.cells[column].as_str()).filter(|it| is_own(it));
        *name = format!("{group} {}", own.unwrap_or_default()).trim().into();
    }
    lines[1].cells.iter_mut().filter(|it| *it == FROM_ABOVE).for_each(String::clear);
}
