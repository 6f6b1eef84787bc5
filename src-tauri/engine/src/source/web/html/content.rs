//! Finds a page's main content by marking what is not.
//!
//! Readability's way, to pick the best run of prose, drops listings and price tables, and picks
//! differently when a page grows. Marking the rest keeps them, and does the same each time.

use std::collections::HashMap;

use dom_query::{Document as Dom, NodeId, NodeRef};

use super::element::is;
use super::furniture::{self, Landmark, NAVIGATION, is_notice_box};
use super::hidden::Panels;
use super::weight::{Weight, Weights};
use super::{Extract, has_price};
use crate::text::Region;

const HIDDEN: Landmark = (Region::Hidden, "hidden text");
const OUTSIDE: Landmark = (Region::Sidebar, "outside the main content");

/// The elements that are not simply content.
pub type Layout = HashMap<NodeId, Mark>;

pub enum Mark {
    /// With its place.
    Margin(Region, String),
    /// Content that belongs under none of the page's headings.
    Notice,
    /// A frame, with what its own page says.
    Frame(Extract),
}

pub fn layout(dom: &Dom) -> Layout {
    let body = dom.body().unwrap_or(dom.root());
    let weights = Weights::below(body);
    let root = main_element(dom, weights.of(body), &weights).unwrap_or(body);
    let mut marker = Marker {
        whole: weights.of(root),
        is_marked: root.id != body.id,
        weights,
        panels: Panels::of(dom),
        layout: Layout::new(),
    };
    marker.within(root);
    for inner in
        std::iter::successors(Some(root), NodeRef::parent).take_while(|it| it.id != body.id)
    {
        let before = std::iter::successors(inner.prev_sibling(), NodeRef::prev_sibling);
        before.for_each(|it| marker.outside(it, true));
        let after = std::iter::successors(inner.next_sibling(), NodeRef::next_sibling);
        after.for_each(|it| marker.outside(it, false));
    }
    marker.layout
}

/// The element that the page says has its content, if that is to be believed.
fn main_element<'a>(dom: &'a Dom, page: Weight, weights: &Weights) -> Option<NodeRef<'a>> {
    let heaviest = |selector| {
        let found = dom.select(selector);
        found.nodes().iter().map(|&it| (it, weights.of(it))).max_by_key(|it| it.1.characters)
    };
    let main = heaviest("main, [role=main]")
        .filter(|(_, weight)| weight.prose() > 0 && weight.prose() * 20 >= page.prose());
    let article = || {
        let alone = dom.select("article:not(article *, aside *)").length() == 1;
        heaviest("article").filter(|(_, weight)| {
            alone && weight.prose() * 3 >= page.prose() * 2 && weight.has_title
        })
    };
    let outside = dom.select("section:not(:is(main, [role=main], article, header, footer, aside, nav, dialog) *, :has(main, article))");
    main.or_else(article).map(|it| it.0).filter(|_| !has_price(&outside.text()))
}

struct Marker {
    weights: Weights,
    panels: Panels,
    whole: Weight,
    /// The page says where its main content is, so a list of links in there is content too.
    is_marked: bool,
    layout: Layout,
}

impl Marker {
    /// Marks the furniture in an element that is content.
    fn within(&mut self, node: NodeRef) {
        for child in node.element_children() {
            let weight = self.weights.of(child);
            let Some(landmark) =
                self.landmark(child, weight).filter(|_| !self.is_spared(child, weight))
            else {
                self.within(child);
                continue;
            };
            // A table of contents takes its heading along.
            let heading = child.prev_element_sibling().filter(|it| is!(it, "h2, h3, h4, h5, h6"));
            if let Some(heading) = heading.filter(|_| weight.links >= 3 && is_contents(child)) {
                self.mark(heading, landmark, false);
            }
            self.mark(child, landmark, false);
        }
    }

    /// Marks a node that stands before the main element, or after it.
    fn outside(&mut self, node: NodeRef, is_before: bool) {
        let weight = self.weights.of(node);
        match self.landmark(node, weight) {
            Some(landmark) => self.mark(node, landmark, false),
            None if weight.has_frame => {
                node.children_it(false).for_each(|it| self.outside(it, false))
            }
            None => self.mark(node, OUTSIDE, is_before),
        }
    }

    fn mark(&mut self, node: NodeRef, (region, word): Landmark, prominent: bool) {
        if !(region.is_furniture() && word != "dialog" && self.find_notices(node, prominent)) {
            self.layout.insert(node.id, Mark::Margin(region, furniture::place(node, word)));
        }
    }

    /// Marks the notices in a piece of furniture, and says whether all of it is one.
    fn find_notices(&mut self, node: NodeRef, prominent: bool) -> bool {
        if is_notice_box(node, self.weights.of(node), prominent) {
            self.layout.insert(node.id, Mark::Notice);
            self.hide_within(node);
            return true;
        }
        for child in node.element_children() {
            let weight = self.weights.of(child);
            let is_closed = |(region, word): Landmark| {
                !matches!(region, Region::Navigation | Region::Footer)
                    && !["sidebar", "banner"].contains(&word)
            };
            if weight.characters > 0 && !self.landmark(child, weight).is_some_and(is_closed) {
                self.find_notices(child, false);
            }
        }
        false
    }

    fn hide_within(&mut self, node: NodeRef) {
        for child in node.element_children() {
            match self.panels.hide(child) {
                true => self.mark(child, HIDDEN, false),
                false => self.hide_within(child),
            }
        }
    }

    fn landmark(&self, node: NodeRef, weight: Weight) -> Option<Landmark> {
        let Weight { characters, linked, links, telling_links, .. } = weight;
        let is_menu = || {
            links >= 3
                && linked * 10 >= characters * 8
                && linked * 2 < self.whole.characters
                && is!(node, "ul, ol, div, td, p, center")
                && (is_contents(node) || (!self.is_marked && telling_links * 4 < links))
        };
        (self.panels.hide(node).then_some(HIDDEN))
            .or_else(|| furniture::by_markup(node))
            .or_else(|| furniture::by_name(node, weight))
            .or_else(|| furniture::by_label(node, weight))
            .or_else(|| is_menu().then_some(NAVIGATION))
    }

    /// Whether it is content although it looks like furniture.
    fn is_spared(&self, node: NodeRef, weight: Weight) -> bool {
        // A wrapper around most of the page may well be called "with-sidebar".
        let is_most = weight.prose() * 2 > self.whole.prose()
            && !is!(node, "nav, footer, aside, dialog, [role=dialog]");
        // The foot of a plan's card, or a figure that only screen readers are spared.
        let is_priced_part = weight.characters < 200
            && is!(node, "main footer, section footer, span[aria-hidden=true]")
            && has_price(&node.text());
        weight.has_title || is_most || is_priced_part
    }
}

/// Whether all links lead to places on one page, as those of a table of contents do.
fn is_contents(node: NodeRef) -> bool {
    let page = |href: &str| href.split_once('#').map(|(page, _)| page.to_owned());
    let mut pages = node.descendants_it().filter_map(|it| it.attr("href")).map(|href| page(&href));
    pages.next().is_some_and(|first| first.is_some() && pages.all(|page| page == first))
}
