//! Table cells as statements, each named by its row and column. A cell that is too long to be a name
//! says something itself.

use super::sentence::sentences;
use super::statement::{Form, Statement, step};
use super::token::{Class, Token, tokens};
use super::{LEXICON, Region, Row};
use crate::base::short_hash;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

/// What stands in a place that the cell to the left, or the one above, reaches into.
pub const FROM_THE_LEFT: &str = "\u{2063}";
pub const FROM_ABOVE: &str = "\u{2064}";

/// A row longer than this, in bytes, is not quoted whole for each of its cells.
const ROW_QUOTE_LIMIT: usize = 600;

/// The most characters of a name, and the most words of one that ends like a sentence.
const NAME_LIMIT: usize = 80;
const NAME_WORDS: usize = 3;

/// The most columns that it may take to name a row.
const NAMING_COLUMNS: usize = 3;

#[derive(Default)]
pub struct Table {
    /// The head, then the body.
    rows: Vec<Line>,
    cells: Vec<String>,
}

struct Line {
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
        self.rows.push(Line { cells, origins, span });
    }

    pub fn statements(self, path: &[String], source: &str) -> Vec<Statement> {
        let Some(head) = self.rows.first() else { return Vec::new() };
        let is_counted = self.opens_with_a_count();
        let (name, naming) = self.naming_columns(usize::from(is_counted));
        let labels = self.rows.iter().zip(&naming).map(|(row, columns)| self.label(row, columns));
        let labels = Vec::from_iter(labels);
        let (mut found, mut carried) = (Vec::new(), HashSet::new());
        for (at, row) in self.rows.iter().enumerate().skip(1) {
            let (names, values): (Vec<_>, Vec<_>) =
                self.own_cells(at).partition(|(column, _)| naming[at].contains(column));
            let (saying, plain): (Vec<_>, Vec<_>) =
                names.into_iter().map(|(_, name)| name).partition(|name| says_something(name));
            // A cell that is a statement itself may be edited, and its row is still the same.
            let is_named = saying.is_empty() && !values.is_empty();
            let first = found.len();
            found.extend(saying.iter().flat_map(|name| row.sentences(path, name, source)));
            if let Some(name) = plain.first().filter(|_| values.is_empty()) {
                let span = row.quoted(source, name);
                found.extend(Statement::new(Form::Line, path, &labels[at], source, span));
            }
            let mut shared = Vec::new();
            for (column, value) in values {
                let (rows, columns) = self.extent(at, column);
                let into = if rows.len() == 1 { &mut found } else { &mut shared };
                let path = [path, &[spanned(&labels[rows])]].concat();
                let name = spanned(head.cells.get(columns.clone()).unwrap_or_default());
                into.extend(Statement::keyed(
                    &path,
                    &name,
                    value,
                    source,
                    row.quoted(source, value),
                ));
                carried.extend(columns);
            }
            if saying.iter().any(|name| is_prose(name)) {
                // A clause is told in its own words, and its number only counts the clauses.
                let is_count =
                    |it: &&mut Statement| is_counted && it.name() == Some(&head.cells[0]);
                found[first..]
                    .iter_mut()
                    .filter(is_count)
                    .for_each(|it| it.region = Region::Counter);
            } else {
                let name = if is_named { self.label(row, &name) } else { String::new() };
                let whole = Arc::new(row.whole(name, &labels[at], source));
                found[first..].iter_mut().for_each(|cell| cell.row = Some(whole.clone()));
            }
            found.append(&mut shared);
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
        let Line { cells, origins, .. } = &self.rows[row];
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
    fn names<'a>(&'a self, row: &'a Line, columns: &Range<usize>) -> impl Iterator<Item = &'a str> {
        let cells = row.origins.get(columns.clone()).unwrap_or_default().chunk_by(PartialEq::eq);
        cells.map(|same| self.rows[same[0].0].cells[same[0].1].as_str())
    }

    fn label(&self, row: &Line, naming: &Range<usize>) -> String {
        step(&Vec::from_iter(self.names(row, naming)).join(" "))
    }

    /// The column that names the rows, and for each row as few columns as tell it from the others. So
    /// a second row of one name changes nothing for the rest. Columns before `first` name nothing.
    fn naming_columns(&self, first: usize) -> (Range<usize>, Vec<Range<usize>>) {
        let heads = &self.rows[0].cells;
        let named = heads.iter().position(|head| LEXICON.layout.naming_heads.has_in_any_case(head));
        let variety = |at: usize| self.counts(&(at..at + 1)).len();
        let name =
            named.filter(|&at| at == first || variety(at) + 1 >= variety(first)).unwrap_or(first);
        let ends = name + 1..heads.len().min(first + NAMING_COLUMNS + 1);
        let wider = ends.map(|end| first..end);

        let mut naming = vec![None; self.rows.len()];
        for columns in std::iter::once(name..name + 1).chain(wider) {
            let counts = self.counts(&columns);
            for (row, naming) in self.rows.iter().zip(&mut naming).skip(1) {
                if naming.is_none() && counts[&Vec::from_iter(self.names(row, &columns))] == 1 {
                    *naming = Some(columns.clone());
                }
            }
            if naming[1..].iter().all(Option::is_some) {
                break;
            }
        }
        (name..name + 1, naming.into_iter().map(|it| it.unwrap_or(name..name + 1)).collect())
    }

    /// How many rows of the body have each text in some columns.
    fn counts(&self, columns: &Range<usize>) -> HashMap<Vec<&str>, usize> {
        let mut counts = HashMap::new();
        for row in &self.rows[1..] {
            *counts.entry(Vec::from_iter(self.names(row, columns))).or_default() += 1;
        }
        counts
    }

    /// Whether the first column has ranks or clause numbers, which say where a row is and not what.
    fn opens_with_a_count(&self) -> bool {
        let is_number = |cell: &str| !cell.contains(char::is_alphabetic);
        let counts = |row: &Line| matches!(&row.cells[..], [count, _, ..] if is_number(count));
        let names = |row: &Line| row.cells.get(1).is_some_and(|name| !is_number(name));
        let is_count = |head: &String| LEXICON.layout.counting_heads.has_in_any_case(head);
        let body = || self.rows[1..].iter();
        self.rows[0].cells.first().is_some_and(is_count) && body().all(counts) && body().any(names)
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

impl Line {
    fn whole(&self, name: String, label: &str, source: &str) -> Row {
        let quote = source.get(self.span.clone()).filter(|_| !self.has_marks());
        let print = short_hash(self.cells.iter().map(String::as_str));
        Row {
            name,
            label: label.into(),
            print,
            quote: quote.unwrap_or("").trim().into(),
            outer: None,
        }
    }

    fn has_marks(&self) -> bool {
        self.cells.iter().any(|it| it == FROM_ABOVE || it == FROM_THE_LEFT)
    }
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
        let alone = self.span.len() > ROW_QUOTE_LIMIT || self.has_marks();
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
