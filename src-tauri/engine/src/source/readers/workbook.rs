//! Spreadsheets: each sheet's tables under its name. A row that a filter hides is read all the same.

use std::io::Cursor;
use std::sync::LazyLock;

use calamine::{Data, Dimensions, Range, Reader as _, SheetType, Sheets, StyleRange};
use chrono::NaiveTime;
use regex::Regex;

use super::grid::{CELL_LIMIT, Line};
use super::writer::Writer;
use super::{Reader, Unreadable};
use crate::text::{Block, Document, FROM_ABOVE, FROM_THE_LEFT, LEXICON, Locus, clip};

pub struct Workbook;

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

impl Reader for Workbook {
    fn extensions(&self) -> &'static [&'static str] {
        &["xlsx", "xlsm", "xls", "ods"]
    }

    fn media_types(&self) -> &'static [&'static str] {
        &[
            "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            "application/vnd.oasis.opendocument.spreadsheet",
        ]
    }

    fn is_in(&self, bytes: &[u8]) -> bool {
        super::is_archive_with(bytes, r"xl/workbook\.xml|mimetype.{0,60}opendocument\.spreadsheet")
    }

    fn is_packed(&self) -> bool {
        true
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        let mut book = open(bytes)?;
        let (mut writer, mut cells) = (Writer::default(), 0);
        let sheets = book.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
        for (at, name) in Vec::from_iter(sheets.map(|it| it.name.clone())).iter().enumerate() {
            let range = book.worksheet_range(name).map_err(|_| Unreadable::Damaged)?;
            cells += range.width() * range.height();
            if cells > CELL_LIMIT {
                return Err(Unreadable::TooManyCells);
            }
            let lines = lines(&mut book, name, &range);
            let is_unnamed =
                at == 0 && LEXICON.layout.unnamed_sheets.is_match(&name.to_lowercase());
            if !is_unnamed && !range.is_empty() {
                writer.at(Locus::Sheet { sheet: clip(name, usize::MAX), row: 1 });
                writer.block(Block::Heading(2), name);
            }
            writer.sheet(lines);
        }
        writer.finish()
    }
}

/// Each format is tried by itself, because only then does its error say that the file is locked.
fn open(bytes: &[u8]) -> Result<Book<'_>, Unreadable> {
    use calamine::{Ods, OdsError, Xls, XlsError, Xlsx, XlsxError};
    let file = || Cursor::new(bytes);
    calamine::open_workbook_auto_from_rs(file()).map_err(|_| {
        let is_locked = matches!(Xlsx::new(file()), Err(XlsxError::Password))
            || matches!(Ods::new(file()), Err(OdsError::Password))
            || matches!(Xls::new(file()), Err(XlsError::Password));
        if is_locked { Unreadable::Locked } else { Unreadable::Damaged }
    })
}

fn lines(book: &mut Book, sheet: &str, range: &Range<Data>) -> Vec<Line> {
    let (styles, merged) = match book {
        Sheets::Xlsx(book) => {
            (book.worksheet_style(sheet).ok(), book.merge_cells_by_sheet_name(sheet).ok())
        }
        Sheets::Xls(book) => (None, book.merge_cells_by_sheet_name(sheet).ok()),
        _ => (None, None),
    };
    let (top, left) = range.start().unwrap_or_default();
    let shown = |(cells, row): (&[Data], u32)| {
        let format = |column| format_at(styles.as_ref()?, row, column);
        Vec::from_iter(cells.iter().zip(left..).map(|(cell, column)| shown(cell, format(column))))
    };
    let mut rows = Vec::from_iter(range.rows().zip(top..).map(shown));
    merged.iter().flatten().for_each(|area| mark(&mut rows, area, (top, left)));
    let line =
        |(cells, row)| Line::new(Some(Locus::Sheet { sheet: clip(sheet, usize::MAX), row }), cells);
    rows.into_iter().zip(top as usize + 1..).map(line).collect()
}

fn format_at(styles: &StyleRange, row: u32, column: u32) -> Option<&str> {
    Some(&styles.get((row, column))?.number_format.as_ref()?.format_code)
}

/// Marks the places that a merged cell reaches into. `rows` begin at `origin` of the sheet.
fn mark(rows: &mut [Vec<String>], Dimensions { start, end }: &Dimensions, origin: (u32, u32)) {
    let within = |from: u32, to: u32, origin: u32| {
        from.checked_sub(origin).map(|first| (first as usize, to.saturating_sub(from) as usize + 1))
    };
    let Some((top, height)) = within(start.0, end.0, origin.0) else { return };
    let Some((left, width)) = within(start.1, end.1, origin.1) else { return };
    for (down, row) in rows.iter_mut().skip(top).take(height).enumerate() {
        for (across, cell) in row.iter_mut().skip(left).take(width).enumerate() {
            if cell.is_empty() && down + across > 0 {
                *cell = if across > 0 { FROM_THE_LEFT } else { FROM_ABOVE }.into();
            }
        }
    }
}

fn shown(cell: &Data, format: Option<&str>) -> String {
    match cell {
        Data::Float(number) => figure(*number, format.unwrap_or_default()),
        Data::DateTime(time)
            if time.is_datetime()
                && let Some(at) = time.as_datetime() =>
        {
            let pattern = match () {
                () if time.as_f64() < 1.0 => "%H:%M",
                () if at.time() == NaiveTime::MIN => "%Y-%m-%d",
                () => "%Y-%m-%d %H:%M",
            };
            at.format(pattern).to_string()
        }
        Data::DateTimeIso(time) => time.trim_end_matches("T00:00:00").into(),
        other => other.to_string(),
    }
}

/// With the per cent sign or the currency of its `format`. It is not rounded as that may say,
/// because rounding would hide a change.
fn figure(number: f64, format: &str) -> String {
    static CURRENCY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\[\$(?<named>[^-\]]*)[^\]]*\]|(?<sign>\p{Sc})").expect("the pattern is valid")
    });
    // Spreadsheets keep 15 digits, and the rest is the noise of binary fractions.
    let exact = |number: f64| format!("{number:.14e}").parse().unwrap_or(number);
    let found = CURRENCY.captures(format);
    let currency = found.as_ref().and_then(|it| it.name("named").or(it.name("sign")));
    match currency.map_or("", |it| it.as_str()) {
        _ if format.contains('%') && !format.contains("\"%") => {
            format!("{}%", exact(number * 100.0))
        }
        code if code.contains(char::is_alphabetic) => format!("{} {code}", exact(number)),
        sign => format!("{}{sign}{}", if number < 0.0 { "-" } else { "" }, exact(number.abs())),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_figure_keeps_its_unit_and_all_its_digits() {
        for (number, format, shown) in [
            (0.1 + 0.2, "General", "0.3"),
            (0.075, "0%", "7.5%"),
            (19.996, "\"$\"#,##0.00", "$19.996"),
            (-5.0, "[$€-407]0.00", "-€5"),
            (20.0, "0.00 [$CHF]", "20 CHF"),
            (20.0, "[$-409]0", "20"),
        ] {
            assert_eq!(super::figure(number, format), shown);
        }
    }
}
