//! HTML as text: parsed within limits, and written as an extract of its content with all the rest
//! as margins.

mod assemble;
mod content;
mod control;
mod element;
mod frames;
mod furniture;
mod hidden;
mod mail;
mod noise;
mod offers;
mod picture;
mod regions;
mod sideline;
mod subject;
mod table;
mod target;
mod view;
mod wall;
mod weight;
mod write;

use std::sync::LazyLock;

use dom_query::{Document as Dom, NodeRef};
use html5ever::tendril::TendrilSink;
use regex::Regex;

use super::BodyText;
use crate::domain::SourceError;
use crate::text::{Block, LEXICON, Margin, Region, clip};

use content::Layout;
use element::template_content;
use write::extract;

pub use frames::{FRAME_DEPTH, Frames};
pub use mail::mail;
pub use noise::without;
pub use regions::{PageRegion, regions};
pub use target::is_file;
pub use view::{View, in_a_frame, too_many_frames};
pub use wall::{Signs, Wall, in_place_of, is_closed, wall_in};

/// Browsers stop nesting here too. The parser's time grows with the square of the depth.
const DEPTH_LIMIT: usize = 512;

/// How many bytes are parsed between two looks at the depth.
const CHUNK: usize = 2048;

/// All the text of some HTML: the lines of its content, and whatever else it says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extract {
    pub text: String,
    pub margins: Vec<Margin>,
}

impl Extract {
    /// Content that is blanked for the time being, as an ignored line is, counts too.
    pub fn has_content(&self) -> bool {
        let is_blanked =
            |it: &Margin| matches!(it.region, Region::Ignored | Region::Clock | Region::Counter);
        !self.text.is_empty() || self.margins.iter().any(is_blanked)
    }
}

pub fn parse(source: &str) -> Result<Dom, SourceError> {
    let mut parser = html5ever::parse_document(Dom::default(), <_>::default());
    let mut rest = source;
    while !rest.is_empty() {
        let chunk;
        (chunk, rest) = rest.split_at(rest.floor_char_boundary(CHUNK));
        parser.process(chunk.into());
        let root = parser.tokenizer.sink.sink.root();
        let inside = |node: &_| NodeRef::last_child(node).or_else(|| template_content(node));
        if std::iter::successors(Some(root), inside).nth(DEPTH_LIMIT).is_some() {
            return Err(too_deep());
        }
    }
    Ok(parser.finish())
}

fn too_deep() -> SourceError {
    SourceError::Unreadable(t!("The HTML is nested more than {DEPTH_LIMIT} deep.", DEPTH_LIMIT))
}

pub fn is_html(text: &str) -> bool {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?is)^\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(!doctype html|html|head|body|meta|title|script|div|main|article|p|h1|table)[\s>/]")
            .expect("the pattern is valid")
    });
    OPENING.is_match(text)
}

/// Whether a body is HTML, by its label or its looks.
pub fn is_page(body: &BodyText) -> bool {
    body.media_type().contains("html") || is_html(&body.text)
}

fn has_price(text: &str) -> bool {
    static PRICE: LazyLock<Regex> = LazyLock::new(|| {
        let currency = LEXICON.pages.currencies.pattern();
        Regex::new(&format!(r"[$€£¥￥₹]\s*[0-9]|[0-9]\s*(€|{currency})"))
            .expect("the pattern is valid")
    });
    PRICE.is_match(text)
}

pub fn declared_encoding(head: &str) -> Option<String> {
    let dom = parse(Some(head).filter(|head| head.trim_start().starts_with('<'))?).ok()?;
    let metas = dom.select("meta[charset], meta[http-equiv=content-type i]");
    metas.nodes().iter().find_map(|meta| {
        let labelled = || {
            let media: mime::Mime = meta.attr("content")?.parse().ok()?;
            Some(media.get_param(mime::CHARSET)?.to_string())
        };
        meta.attr("charset").map(String::from).or_else(labelled)
    })
}

fn title(dom: &Dom) -> String {
    clip(&dom.select_single("title").text(), 200)
}

/// The extract of a piece of HTML that is all content.
pub fn fragment(source: &str, ignored: &[Regex]) -> Result<Extract, SourceError> {
    Ok(extract(&[parse(source)?.root()], &Layout::new(), ignored))
}

/// The text of a piece of HTML, on one line.
pub fn inline(source: &str) -> Result<String, SourceError> {
    let lines = fragment(source, &[])?.text;
    Ok(Vec::from_iter(lines.lines().map(|line| Block::of(line).1)).join(" "))
}

/// The extract of text that is not HTML.
pub fn plain(text: &str, ignored: &[Regex]) -> Extract {
    let mut margins = Vec::new();
    let lines = text.lines().map(|line| without(&clip(line, usize::MAX), ignored, &mut margins));
    let lines = lines.filter(|line| !line.is_empty()).map(|line| Block::Paragraph.line(&line));
    Extract { text: lines.collect(), margins }
}
