//! A table of data as rows of plain cells, the first row its head.

use dom_query::NodeRef;
use regex::Regex;

use super::write::extract;
use crate::text::{Block, clip};

/// A table with a longer cell than this, in bytes, only lays a page out.
const CELL_LIMIT: usize = 1000;

const COLUMN_LIMIT: usize = 64;

/// `None` for a table that is there for layout.
pub fn rows(table: NodeRef, ignored: &[Regex]) -> Option<Vec<Vec<String>>> {
    if table.is("[role=presentation]") || table.descendants_it().any(|it| it.is("table, h1, pre")) {
        return None;
    }
    let elements = Vec::from_iter(table.descendants_it().filter(|it| it.has_name("tr")));
    let mut carried = Vec::new();
    let rows = elements.iter().map(|row| cells(*row, &mut carried, ignored));
    let mut rows: Vec<Vec<String>> = rows.collect::<Option<_>>()?;
    let width = rows.iter().map(Vec::len).max().filter(|&width| width > 1)?;

    let figureless = rows.len() > 1 && !rows[0].iter().any(|cell| cell.contains(char::is_numeric));
    let head_rows = elements.iter().take_while(|row| is_head(row)).count().min(rows.len() - 1);
    let head_rows = head_rows.max(usize::from(width > 2 && figureless));
    let head = |column: usize| {
        let mut names =
            Vec::from_iter(rows[..head_rows].iter().filter_map(|row| row.get(column)).cloned());
        names.dedup();
        clip(&names.join(" "), usize::MAX)
    };
    let head = (0..width).map(head).collect();
    rows.splice(..head_rows, [head]);
    Some(rows)
}

/// A row that a selector took out of its table, under that table's head.
pub fn lone_row(row: NodeRef, ignored: &[Regex]) -> Option<Vec<Vec<String>>> {
    let table = row.ancestors_it(Some(2)).find(|it| it.has_name("table"))?;
    let head = table
        .descendants_it()
        .find(|it| it.has_name("tr"))
        .filter(|it| is_head(it) && it.id != row.id)?;
    [head, row].into_iter().map(|row| cells(row, &mut Vec::new(), ignored)).collect()
}

fn is_head(row: &NodeRef) -> bool {
    let cells = row.element_children();
    row.is("thead *") || (cells.len() > 1 && cells.iter().skip(1).all(|cell| cell.has_name("th")))
}

/// `carried` has, for each column, a cell from above and how many more rows it spans.
fn cells(
    row: NodeRef,
    carried: &mut Vec<(String, usize)>,
    ignored: &[Regex],
) -> Option<Vec<String>> {
    let (mut cells, mut own) = (Vec::new(), row.children_it(false).filter(|it| it.is("td, th")));
    while cells.len() < COLUMN_LIMIT {
        if let Some((text, left @ 1..)) = carried.get_mut(cells.len()) {
            *left -= 1;
            cells.push(text.clone());
            continue;
        }
        let Some(cell) = own.next() else { return Some(cells) };
        let text = Some(text(cell, ignored)).filter(|text| text.len() <= CELL_LIMIT)?;
        let span = |name| {
            cell.attr(name)
                .and_then(|it| it.trim().parse().ok())
                .unwrap_or(1)
                .clamp(1, COLUMN_LIMIT)
        };
        for _ in 0..span("colspan") {
            carried.resize(carried.len().max(cells.len() + 1), <_>::default());
            carried[cells.len()] = (text.clone(), span("rowspan") - 1);
            cells.push(text.clone());
        }
    }
    own.next().is_none().then_some(cells)
}

/// A cell with only an icon in it says what the icon is labelled.
fn text(cell: NodeRef, ignored: &[Regex]) -> String {
    let lines = extract(&[cell], ignored);
    let text = Vec::from_iter(lines.lines().map(|line| Block::of(line).1)).join(" ");
    let label =
        |node: NodeRef| ["aria-label", "alt", "title"].iter().find_map(|name| node.attr(name));
    match text.is_empty() {
        true => clip(&cell.descendants_it().find_map(label).unwrap_or_default(), 80),
        false => text,
    }
}
