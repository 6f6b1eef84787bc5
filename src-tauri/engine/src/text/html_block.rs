//! HTML within Markdown, as the events that the same words would give without it. People write
//! Markdown between the tags, and wrap or unwrap a passage without changing what it says.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

/// How many bytes of a table are searched for its head.
const HEAD_LIMIT: usize = 2000;

/// What ends a stretch of text: a comment, a script, a style, or the tag of a block.
static BOUNDARY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?isx) <!--.*?--> | <script.*?</script> | <style.*?</style> | \z
        | < (?<closes>/)? (?<name> h[1-6] | t[dhr] | table | thead | tbody | tfoot | caption | [uod]l | li
            | d[td] | p | div | section | article | aside | header | footer | main | nav | center | pre
            | details | summary | blockquote | figure | figcaption | hr ) (?: [\s/] [^>]* )? >",
    )
    .expect("the pattern is valid")
});

/// Any tags and spaces that a text opens with. Markdown would take them for another block, or for code.
static OPENING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\s|</?[a-zA-Z][^>]*>)*").expect("the pattern is valid"));

/// Plays the block at `span` of `source` to `read`.
pub fn play(
    source: &str,
    span: Range<usize>,
    dialect: Options,
    read: &mut dyn FnMut(&Event, Range<usize>),
) {
    let block = &source[span.clone()];
    // A table that a blank line interrupts is in several blocks, and is read as lines.
    let has_table = ["<table", "</tr>", "</table>"].iter().all(|tag| block.contains(tag));
    let (mut at, mut row) = (span.start, span.start);
    let (mut items, mut is_one_line) = (0, false);
    for found in BOUNDARY.captures_iter(block) {
        let tag = span.start + found.get_match().start()..span.start + found.get_match().end();
        at += OPENING.find(&source[at..tag.start]).map_or(0, |it| it.end());
        for (event, part) in Parser::new_ext(&source[at..tag.start], dialect).into_offset_iter() {
            let is_block = matches!(
                event,
                Event::Start(Tag::Paragraph | Tag::List(_) | Tag::Item)
                    | Event::End(TagEnd::Paragraph | TagEnd::List(_) | TagEnd::Item)
            );
            if !(is_one_line && is_block) {
                read(&event, at + part.start..at + part.end);
            }
        }
        at = tag.end;

        let name = found.name("name").map(|it| it.as_str().to_lowercase()).unwrap_or_default();
        let level = name.strip_prefix('h').and_then(|it| it.parse::<usize>().ok()?.try_into().ok());
        let closes = found.name("closes").is_some();
        let end = match name.as_str() {
            "td" | "th" if has_table => Some(TagEnd::TableCell),
            _ => level.map(TagEnd::Heading),
        };
        match (name.as_str(), end) {
            (_, Some(end)) => {
                let was_open = std::mem::replace(&mut is_one_line, !closes);
                if was_open {
                    read(&Event::End(end), tag);
                }
            }
            _ if is_one_line => read(&Event::SoftBreak, tag),
            ("tr", _) if has_table && closes => read(&Event::End(TagEnd::TableRow), row..tag.end),
            ("tr", _) => row = tag.start,
            ("table", _) if has_table && closes => read(&Event::End(TagEnd::Table), tag),
            ("table", _) if has_table && !opens_with_a_head(&source[tag.end..span.end]) => {
                read(&Event::End(TagEnd::TableHead), tag);
            }
            ("li", _) if !closes => {
                items += 1;
                read(&Event::Start(Tag::Item), tag);
            }
            ("li", _) if items > 0 => {
                items -= 1;
                read(&Event::End(TagEnd::Item), tag);
            }
            _ => {}
        }
    }
    (0..items).for_each(|_| read(&Event::End(TagEnd::Item), span.clone()));
}

fn opens_with_a_head(table: &str) -> bool {
    let opening = &table[..table.floor_char_boundary(HEAD_LIMIT)];
    let first = opening.split("</tr>").next().unwrap_or(opening);
    first.contains("<thead") || !first.contains("<td")
}
