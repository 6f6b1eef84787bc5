//! Table cells as statements, each named by its row and column. A cell that is too long to be a name
//! says something itself.

use std::collections::HashSet;
use std::ops::Range;

use super::LEXICON;
use super::sentence::sentences;
use super::statement::{Form, Statement, step};
use super::token::{Class, Token, tokens};

/// What stands in a place that the cell to the left, or the one above, reaches into.
pub const FROM_THE_LEFT: &str = "\u{2063}";
pub const FROM_ABOVE: &str = "\u{2064}";

/// A row longer than this, in bytes, is not quoted whole for each of its cells.
const ROW_QUOTE_LIMIT: usize = 600;

/// The most characters of a name, and the most words of one that ends like a sentence.
const NAME_LIMIT: usize = 80;
const NAME_WORDS: usize = 3;

#[derive(Default)]
pub struct Table {
    /// The head, then the body.
    rows: Vec<Row>,
    cells: Vec<String>,
}

struct Row {
    cells: Vec<String>,
    /// For each place, the row and column of the cell that fills it.
    origins: Vec<(usize, usize)>,
    span: Range<usize>,
}

/// Whether a cell is running text, as a clause of a contract is, and no name.
fn is_prose(cell: &str) -> bool {
    cell.chars().count() > NAME_LIMIT
        || cell.contains('。')
        || (cell.ends_with(['.', '!']) && cell.split(' ').count() > NAME_WORDS)
}

/// Whether a cell that names a row or a column is a statement too.
pub fn says_something(cell: &str) -> bool {
    is_prose(cell) || states_a_figure(cell)
}

/// Whether a name has a figure of its own, as "Up to 500 calls"
/// does. The figure in "Ubuntu 22.04 server images" is part of a name.
fn states_a_figure(cell: &str) -> bool {
    if !cell.contains(char::is_numeric) {
        return false;
    }
    let tokens = tokens(cell);
    let is_stated = |pair: &[Token]| {
        pair[1].class == Class::Number && !(pair[0].class == Class::Word && pair[0].capitalised)
    };
    let words = tokens.iter().filter(|token| !token.is_value()).count();
    words >= NAME_WORDS && tokens.windows(2).any(is_stated)
}

impl Table {
    pub fn cell(&mut self, text: String) {
        self.cells.push(text.trim().to_owned());
    }

    pub fn end_row(&mut self, span: Range<usize>) {
        let (cells, mut origins) = (std::mem::take(&mut self.cells), Vec::new());
        for (column, cell) in cells.iter().enumerate() {
            let reached = match cell.as_str() {
                FROM_THE_LEFT => origins.last(),
                FROM_ABOVE => self.rows.last().and_then(|above| above.origins.get(column)),
                _ => None,
            };
            origins.push(reached.copied().unwrap_or((self.rows.len(), column)));
        }
        self.rows.push(Row { cells, origins, span });
    }

    pub fn statements(self, path: &[String], source: &str) -> Vec<Statement> {
        let Some(head) = self.rows.first() else { return Vec::new() };
        let naming = self.naming_columns();
        let labels = Vec::from_iter(self.rows.iter().map(|row| self.label(row, &naming)));
        let (mut found, mut carried) = (Vec::new(), HashSet::new());
        for (at, row) in self.rows.iter().enumerate().skip(1) {
            let (names, values): (Vec<_>, Vec<_>) =
                self.own_cells(at).partition(|(column, _)| naming.contains(column));
            if names.iter().any(|(_, name)| says_something(name)) || says_something(&labels[at]) {
                found.extend(names.iter().flat_map(|(_, name)| row.sentences(path, name, source)));
            } else if values.is_empty() && !names.is_empty() {
                let span = row.quoted(source, names[0].1);
                found.extend(Statement::new(Form::Line, path, &labels[at], source, span));
            }
            for (column, value) in values {
                let (rows, columns) = self.extent(at, column);
                let path = [path, &[spanned(&labels[rows])]].concat();
                let name = spanned(head.cells.get(columns.clone()).unwrap_or_default());
                found.extend(Statement::keyed(
                    &path,
                    &name,
                    value,
                    source,
                    row.quoted(source, value),
                ));
                carried.extend(columns);
            }
        }
        // Pages put a clause into the head as they do into any other row.
        let says_more = |&(column, cell): &(usize, &str)| {
            says_something(cell) || (!carried.contains(&column) && cell.contains(char::is_numeric))
        };
        let heads = self.own_cells(0).filter(says_more);
        heads.flat_map(|(_, cell)| head.sentences(path, cell, source)).chain(found).collect()
    }

    /// The cells that begin in a row and have text, each with its column.
    fn own_cells(&self, row: usize) -> impl Iterator<Item = (usize, &str)> {
        let Row { cells, origins, .. } = &self.rows[row];
        let cells = cells.iter().map(String::as_str).enumerate();
        cells.filter(move |&(column, cell)| origins[column] == (row, column) && !cell.is_empty())
    }

    /// The rows and the columns that a cell covers.
    fn extent(&self, row: usize, column: usize) -> (Range<usize>, Range<usize>) {
        let own = (row, column);
        let rows = self.rows[row..].iter().take_while(|it| it.origins.get(column) == Some(&own));
        let columns = self.rows[row].origins[column..].iter().take_while(|&&it| it == own);
        (row..row + rows.count(), column..column + columns.count())
    }

    /// The text in some columns of a row, that of each cell once.
    fn names<'a>(&'a self, row: &'a Row, columns: &Range<usize>) -> impl Iterator<Item = &'a str> {
        let cells = row.origins.get(columns.clone()).unwrap_or_default().chunk_by(PartialEq::eq);
        cells.map(|same| self.rows[same[0].0].cells[same[0].1].as_str())
    }

    fn label(&self, row: &Row, naming: &Range<usize>) -> String {
        step(&Vec::from_iter(self.names(row, naming)).join(" "))
    }

    /// The columns that tell the rows apart: one with a naming head, or else as few leading ones as do.
    fn naming_columns(&self) -> Range<usize> {
        let distinct = |columns: &Range<usize>| {
            let mut seen = HashSet::new();
            self.rows[1..].iter().all(|row| seen.insert(Vec::from_iter(self.names(row, columns))))
        };
        let heads = &self.rows[0].cells;
        let named = heads.iter().position(|head| LEXICON.layout.naming_heads.has_in_any_case(head));
        let leading = (1..heads.len().min(4)).map(|end| 0..end);
        named.map(|at| at..at + 1).into_iter().chain(leading).find(distinct).unwrap_or(0..1)
    }
}

/// One name for the rows or columns that a cell spans.
fn spanned(names: &[String]) -> String {
    let mut names = Vec::from_iter(names.iter().map(String::as_str).filter(|it| !it.is_empty()));
    names.dedup();
    match names[..] {
        [first, _, _, _, .., last] => format!("{first} – {last}"),
        _ => names.join(", "),
    }
}

impl Row {
    fn sentences(&self, path: &[String], cell: &str, source: &str) -> Vec<Statement> {
        let texts = sentences(cell, &[]).into_iter().map(|range| &cell[range]);
        let mut from = self.span.start;
        let statement = |text: &str| {
            let span = self.find(source, from, text).unwrap_or(self.span.clone());
            from = from.max(span.start);
            Statement::new(Form::Sentence, path, text, source, span)
        };
        texts.filter_map(statement).collect()
    }

    /// The whole row, unless it is long or has marks that are not the source's own.
    fn quoted(&self, source: &str, cell: &str) -> Range<usize> {
        let is_mark = |it: &String| it == FROM_ABOVE || it == FROM_THE_LEFT;
        let alone = self.span.len() > ROW_QUOTE_LIMIT || self.cells.iter().any(is_mark);
        alone
            .then(|| self.find(source, self.span.start, cell))
            .flatten()
            .unwrap_or(self.span.clone())
    }

    fn find(&self, source: &str, from: usize, text: &str) -> Option<Range<usize>> {
        let at = from + source[from..self.span.end].find(text)?;
        Some(at..at + text.len())
    }
}
