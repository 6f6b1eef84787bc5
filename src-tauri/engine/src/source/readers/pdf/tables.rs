//! Tells a document's tables from its running text. Cells are drawn one after another, so a span that
//! stands to the right of the one before it opens a cell, and one directly below goes on with it.

use std::collections::HashMap;
use std::ops::Range;

use super::span::{Pitch, Span, after_bullet, ends_a_sentence};
use crate::text::clause::unnumbered;

/// More lines than this are a column of the page.
const CELL_LINES: usize = 20;

/// With more characters than this, what follows a number is a clause and no value.
const VALUE_LENGTH: usize = 30;

/// Its lines. It has at least one.
type Cell = Vec<Span>;

/// Cells side by side or, if there is only one, lines of text.
type Row = Vec<Cell>;

pub enum Part {
    Line(Span),
    /// Each row has a place for every column, with the lines that stand there.
    Table(Vec<Vec<Vec<Span>>>),
}

pub fn parts(spans: Vec<Span>, pitch: Pitch) -> Vec<Part> {
    let (rows, mut parts) = (rows(spans, pitch), Vec::new());
    let mut rest = &rows[..];
    while !rest.is_empty() {
        let (run, after) = rest.split_at(table_length(rest).max(1));
        match columns(run) {
            Some(columns) => {
                parts.push(Part::Table(run.iter().map(|it| placed(it, &columns)).collect()))
            }
            None => parts.extend(run.iter().flat_map(lines).map(Part::Line)),
        }
        rest = after;
    }
    parts
}

fn rows(spans: Vec<Span>, pitch: Pitch) -> Vec<Row> {
    let mut rows = Vec::<Row>::new();
    for span in spans {
        let follows_a_row = rows.iter().nth_back(1).is_some_and(is_tabular);
        let Some(row) = rows.last_mut().filter(|row| row[0][0].page == span.page) else {
            rows.push(vec![vec![span]]);
            continue;
        };
        let (own, before) =
            (row.len() - 1, row.iter().nth_back(1).map_or(f64::MIN, |it| extent(it).end));
        let last = &row[own][row[own].len() - 1];
        if pitch.joins(last, &span) && span.has_the_size_of(last) && span.left >= before {
            row[own].push(span);
        } else if span.left < last.right - 1.0 || !is_beside(row, &span) {
            rows.push(vec![vec![span]]);
        } else if let Some(first) = first_line_beside(row, &span, follows_a_row) {
            let cell = row[0].split_off(first);
            rows.push(vec![cell, vec![span]]);
        } else {
            row.push(vec![span]);
        }
    }
    rows
}

/// A taller cell may begin above the ones before it, but not by the height of a page's column.
fn is_beside(row: &Row, span: &Span) -> bool {
    let top = row.iter().map(|cell| cell[0].top()).fold(f64::MAX, f64::min);
    let bottom = row.iter().flatten().map(|it| it.baseline).fold(f64::MIN, f64::max);
    span.top() < bottom && span.baseline > top - span.size * (CELL_LINES / 2) as f64
}

/// Where a row's first cell begins, if lines of the text above have been taken for part of it. Such
/// lines reach over the cell that `span` opens or, above a table, are too high to be centred on it.
fn first_line_beside(row: &Row, span: &Span, follows_a_row: bool) -> Option<usize> {
    let [lines] = &row[..] else { return None };
    let (last, above) = lines.split_last()?;
    let highest = span.top() - (last.baseline - span.baseline).max(0.0);
    let is_text = |it: &Span| it.right > span.left || (!follows_a_row && it.baseline <= highest);
    above.iter().rposition(is_text).map(|at| at + 1)
}

fn extent(cell: &Cell) -> Range<f64> {
    let left = cell.iter().map(|it| it.left).fold(f64::MAX, f64::min);
    left..cell.iter().map(|it| it.right).fold(f64::MIN, f64::max)
}

/// A list's bullet and a clause's number stand beside their text as cells do.
fn is_tabular(row: &Row) -> bool {
    let is_listed = match &row[..] {
        [mark, text] => {
            let (mark, words) = (&mark[0].text, &text[0].text);
            let is_clause = words.chars().count() > VALUE_LENGTH || ends_a_sentence(words);
            after_bullet(mark) == Some("")
                || ["-", "–", "o"].contains(&mark.as_str())
                || (unnumbered(&format!("{mark} Text")) == "Text"
                    && (is_clause || mark.ends_with(['.', ')'])))
        }
        _ => false,
    };
    row.len() > 1 && !is_listed && row.iter().all(|cell| cell.len() <= CELL_LINES)
}

/// How many of the first `rows` may be one table. A row in its midst may have only its name.
fn table_length(rows: &[Row]) -> usize {
    let Some(head) = rows.first().filter(|it| is_tabular(it)) else { return 0 };
    let is_a_name = |at: usize| {
        matches!(&rows[at][..], [cell] if extent(cell).end < extent(&head[1]).start && cell[0].has_the_size_of(&rows[at - 1][0][0]))
            && rows.get(at + 1).is_some_and(is_tabular)
    };
    (1..rows.len()).find(|&at| !is_tabular(&rows[at]) && !is_a_name(at)).unwrap_or(rows.len())
}

/// Where the columns are, by the fullest rows that are not mere exceptions. `None` if the cells do
/// not line up.
fn columns(rows: &[Row]) -> Option<Vec<Range<f64>>> {
    let mut counts = HashMap::<usize, usize>::new();
    rows.iter().for_each(|row| *counts.entry(row.len()).or_default() += 1);
    let usual = counts
        .into_iter()
        .filter(|&(width, count)| count * 5 >= rows.len() || width == rows[0].len());
    let width = usual.map(|(width, _)| width).max().filter(|_| rows.len() > 1)?;
    let column = |at: usize| {
        let extents = rows.iter().filter(|row| row.len() == width).map(|row| extent(&row[at]));
        extents.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    };
    let columns: Vec<_> = (0..width).map(column).collect::<Option<_>>()?;
    columns.windows(2).all(|pair| pair[0].end <= pair[1].start + 1.0).then_some(columns)
}

fn placed(row: &Row, columns: &[Range<f64>]) -> Vec<Vec<Span>> {
    let mut places = vec![Vec::new(); columns.len()];
    for cell in row {
        let own = extent(cell);
        let overlap =
            |at: &usize| own.end.min(columns[*at].end) - own.start.max(columns[*at].start);
        let best = (0..columns.len()).max_by(|a, b| overlap(a).total_cmp(&overlap(b)));
        places[best.unwrap_or(0)].extend_from_slice(cell);
    }
    places
}

/// A row that is not in a table, as whole lines.
fn lines(row: &Row) -> Vec<Span> {
    let mut lines = Vec::<Span>::new();
    for span in row.iter().flatten() {
        match lines.last_mut().filter(|last| span.is_level_with(last)) {
            Some(last) => last.extend(span),
            None => lines.push(span.clone()),
        }
    }
    lines
}
