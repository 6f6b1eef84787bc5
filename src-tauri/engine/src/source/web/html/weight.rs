//! How much text each element of a page has, and of what sort.

use std::collections::HashMap;

use dom_query::{NodeId, NodeRef};

use super::element::is;
use super::sideline::sidelined;
use crate::text::is_cjk;

#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub characters: usize,
    /// How many of those are in links.
    pub linked: usize,
    pub links: usize,
    /// The links that read like content: long, or with a figure.
    pub telling_links: usize,
    pub has_title: bool,
    pub has_table: bool,
    pub has_frame: bool,
}

impl Weight {
    pub fn prose(self) -> usize {
        self.characters - self.linked
    }
}

#[derive(Default)]
pub struct Weights(HashMap<NodeId, Weight>);

impl Weights {
    pub fn below(root: NodeRef) -> Self {
        let mut weights = Self::default();
        weights.weigh(root);
        weights
    }

    pub fn of(&self, node: NodeRef) -> Weight {
        self.0.get(&node.id).copied().unwrap_or_default()
    }

    fn weigh(&mut self, node: NodeRef) -> Weight {
        let mut sum = Weight::default();
        if node.is_text() {
            sum.characters = node.text().chars().filter(|c| !c.is_whitespace()).count();
            return sum;
        }
        sum.has_frame = is!(node, "iframe, frame");
        let counts = !is!(node, "script, style, svg, select, iframe") && sidelined(node).is_none();
        for child in node.children_it(false).filter(|_| counts) {
            let part = self.weigh(child);
            sum.characters += part.characters;
            sum.linked += part.linked;
            sum.links += part.links;
            sum.telling_links += part.telling_links;
            sum.has_title |= part.has_title;
            sum.has_table |= part.has_table;
            sum.has_frame |= part.has_frame;
        }
        if node.has_attr("href") && sum.characters > 0 {
            let text = node.text();
            let width: usize = text.chars().map(|c| if is_cjk(c) { 3 } else { 1 }).sum();
            let telling =
                (width > 28 && sum.characters > 9) || text.contains(|c: char| c.is_ascii_digit());
            (sum.linked, sum.links, sum.telling_links) = (sum.characters, 1, telling.into());
        }
        sum.has_title |= node.has_name("h1") && sum.prose() > 0;
        sum.has_table |= node.has_name("th");
        self.0.insert(node.id, sum);
        sum
    }
}
