//! Tells text that a click unfolds, which is part of the page, from text that nobody is shown.

use std::collections::HashSet;

use dom_query::{Document as Dom, NodeRef};

use super::element::{Names, is, short_text};
use crate::text::LEXICON;

/// Words of a class or id that mark a panel, or the group that it is in.
const PANELS: &str = "accordion collapse collapsed collapsible tab tabs tabpanel tabcontent pane \
    panel faq answer more readmore spoiler expand expandable expander fold toggle details \
    disclosure slide";

/// The names that the page's controls refer to.
pub struct Panels(HashSet<String>);

impl Panels {
    pub fn of(dom: &Dom) -> Self {
        let controls = dom.select(
            "a[href^='#'], a[href^=javascript], button, [onclick], [aria-controls], [role=tab], \
             [data-target], [data-bs-target], [data-toggle], [data-tab]",
        );
        let refers = |name: &str| {
            name.starts_with("data-")
                || ["href", "onclick", "aria-controls", "popovertarget"].contains(&name)
        };
        let mut names = HashSet::new();
        let attributes = controls.nodes().iter().flat_map(NodeRef::attrs);
        for attribute in attributes.filter(|it| refers(&it.name.local)) {
            let words = attribute.value.split(|c: char| !c.is_alphanumeric() && !"-_:".contains(c));
            names.extend(words.filter(|it| !it.is_empty()).map(str::to_owned));
        }
        Self(names)
    }

    /// Whether the element is out of sight, and stays so.
    pub fn hide(&self, node: NodeRef) -> bool {
        let is_closed = is!(
            node,
            ":is([hidden], [aria-hidden=true], [style*='display:none' i], [style*='display: none' i], \
             [style*='visibility:hidden' i], [style*='visibility: hidden' i]):not(td *)"
        );
        (is_closed && !is_drawn(node) && !self.open(node)) || is_only_spoken(node)
    }

    fn open(&self, node: NodeRef) -> bool {
        let is_named = |it: NodeRef| Names::of(it, &["class", "id"]).have(PANELS);
        let mut beside =
            [node.prev_element_sibling(), node.next_element_sibling()].into_iter().flatten();
        is!(
            node,
            "[role=tabpanel], [role=region], [hidden=until-found], [aria-labelledby], [x-show], \
             [data-state=closed], [data-state=inactive], tr, li, dd, option"
        ) || node.id_attr().is_some_and(|id| self.0.contains(&*id))
            || is_named(node)
            || node.parent().is_some_and(is_named)
            || beside.any(|it| [it].into_iter().chain(it.descendants_it().take(8)).any(unfolds))
    }
}

/// Whether it is a control that shows what is next to it.
fn unfolds(node: NodeRef) -> bool {
    let asks =
        |label: String| label.ends_with(['?', '？']) || LEXICON.pages.unfolding.is_match(&label);
    is!(node, "[aria-expanded], [onclick]:not(button, a)")
        || (is!(node, "button, a, [role=button], h2, h3, h4")
            && short_text(node, 200).is_some_and(asks))
}

/// An icon, or a row of stars, that only screen readers are spared.
fn is_drawn(node: NodeRef) -> bool {
    is!(node, "[aria-hidden=true]:not([hidden], [style*=none i])")
        && (node.has_name("svg")
            || Names::of(node, &["class"]).have("icons symbols")
            || short_text(node, 40).is_some_and(|it| !it.contains(char::is_alphanumeric)))
}

/// Text for screen readers is content where it says what an icon or a rating shows.
fn is_only_spoken(node: NodeRef) -> bool {
    is!(node, ":is(.sr-only, .visually-hidden, .screen-reader-text):not(table *)")
        && (is!(node, "a *, button *, a, h1, h2, h3")
            || !(is!(node, "li *") || node.text().contains(char::is_numeric)))
}
