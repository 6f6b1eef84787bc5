//! Table cells as statements, each named by its row and column.

use std::collections::HashSet;
use std::ops::Range;

use super::statement::{Form, Statement, step};

/// A row longer than this, in bytes, is not quoted whole for each of its cells.
const ROW_QUOTE_LIMIT: usize = 600;

#[derive(Default)]
pub struct Table {
    /// The head, then the body.
    rows: Vec<(Vec<String>, Range<usize>)>,
    cells: Vec<String>,
}

impl Table {
    pub fn cell(&mut self, text: String) {
        self.cells.push(text.trim().to_owned());
    }

    pub fn end_row(&mut self, span: Range<usize>) {
        self.rows.push((std::mem::take(&mut self.cells), span));
    }

    pub fn statements(self, path: &[String], source: &str) -> Vec<Statement> {
        let Some(((columns, _), rows)) = self.rows.split_first() else { return Vec::new() };
        let naming = naming_columns(columns.len(), rows);
        let mut found = Vec::new();
        for (cells, span) in rows {
            let (names, values) = cells.split_at(naming.min(cells.len()));
            let label = step(&names.join(" "));
            if values.iter().all(String::is_empty) {
                found.extend(Statement::new(Form::Line, path, &label, source, span.clone()));
                continue;
            }
            let path = [path, &[label]].concat();
            for (column, value) in columns.iter().skip(naming).zip(values) {
                if !value.is_empty() {
                    let span = quoted(source, span.clone(), value);
                    found.extend(Statement::field(&path, column, value, source, span));
                }
            }
        }
        found
    }
}

/// How many leading columns it takes to tell the rows apart, leaving one for values.
fn naming_columns(width: usize, rows: &[(Vec<String>, Range<usize>)]) -> usize {
    let distinct = |n: usize| {
        let mut seen = HashSet::new();
        rows.iter().all(|(cells, _)| seen.insert(cells.get(..n)))
    };
    (1..width.min(4)).find(|&n| distinct(n)).unwrap_or(1)
}

fn quoted(source: &str, row: Range<usize>, value: &str) -> Range<usize> {
    let cell = (row.len() > ROW_QUOTE_LIMIT).then(|| source[row.clone()].find(value)).flatten();
    cell.map_or(row.clone(), |at| row.start + at..row.start + at + value.len())
}
