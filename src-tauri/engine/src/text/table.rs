//! Table cells as statements, each named by its row and column.

use std::collections::HashSet;
use std::ops::Range;

use super::statement::{Form, Statement, step};

/// A row longer than this, in bytes, is not quoted whole for each of its cells.
const ROW_QUOTE_LIMIT: usize = 600;

/// Heads of columns that name their rows, wherever they stand.
const NAMING_HEADS: &str =
    "name plan product vendor tier model item service 名称 套餐 产品 供应商 项目 型号";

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
        let naming = naming_columns(columns, rows);
        let mut found = Vec::new();
        for (cells, span) in rows {
            let names = cells.get(naming.clone()).unwrap_or_default();
            let values = columns
                .iter()
                .zip(cells)
                .enumerate()
                .filter(|(at, (_, it))| !naming.contains(at) && !it.is_empty());
            let values = Vec::from_iter(values.map(|(_, cell)| cell));
            let label = step(&names.join(" "));
            if values.is_empty() {
                found.extend(Statement::new(Form::Line, path, &label, source, span.clone()));
                continue;
            }
            let path = [path, &[label]].concat();
            for (column, value) in values {
                let span = quoted(source, span.clone(), value);
                found.extend(Statement::field(&path, column, value, source, span));
            }
        }
        found
    }
}

/// The columns that tell the rows apart: one with a naming head, or else as few leading ones as do.
fn naming_columns(heads: &[String], rows: &[(Vec<String>, Range<usize>)]) -> Range<usize> {
    let distinct = |columns: &Range<usize>| {
        let mut seen = HashSet::new();
        rows.iter().all(|(cells, _)| seen.insert(cells.get(columns.clone())))
    };
    let named = heads
        .iter()
        .position(|head| NAMING_HEADS.split(' ').any(|it| it.eq_ignore_ascii_case(head)));
    let leading = (1..heads.len().min(4)).map(|end| 0..end);
    named.map(|at| at..at + 1).into_iter().chain(leading).find(distinct).unwrap_or(0..1)
}

fn quoted(source: &str, row: Range<usize>, value: &str) -> Range<usize> {
    let cell = (row.len() > ROW_QUOTE_LIMIT).then(|| source[row.clone()].find(value)).flatten();
    cell.map_or(row.clone(), |at| row.start + at..row.start + at + value.len())
}
