//! The elements whose text is no content, wherever they stand.

use dom_query::NodeRef;

use super::control;
use super::element::{has_words, is};
use super::furniture::Landmark;
use crate::text::Region;

pub const FALLBACK: Landmark = (Region::Hidden, "fallback text");

pub fn sidelined(node: NodeRef) -> Option<Landmark> {
    Some(match &*node.node_name()? {
        _ if is_struck(node) => (Region::Struck, "struck text"),
        "title" => (Region::Metadata, "title"),
        "rt" | "rp" => (Region::Metadata, "pronunciation"),
        "template" => (Region::Hidden, "template"),
        "noscript" | "noframes" | "noembed" | "object" | "canvas" | "video" | "audio" => FALLBACK,
        // A heading's link to itself, and a footnote's number.
        "a" if is!(node, "[href^='#']") && (!has_words(node) || is!(node, "sup *")) => {
            (Region::Markup, "footnote marks")
        }
        _ if control::works_the_page(node) => (Region::Control, "controls"),
        _ => return None,
    })
}

fn is_struck(node: NodeRef) -> bool {
    is!(
        node,
        "s, del, strike, [style*=line-through i], .line-through, .text-decoration-line-through, \
         .strike, .struck, [class*=strikethrough i], [class*=strike-through i], .strikeout, .crossed-out"
    )
}
