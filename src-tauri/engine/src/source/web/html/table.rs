//! A table of data as rows of plain cells, the first row its head. A cell is written once, however
//! many places it spans, so the text is never much larger than the page.

use dom_query::NodeRef;
use regex::Regex;

use super::content::Layout;
use super::element::is;
use super::sideline::sidelined;
use super::write::extract;
use crate::text::{Block, FROM_ABOVE, FROM_THE_LEFT, Margin, clip};

/// A table with a longer cell than this, in bytes, only lays a page out. So does one with more
/// columns, or with more places for each of its cells beyond those that any table may have.
const CELL_LIMIT: usize = 1000;
const COLUMN_LIMIT: usize = 64;
const PLACES_FOR_EACH: usize = 8;

/// The most characters of a head where it is repeated for a further column or row.
const REPEAT_LIMIT: usize = 120;

/// As HTML has it.
const COLSPAN_LIMIT: usize = 1000;

/// A cell, and the part of the grid that it covers. Each end is the first place beyond it.
struct Cell {
    text: String,
    row: usize,
    column: usize,
    end_row: usize,
    end_column: usize,
}

/// Reads cells, and keeps their margins.
pub struct Cells<'a> {
    layout: &'a Layout,
    ignored: &'a [Regex],
    pub margins: Vec<Margin>,
}

impl<'a> Cells<'a> {
    pub fn new(layout: &'a Layout, ignored: &'a [Regex]) -> Self {
        Self { layout, ignored, margins: Vec::new() }
    }

    /// Whether a row, or a group of rows, is part of the table's data.
    pub fn is_content(&self, node: NodeRef) -> bool {
        !self.layout.contains_key(&node.id) && sidelined(node).is_none()
    }

    fn text(&mut self, cell: NodeRef) -> String {
        let found = extract(&[cell], self.layout, self.ignored);
        self.margins.extend(found.margins);
        Vec::from_iter(found.text.lines().map(|line| Block::of(line).1.replace('\t', " ")))
            .join(" ")
    }
}

/// `None` for a table that is there for layout.
pub fn rows(table: NodeRef, reader: &mut Cells) -> Option<Vec<Vec<String>>> {
    let is_layout = |it: NodeRef| is!(it, "table, h1, pre, iframe");
    if is!(table, "[role=presentation]") || table.descendants_it().any(is_layout) {
        return None;
    }
    let is_data = |row: &NodeRef| {
        let is_in_data = |group: NodeRef| group.id == table.id || reader.is_content(group);
        is!(row, "tr:not(svg *, math *)")
            && reader.is_content(*row)
            && row.parent().is_some_and(is_in_data)
    };
    let elements = Vec::from_iter(table.descendants_it().filter(is_data));
    let cells = place(&elements, reader)?;
    let grid = grid(&cells, elements.len())?;
    let width = grid.iter().map(Vec::len).max().filter(|&width| width > 1)?;

    let first_row = || grid[0].iter().flatten();
    let figureless = grid.len() > 1 && !first_row().any(|it| it.text.contains(char::is_numeric));
    let head_rows = elements.iter().take_while(|row| is_head(row)).count().min(grid.len() - 1);
    let (head, body) = grid.split_at(head_rows.max(usize::from(width > 2 && figureless)));
    let body = body.iter().zip(head.len()..).map(|(places, row)| written(places, row, head.len()));
    Some([(0..width).map(|column| name(head, column)).collect()].into_iter().chain(body).collect())
}

/// Gives each cell the first free column of its row.
fn place(rows: &[NodeRef], reader: &mut Cells) -> Option<Vec<Cell>> {
    let (mut cells, mut reaching) = (Vec::<Cell>::new(), Vec::<usize>::new());
    let groups = rows.chunk_by(|a, b| a.parent().map(|it| it.id) == b.parent().map(|it| it.id));
    let mut row = 0;
    for group in groups {
        let last = row + group.len();
        for element in group {
            reaching.retain(|&at| cells[at].end_row > row);
            reaching.sort_by_key(|&at| cells[at].column);
            let mut column = 0;
            for node in element.children_it(false).filter(|it| is!(it, "td, th")) {
                for taken in reaching.iter().map(|&at| &cells[at]) {
                    if (taken.column..taken.end_column).contains(&column) {
                        column = taken.end_column;
                    }
                }
                let end_column = column + span(node, "colspan").clamp(1, COLSPAN_LIMIT);
                let end_row = match span(node, "rowspan") {
                    0 => last,
                    rows => last.min(row.saturating_add(rows)),
                };
                let text = reader.text(node);
                if text.len() > CELL_LIMIT || reaching.len() == COLUMN_LIMIT {
                    return None;
                }
                reaching.push(cells.len());
                cells.push(Cell { text, row, column, end_row, end_column });
                column = end_column;
            }
            row += 1;
        }
    }
    Some(cells)
}

fn span(cell: NodeRef, name: &str) -> usize {
    cell.attr(name).and_then(|it| it.trim().parse().ok()).unwrap_or(1)
}

/// The cell in each place. A column in which no cell begins is none: `colspan=100` only means "all".
fn grid(cells: &[Cell], rows: usize) -> Option<Vec<Vec<Option<&Cell>>>> {
    let mut starts = Vec::from_iter(cells.iter().map(|cell| cell.column));
    starts.sort_unstable();
    starts.dedup();
    let index = |column: usize| starts.partition_point(|&start| start < column);
    let mut allowed = COLUMN_LIMIT * COLUMN_LIMIT + cells.len() * PLACES_FOR_EACH;
    if starts.len() > COLUMN_LIMIT {
        return None;
    }
    let mut grid = vec![Vec::new(); rows];
    for cell in cells {
        let columns = index(cell.column)..index(cell.end_column);
        for places in &mut grid[cell.row..cell.end_row] {
            allowed =
                allowed.checked_sub(columns.len().max(columns.end.saturating_sub(places.len())))?;
            places.resize(places.len().max(columns.end), None);
            places[columns.clone()].fill(Some(cell));
        }
    }
    Some(grid)
}

/// What the rows of the head call a column.
fn name(head: &[Vec<Option<&Cell>>], column: usize) -> String {
    let part = |places: &Vec<Option<&Cell>>| {
        let cell = (*places.get(column)?)?;
        Some(clip(&cell.text, if continues(places, column) { REPEAT_LIMIT } else { usize::MAX }))
    };
    let mut parts = Vec::from_iter(head.iter().filter_map(part));
    parts.dedup();
    clip(&parts.join(" "), usize::MAX)
}

/// Whether the cell in `column` began further left.
fn continues(places: &[Option<&Cell>], column: usize) -> bool {
    let left = column.checked_sub(1).and_then(|left| places[left]);
    left.zip(places[column]).is_some_and(|(left, own)| std::ptr::eq(left, own))
}

/// The body begins at `first_row`, and no mark in it points into the head.
fn written(places: &[Option<&Cell>], row: usize, first_row: usize) -> Vec<String> {
    let write = |(column, cell): (usize, &Option<&Cell>)| match cell {
        None => String::new(),
        Some(_) if continues(places, column) => FROM_THE_LEFT.into(),
        Some(cell) if cell.row < row && row > first_row => FROM_ABOVE.into(),
        Some(cell) => cell.text.clone(),
    };
    places.iter().enumerate().map(write).collect()
}

/// The head of a table whose rows are written one by one.
pub struct Head(Vec<Cell>);

impl Head {
    pub fn of(table: NodeRef, reader: &mut Cells) -> Option<Self> {
        let first = table.descendants_it().find(|it| it.has_name("tr")).filter(is_head)?;
        place(&[first], reader).map(Self)
    }

    /// Below a cell that spans rows, a row alone does not show which column a cell is in.
    pub fn of_every_row(table: NodeRef, reader: &mut Cells) -> Option<Self> {
        let spans_rows = |it: NodeRef| it.attr("rowspan").is_some_and(|rows| rows.trim() != "1");
        Self::of(table, reader).filter(|_| !table.descendants_it().any(spans_rows))
    }

    /// `row` under the names of its own cells, unless it is a head itself.
    pub fn over(&self, row: NodeRef, reader: &mut Cells) -> Option<Vec<Vec<String>>> {
        let cells = place(&[Some(row).filter(|row| !is_head(row))?], reader)?;
        let name = |cell: &Cell| {
            let above =
                |head: &&Cell| head.column < cell.end_column && cell.column < head.end_column;
            let names = Vec::from_iter(self.0.iter().filter(above).take(4).map(|it| &*it.text));
            clip(&names.join(", "), REPEAT_LIMIT)
        };
        Some(vec![cells.iter().map(name).collect(), cells.into_iter().map(|it| it.text).collect()])
    }
}

fn is_head(row: &NodeRef) -> bool {
    let cells = row.element_children();
    is!(row, "thead *") || (cells.len() > 1 && cells.iter().skip(1).all(|cell| cell.has_name("th")))
}
