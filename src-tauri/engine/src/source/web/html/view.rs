//! A whole page, as the user's filters show it.

use std::cell::Cell;
use std::collections::HashSet;

use dom_query::{Document as Dom, Matcher, NodeRef};
use regex::Regex;

use super::content::{self, Layout, Mark};
use super::frames::{self, FRAME_DEPTH, Frames};
use super::write::{extract, left_out};
use super::{Extract, Signs, assemble, is_closed, offers, parse, without};
use crate::base::http::SIZE_LIMIT;
use crate::domain::{Filters, SourceError};
use crate::source::web::filters::{ignored, selector};
use crate::text::{Block, Margin};

pub struct View<'a> {
    /// Without what the user drops.
    pub dom: Dom,
    pub signs: Signs,
    pub title: String,
    /// The page's own HTML.
    pub source: &'a str,
    filters: &'a Filters,
    ignored: Vec<Regex>,
    frames: Frames,
    dropped: Vec<Margin>,
    /// How many bytes of frames have been read. Each part of a page may show the same one.
    framed: Cell<usize>,
    /// How many frames it is inside.
    depth: usize,
}

impl<'a> View<'a> {
    pub fn open(source: &'a str, filters: &'a Filters) -> Result<Self, SourceError> {
        let (frames, source) = Frames::unpack(source);
        let dom = parse(source)?;
        assemble::assemble(&dom)?;
        let (signs, title) = (Signs::of(&dom), super::title(&dom));
        let unwanted = selector(&filters.drop)?.map(|it| outermost(&[dom.root()], &it));
        let unwanted = unwanted.unwrap_or_default();
        let dropped = left_out(&unwanted, "dropped");
        unwanted.iter().for_each(NodeRef::remove_from_parent);
        let (ignored, framed) = (ignored(filters)?, Cell::new(0));
        Ok(Self { dom, signs, title, source, filters, ignored, frames, dropped, framed, depth: 0 })
    }

    /// The elements that the user keeps, if they have chosen any.
    pub fn kept(&self) -> Result<Option<Vec<NodeRef<'_>>>, SourceError> {
        Ok(selector(&self.filters.keep)?.map(|keep| outermost(&[self.dom.root()], &keep)))
    }

    /// The elements that are each an item, if the user splits the page.
    pub fn parts(&self) -> Result<Option<Vec<NodeRef<'_>>>, SourceError> {
        let roots = self.kept()?.unwrap_or(vec![self.dom.root()]);
        Ok(selector(&self.filters.split)?.map(|split| outermost(&roots, &split)))
    }

    /// The `src` of each frame that would be read.
    pub fn frame_addresses(&self) -> Result<Vec<String>, SourceError> {
        let found = match self.parts()?.or(self.kept()?) {
            Some(chosen) => frames::within(&chosen, &Layout::new()),
            None => frames::within(&[self.dom.root()], &content::layout(&self.dom)),
        };
        let remote = found.iter().filter(|it| !it.has_attr("srcdoc"));
        Ok(remote.filter_map(|it| it.attr("src")).map(String::from).collect())
    }

    /// The main content, with all the rest as its margins. Fails for a page that is a wall.
    pub fn main_content(&self) -> Result<Extract, SourceError> {
        let mut layout = content::layout(&self.dom);
        let mut found = self.read(&[self.dom.root()], &mut layout)?;
        match self.depth {
            0 => self.signs.check(&found.text)?,
            _ => self.signs.check_frame(&found.text)?,
        }
        let (mut stated, mut seen) = (String::new(), HashSet::new());
        for line in offers::lines(&self.dom, &layout, &found.text) {
            let line = without(&line, &self.ignored, &mut found.margins);
            if !line.is_empty() && seen.insert(line.clone()) {
                stated += &Block::Paragraph.line(&line);
            }
        }
        found.text.insert_str(0, &stated);
        found.margins.extend_from_slice(&self.dropped);
        Ok(found)
    }

    /// The text of elements that the user has chosen, none of which is furniture.
    pub fn chosen(&self, nodes: &[NodeRef]) -> Result<Extract, SourceError> {
        self.read(nodes, &mut Layout::new())
    }

    /// Takes `chosen` out of the page, and gives all the text that is left.
    pub fn rest(&self, chosen: &[NodeRef]) -> Vec<Margin> {
        chosen.iter().for_each(NodeRef::remove_from_parent);
        [left_out(&[self.dom.root()], "not selected"), self.dropped.clone()].concat()
    }

    fn read(&self, roots: &[NodeRef], layout: &mut Layout) -> Result<Extract, SourceError> {
        let mut seen = HashSet::new();
        for frame in frames::within(roots, layout).into_iter().rev() {
            let address = frame.attr("src").map(String::from).filter(|it| seen.insert(it.clone()));
            let fetched = address.and_then(|it| self.frames.0.get(&it));
            if let Some(source) = frame.attr("srcdoc").as_deref().or(fetched.map(String::as_str)) {
                layout.insert(frame.id, Mark::Frame(self.framed(source).map_err(in_a_frame)?));
            }
        }
        Ok(extract(roots, layout, &self.ignored))
    }

    fn framed(&self, source: &str) -> Result<Extract, SourceError> {
        self.framed.update(|bytes| bytes + source.len());
        if self.depth == FRAME_DEPTH || self.framed.get() > SIZE_LIMIT * 2 {
            return Err(too_many_frames());
        }
        let inner = View { depth: self.depth + 1, ..View::open(source, self.filters)? };
        is_closed(inner.source)?;
        inner.main_content()
    }
}

pub fn too_many_frames() -> SourceError {
    SourceError::unreadable(t!("There are too many frames, or they are too large."))
}

/// Says that a frame is to blame, unless that has been said or the network is.
pub fn in_a_frame(cause: SourceError) -> SourceError {
    let advice = t!("If the frame does not matter, leave it out with `--drop`.");
    match cause {
        SourceError::Unreadable(cause) if !cause.ends_with(advice) => SourceError::Unreadable(t!(
            "A frame of the page cannot be read. {cause} {advice}",
            cause,
            advice
        )),
        other => other,
    }
}

/// The matches within `roots` that are not inside another.
pub(super) fn outermost<'a>(roots: &[NodeRef<'a>], matcher: &Matcher) -> Vec<NodeRef<'a>> {
    let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(roots.iter().rev().copied()));
    while let Some(node) = waiting.pop() {
        match node.is_element() && node.is_match(matcher) {
            true => found.push(node),
            false => waiting.extend(node.children_it(true)),
        }
    }
    found
}
