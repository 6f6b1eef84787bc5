//! CSV and TSV, as spreadsheets save them in any country.

use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord};

use super::grid::{CELL_LIMIT, Line};
use super::writer::Writer;
use super::{Reader, Unreadable};
use crate::text::{Document, Locus};

/// Of two that fit equally well, the later one is taken: a comma is the likeliest to be in a value.
const DELIMITERS: [u8; 4] = *b"|,;\t";

/// How many rows show the delimiter.
const SAMPLE: usize = 100;

pub struct Delimited;

impl Reader for Delimited {
    fn extensions(&self) -> &'static [&'static str] {
        &["csv", "tsv"]
    }

    fn media_types(&self) -> &'static [&'static str] {
        &["text/csv", "application/csv", "text/tab-separated-values"]
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        let text = super::text(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        let (delimiter, text) = declared(&text).unwrap_or_else(|| (delimiter(&text), &text));
        let (mut lines, mut row, mut width, mut last) = (Vec::new(), 0, 0, "");
        for record in records(text, delimiter) {
            let rest = &text[record.position().map_or(0, |it| it.byte() as usize)..];
            last = rest.trim_start_matches('\n');
            // The parser passes over empty lines, which a spreadsheet counts as rows.
            let empty = rest.len() - last.len();
            lines.extend((empty > 0).then(|| Line::new(None, [""])));
            row += empty + 1;
            lines.push(Line::new(Some(Locus::Row { row }), &record));
            width = width.max(record.len());
            if width * lines.len() > CELL_LIMIT {
                return Err(Unreadable::TooManyCells);
            }
        }
        if has_an_open_quote(last, delimiter) {
            let line = text[..text.len() - last.len()].matches('\n').count() + 1;
            return Err(Unreadable::OpenQuote { line });
        }
        let mut writer = Writer::default();
        writer.sheet(lines);
        writer.finish()
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

/// The delimiter in a first line such as Excel's `sep=;`, and the text below that.
fn declared(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    match first.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', delimiter] => Some((*delimiter, rest)),
        _ => None,
    }
}

/// The one that cuts the most rows into the same number of cells.
fn delimiter(text: &str) -> u8 {
    let fit = |&delimiter: &u8| {
        let mut rows_by_width = HashMap::<usize, usize>::new();
        for record in records(text, delimiter).take(SAMPLE).filter(|it| it.len() > 1) {
            *rows_by_width.entry(record.len()).or_default() += 1;
        }
        rows_by_width.into_values().max()
    };
    DELIMITERS.into_iter().max_by_key(fit).filter(|it| fit(it).is_some()).unwrap_or(b',')
}

/// A quote that is never closed makes one cell of the rest of the file, and of any row after that.
fn has_an_open_quote(last_row: &str, delimiter: u8) -> bool {
    records(&format!("{last_row}\nx"), delimiter).count() == 1 && !last_row.is_empty()
}
