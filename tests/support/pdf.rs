//! Sets text as a PDF, with running heads and page numbers, at any width of line and height of page.

#![allow(dead_code, reason = "each test binary uses its own part")]

/// In points. A Latin letter is half as wide as that, and a Chinese character as wide.
const SIZE: usize = 10;

#[derive(Clone, Copy)]
pub struct Layout {
    /// In Latin letters.
    pub width: usize,
    /// In lines.
    pub height: usize,
}

/// A paragraph that begins with "# " is a heading, and one with tabs a table's row. A `~` marks where a
/// word may be hyphenated.
pub fn typeset(paragraphs: &[impl AsRef<str>], Layout { width, height }: Layout) -> Vec<u8> {
    let mut lines = Vec::new();
    for paragraph in paragraphs.iter().map(AsRef::as_ref) {
        match paragraph.strip_prefix("# ") {
            Some(heading) => lines.push((14, heading.to_owned())),
            None if paragraph.contains('\t') => lines.push((SIZE, paragraph.into())),
            None => lines.extend(wrap(paragraph, width).into_iter().map(|it| (SIZE, it))),
        }
        lines.extend((!paragraph.contains('\t')).then(|| (SIZE, String::new())));
    }
    let pages = lines.len().div_ceil(height);
    let page = |(lines, number): (&[(usize, String)], usize)| {
        let mut drawn = show(8, 72, 770, "Harbor Ltd");
        for ((size, line), at) in lines.iter().zip(0..) {
            let cells = line.split('\t').zip(0..);
            drawn.extend(
                cells.map(|(cell, column)| show(*size, 72 + column * 130, 730 - at * 13, cell)),
            );
        }
        drawn + &show(8, 280, 30, &format!("Page {number} of {pages}"))
    };
    file(&Vec::from_iter(lines.chunks(height).zip(1..).map(page)))
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let columns = |text: &str| {
        text.trim_end_matches([' ', '~'])
            .chars()
            .map(|c| if c.is_ascii() { 1 } else { 2 })
            .sum::<usize>()
    };
    let mut lines = vec![String::new()];
    for piece in text.split_inclusive(|c: char| c == ' ' || c == '~' || !c.is_ascii()) {
        let last = lines.len() - 1;
        match lines[last].replace('~', "") + piece {
            longer if columns(&longer) <= width => lines[last] = longer,
            _ => lines.push(piece.into()),
        }
    }
    lines.iter().map(|line| line.trim_end().replace('~', "-")).collect()
}

/// Chinese is set in a font that is not in the file, as many Chinese programs do.
fn show(size: usize, x: usize, y: usize, text: &str) -> String {
    let (font, bytes) = match text.is_ascii() {
        true => ("/Latin", text.bytes().collect()),
        false => ("/Han", Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes))),
    };
    let hex = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    let scale = if text.is_ascii() { 83 } else { 100 };
    format!("BT {font} {size} Tf {scale} Tz {x} {y} Td <{hex}> Tj ET\n")
}

/// Each page as its drawing instructions.
pub fn file(pages: &[String]) -> Vec<u8> {
    let kids = String::from_iter((0..pages.len()).map(|at| format!("{} 0 R ", 4 + 2 * at)));
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Count {} /Kids [{kids}] /MediaBox [0 0 612 792] >>", pages.len()),
        "<< /Font << /Latin << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >> \
         /Han << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [\
         << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /DW 1000 /W [1 95 500] \
         /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> \
         /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >> >> >>"
            .to_owned(),
    ];
    for drawn in pages {
        let contents = objects.len() + 2;
        objects.push(format!(
            "<< /Type /Page /Parent 2 0 R /Resources 3 0 R /Contents {contents} 0 R >>"
        ));
        objects.push(format!("<< /Length {} >>\nstream\n{drawn}\nendstream", drawn.len()));
    }
    let (mut file, mut index) = ("%PDF-1.4\n".to_owned(), String::new());
    for (object, number) in objects.iter().zip(1..) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    file += &format!("xref\n0 {size}\n0000000000 65535 f \n{index}");
    (file + &format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n")).into()
}
