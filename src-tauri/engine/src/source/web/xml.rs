//! What is asked of XML before OPML or records are read from it.

use quick_xml::Reader;
use quick_xml::events::Event;

const DEPTH_LIMIT: usize = 256;

/// Bare ampersands are common, and harmless.
pub fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader
}

/// A server may have printed a warning before the declaration. Within a page, it is a picture's.
pub fn declared_encoding(head: &str) -> Option<String> {
    let (before, rest) = head.split_at(head.find("<?xml")?);
    if before.to_ascii_lowercase().contains("<head") {
        return None;
    }
    let Event::Decl(declaration) = reader(rest).read_event().ok()? else {
        return None;
    };
    Some(declaration.encoding()?.ok()?.into_owned())
}

/// The name of the first element, without a prefix.
pub fn root(text: &str) -> Option<String> {
    let mut reader = reader(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().as_ref().into()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The root element without what is around it, if it is whole and not nested too deep.
pub fn whole_root(text: &str) -> Result<&str, String> {
    let (mut reader, mut depth, mut start) = (reader(text), 0, 0);
    loop {
        if depth == 0 {
            start = reader.buffer_position() as usize;
        }
        match reader.read_event() {
            Ok(Event::Start(_)) if depth < DEPTH_LIMIT => depth += 1,
            Ok(Event::Start(_)) => {
                return Err(t!("is nested more than {DEPTH_LIMIT} deep", DEPTH_LIMIT));
            }
            Ok(Event::End(_)) if depth > 1 => depth -= 1,
            Ok(Event::Empty(_)) if depth > 0 => {}
            Ok(Event::End(_) | Event::Empty(_)) => {
                return Ok(text.get(start..reader.buffer_position() as usize).unwrap_or(text));
            }
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_)) => {
                return Err(t!("is cut off").into());
            }
            Ok(_) => {}
            Err(cause) => {
                let line =
                    text.bytes().take(reader.error_position() as usize).filter(|&b| b == b'\n');
                return Err(t!("is not well-formed at line {} ({cause})", line.count() + 1, cause));
            }
        }
    }
}
