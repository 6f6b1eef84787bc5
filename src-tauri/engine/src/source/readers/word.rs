//! Documents of word processors. Tracked changes are read as if they had been accepted.

use std::io::{Cursor, read_to_string};

use anydoc::ConvertError;
use anydoc::model::{self, CellSlot, Inline, LinkTarget, Table};
use quick_xml::events::Event;

use super::grid::Line;
use super::writer::Writer;
use super::{Reader, Unreadable};
use crate::text::{Block, Document, FROM_ABOVE, FROM_THE_LEFT, Region};

/// The parts of a file that have the text around its body, by how their names begin.
const MARGINS: [(&str, Region, &str); 4] = [
    ("word/header", Region::Navigation, "running head"),
    ("word/footer", Region::Footer, "running foot"),
    ("word/comments.", Region::Sidebar, "comments"),
    ("styles.xml", Region::Footer, "running head or foot"),
];

pub struct Word;

impl Reader for Word {
    fn extensions(&self) -> &'static [&'static str] {
        &["docx", "docm", "odt"]
    }

    fn media_types(&self) -> &'static [&'static str] {
        &[
            "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
            "application/vnd.oasis.opendocument.text",
        ]
    }

    fn is_in(&self, bytes: &[u8]) -> bool {
        super::is_archive_with(bytes, r"word/document[0-9]?\.xml|mimetype.{0,60}opendocument\.text")
    }

    fn is_packed(&self) -> bool {
        true
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        let format = anydoc::Format::from_bytes(bytes).unwrap_or(anydoc::Format::Docx);
        let file = anydoc::to_document(bytes, format).map_err(|cause| match cause {
            ConvertError::Encrypted => Unreadable::Locked,
            ConvertError::ResourceLimit { .. } => Unreadable::TooMuchMemory,
            _ => Unreadable::Damaged,
        })?;
        let mut writer = Writer::default();
        write(&mut writer, &file.blocks, 0);
        file.notes.iter().for_each(|note| write(&mut writer, &note.blocks, 0));
        write_margins(&mut writer, bytes);
        let document = writer.finish()?;
        match document.text.trim().is_empty() && !file.assets.is_empty() {
            true => Err(Unreadable::Scanned),
            false => Ok(document),
        }
    }
}

/// `depth` is how many list items the blocks are in.
fn write(writer: &mut Writer, blocks: &[model::Block], depth: usize) {
    for block in blocks {
        match block {
            model::Block::Heading { level, content, .. } => {
                let text = text(writer, content);
                writer.block(Block::Heading(usize::from(*level).clamp(1, 6)), &text);
            }
            model::Block::Paragraph(content) => {
                let block = if depth > 0 { Block::Item(depth) } else { Block::Paragraph };
                text(writer, content).lines().for_each(|line| writer.block(block, line));
            }
            model::Block::List(list) => {
                list.items.iter().for_each(|item| write(writer, &item.blocks, depth + 1));
            }
            model::Block::Table(table) => write_table(writer, table),
            model::Block::BlockQuote(blocks) => write(writer, blocks, depth),
            model::Block::CodeBlock { text, .. } | model::Block::Math(text) => {
                text.lines().for_each(|line| writer.block(Block::Code, line));
            }
            model::Block::Rule => {}
        }
    }
}

fn write_table(writer: &mut Writer, table: &Table) {
    let cells = table.grid.iter().flatten().filter_map(|slot| match slot {
        CellSlot::Origin(cell) => Some(&cell.blocks),
        CellSlot::Covered { .. } => None,
    });
    let is_structure = |it: &_| matches!(it, model::Block::Table(_) | model::Block::Heading { .. });
    if table.grid.len() < 2 || cells.clone().flatten().any(is_structure) {
        // It only lays the page out.
        return cells.for_each(|blocks| write(writer, blocks, 0));
    }
    let mut lines = Vec::new();
    for row in &table.grid {
        let cell = |(column, slot): (usize, &CellSlot)| match slot {
            CellSlot::Origin(cell) => flattened(writer, &cell.blocks),
            CellSlot::Covered { origin_col, .. } if *origin_col < column => FROM_THE_LEFT.into(),
            CellSlot::Covered { .. } => FROM_ABOVE.into(),
        };
        lines.push(Line::new(None, row.iter().enumerate().map(cell)));
    }
    writer.table(lines, table.header_rows > 0);
}

fn flattened(writer: &mut Writer, blocks: &[model::Block]) -> String {
    let of = |block: &model::Block| match block {
        model::Block::Heading { content, .. } | model::Block::Paragraph(content) => {
            text(writer, content)
        }
        model::Block::List(list) => {
            Vec::from_iter(list.items.iter().map(|it| flattened(writer, &it.blocks))).join("; ")
        }
        model::Block::BlockQuote(blocks) => flattened(writer, blocks),
        model::Block::CodeBlock { text, .. } | model::Block::Math(text) => text.clone(),
        model::Block::Table(_) | model::Block::Rule => String::new(),
    };
    Vec::from_iter(blocks.iter().map(of)).join(" ")
}

/// What is struck out, where links lead and what pictures are said to show go to the margins.
fn text(writer: &mut Writer, content: &[Inline]) -> String {
    let mut said = String::new();
    for inline in content {
        match inline {
            Inline::Text { text, style } if style.strike => {
                writer.margin(Region::Struck, "struck out", text)
            }
            Inline::Image { alt, .. } => writer.margin(Region::Metadata, "picture", alt),
            Inline::Link { content, target } => {
                let words = text(writer, content);
                if let LinkTarget::External(address) = target {
                    writer.margin(Region::Markup, &words, address);
                }
                said += &words;
            }
            other => said += &model::inlines_to_plain_text(std::slice::from_ref(other)),
        }
    }
    said
}

/// The converter reads only the body, so the rest is taken from the archive itself.
fn write_margins(writer: &mut Writer, bytes: &[u8]) {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return };
    for at in 0..archive.len() {
        let Ok(part) = archive.by_index(at) else { continue };
        let is_it = |(start, ..): &&(&str, _, _)| part.name_raw().starts_with(start.as_bytes());
        if let Some((_, region, place)) = MARGINS.iter().find(is_it) {
            let text = paragraphs(&read_to_string(part).unwrap_or_default());
            text.lines().for_each(|line| writer.margin(*region, place, line));
        }
    }
}

/// The text of each `p` element, on a line of its own.
fn paragraphs(xml: &str) -> String {
    let (mut reader, mut text, mut depth) = (quick_xml::Reader::from_str(xml), String::new(), 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(it)) if it.local_name().as_ref() == "p" => depth += 1,
            Ok(Event::End(it)) if it.local_name().as_ref() == "p" => {
                depth -= 1;
                text.push('\n');
            }
            Ok(Event::Text(words)) if depth > 0 => text += &words,
            Ok(Event::GeneralRef(name)) if depth > 0 => {
                text += &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default();
            }
            Ok(Event::Eof) | Err(_) => return text,
            Ok(_) => {}
        }
    }
}
