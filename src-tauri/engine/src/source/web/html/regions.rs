//! A page cut into the parts that a user may want to keep, each with a selector that outlasts edits.

use dom_query::{Matcher, NodeId, NodeRef};
use serde::Serialize;
use ts_rs::TS;

use super::View;
use super::content::{self, Layout, Mark};
use super::element::{has_words, is, short_text};
use super::view::outermost;
use crate::domain::{Filters, SourceError};
use crate::source::web::is_random;
use crate::text::{Block, clip};

/// The most regions of a page, and the most characters that are shown of each.
const REGION_LIMIT: usize = 100;
const TEXT_LIMIT: usize = 400;

/// The most bytes of a heading that names a region.
const HEADING_LIMIT: usize = 120;

/// What ends the text under a heading, besides the next one.
const LANDMARKS: &str = "footer, nav, aside";

#[derive(Clone, Debug, Serialize, TS)]
pub struct PageRegion {
    /// Its heading, or what it is on the page, such as "footer". It may be empty.
    pub label: String,
    /// How it begins.
    pub text: String,
    /// Several are joined with commas to make a source's `keep`.
    pub selector: String,
    /// Whether it is read when nothing is chosen.
    pub is_content: bool,
    /// Whether the source's `keep` takes it in.
    pub is_kept: bool,
}

/// In the order of the page.
pub fn regions(source: &str, filters: &Filters) -> Result<Vec<PageRegion>, SourceError> {
    let view = View::open(source, filters)?;
    let (layout, body) = (content::layout(&view.dom), view.dom.body().unwrap_or(view.dom.root()));
    let is_content =
        |node: &NodeRef| node.ancestors_it(None).all(|it| !layout.contains_key(&it.id));
    let levels = (1..=6).map(|level| format!("h{level}"));
    let used = levels.filter(|it| view.dom.select(it).nodes().iter().any(is_content));
    // The title and the chapters under it.
    let headings = Vec::from_iter(used.take(2)).join(", ");
    let mut cutter = Cutter {
        body,
        layout: &layout,
        matcher: Matcher::new(&headings).ok(),
        headings,
        found: Vec::new(),
    };
    cutter.divide(body, "body");

    let kept = Vec::from_iter(view.kept()?.into_iter().flatten().map(|it| it.id));
    let is_kept = |node: &NodeRef| {
        kept.contains(&node.id) || node.ancestors_it(None).any(|it| kept.contains(&it.id))
    };
    let shown = |(selector, label, is_content): (String, String, bool)| {
        let nodes = outermost(&[body], &Matcher::new(&selector).ok()?);
        let text = view.chosen(&nodes).ok()?.text;
        let lines = text.lines().map(|it| Block::of(it).1).filter(|&it| it != label);
        let text = clip(&Vec::from_iter(lines.take(TEXT_LIMIT)).join(" "), TEXT_LIMIT);
        let is_kept = nodes.iter().all(is_kept);
        (!text.is_empty()).then_some(PageRegion { label, text, selector, is_content, is_kept })
    };
    Ok(cutter.found.into_iter().filter_map(shown).collect())
}

struct Cutter<'a> {
    body: NodeRef<'a>,
    layout: &'a Layout,
    /// A selector for the headings that begin a region.
    headings: String,
    matcher: Option<Matcher>,
    /// Each region's selector and label, and whether it is content.
    found: Vec<(String, String, bool)>,
}

impl<'a> Cutter<'a> {
    /// `path` selects `node` alone.
    fn divide(&mut self, node: NodeRef<'a>, path: &str) {
        let mut is_under_a_heading = false;
        for child in parts(node) {
            let headings = self.headings_in(child);
            is_under_a_heading &= headings.is_empty() && !is!(child, LANDMARKS);
            if is_under_a_heading || self.found.len() >= REGION_LIMIT {
                continue;
            }
            let label = headings.first().and_then(|&it| short_text(it, HEADING_LIMIT));
            let own = self.selector(child, path, headings.first().zip(label.as_deref()));
            match (self.layout.get(&child.id), label) {
                (Some(Mark::Margin(_, place)), _) => self.found.push((own, place.clone(), false)),
                (_, Some(label)) if short_text(child, HEADING_LIMIT).as_ref() == Some(&label) => {
                    let stop = format!("{own} ~ :is({0}, :has({0}), {LANDMARKS})", self.headings);
                    self.found.push((
                        format!(":is({own}, {own} ~ :not({stop}, {stop} ~ *))"),
                        label,
                        true,
                    ));
                    is_under_a_heading = true;
                }
                _ if headings.len() > 1 || self.is_a_wrapper(child) => self.divide(child, &own),
                (_, label) => self.found.push((own, label.unwrap_or_default(), true)),
            }
        }
    }

    fn headings_in(&self, node: NodeRef<'a>) -> Vec<NodeRef<'a>> {
        self.matcher.iter().flat_map(|it| outermost(&[node], it)).collect()
    }

    /// Whether it has most of the page in it, and in blocks that can be told apart.
    fn is_a_wrapper(&self, node: NodeRef) -> bool {
        let length =
            |node: NodeRef| -> usize { parts(node).map(|it| it.text().trim().len()).sum() };
        !is!(node, "p, table, ul, ol, dl, pre")
            && node.immediate_text().trim().is_empty()
            && length(node) * 2 > length(self.body)
    }

    /// By its id, its kind or its class if that is the only one, else by its heading, and else by its place.
    fn selector(&self, node: NodeRef<'a>, path: &str, heading: Option<(&NodeRef, &str)>) -> String {
        let tag = node.node_name().filter(|it| is_a_name(it)).map_or("*".into(), String::from);
        let id = node.attr("id").filter(|it| is_a_name(it)).map(|it| format!("#{it}"));
        let landmark = is!(node, "main, article, header, footer, nav, aside").then(|| tag.clone());
        let classes = node.attr("class").unwrap_or_default();
        let classes =
            classes.split_whitespace().filter(|it| is_a_name(it)).map(|it| format!("{tag}.{it}"));
        // A figure in a heading may be the very thing that changes.
        let heading = heading
            .filter(|(_, words)| !words.contains(|c: char| c.is_numeric() || "\"\\".contains(c)));
        let titled = heading.into_iter().flat_map(|(heading, words)| {
            let own = format!("{}:contains(\"{words}\")", heading.node_name().unwrap_or_default());
            let whole = if heading.id == node.id { own } else { format!("{tag}:has({own})") };
            [format!("{path} > {whole}"), whole].into_iter().rev()
        });
        let mut candidates = id.into_iter().chain(landmark).chain(classes).chain(titled);
        candidates.find(|it| self.only_match(it) == Some(node.id)).unwrap_or_else(|| {
            let before = std::iter::successors(Some(node), NodeRef::prev_element_sibling);
            let place = before.filter(|it| tag == "*" || it.has_name(&tag)).count();
            format!("{path} > {tag}:nth-{}({place})", if tag == "*" { "child" } else { "of-type" })
        })
    }

    fn only_match(&self, selector: &str) -> Option<NodeId> {
        match outermost(&[self.body], &Matcher::new(selector).ok()?)[..] {
            [only] => Some(only.id),
            _ => None,
        }
    }
}

fn parts(node: NodeRef) -> impl Iterator<Item = NodeRef> {
    node.element_children()
        .into_iter()
        .filter(|it| !is!(it, "script, style, template") && has_words(*it))
}

/// Whether a person chose it. Builders make up new names each time a site is built.
fn is_a_name(name: &str) -> bool {
    let is_made_up = |part: &str| part.len() >= 5 && part.contains(|c: char| c.is_ascii_digit());
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        && !name.split(['-', '_']).any(is_made_up)
        && !is_random(name)
}
