//! Does to a parsed page what a browser has done by the time that it shows it, so that each
//! element can then be read by itself.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use dom_query::{Document as Dom, Matcher, NodeRef};
use regex::Regex;

use super::element::{is, template_content};
use super::{DEPTH_LIMIT, too_deep};
use crate::domain::SourceError;

/// A script with more bytes than this is a program, and no instruction to move a piece into place.
const SCRIPT_LIMIT: usize = 8192;

/// The most bytes of selectors that are taken from a page's styles.
const SELECTORS_LIMIT: usize = 2048;

pub fn assemble(dom: &Dom) -> Result<(), SourceError> {
    open_shadow_roots(dom);
    place_streamed_pieces(dom);
    check_depth(dom)?;
    strike_by_style_sheets(dom);
    disable_labels(dom);
    Ok(())
}

fn open_shadow_roots(dom: &Dom) {
    let is_shadow = |it: &NodeRef| is!(it, "template:is([shadowrootmode], [shadowroot])");
    let mut waiting = Vec::from_iter(dom.root().descendants_it().filter(is_shadow));
    while let Some(template) = waiting.pop() {
        let Some(content) = template_content(&template) else { continue };
        waiting.extend(content.descendants_it().filter(is_shadow));
        content.children().iter().for_each(|child| template.insert_before(child));
    }
}

/// A server that streams a page sends a late piece in a hidden element, and then a script that
/// names that and its place.
fn place_streamed_pieces(dom: &Dom) {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"\$R[A-Z]\(|(?i:replace|append|insert|innerHTML|swap)", r#"["'`]#?([\w:.-]+)["'`]"#]
            .map(|it| Regex::new(it).expect("the pattern is valid"))
    });
    let [moves, quoted] = &*PATTERNS;
    let named = dom.select("[id]");
    let by_id: HashMap<String, NodeRef> =
        named.nodes().iter().filter_map(|it| Some((it.id_attr()?.into(), *it))).collect();
    let scripts = dom.select("script:not([src], [type*=json i])");
    let scripts = scripts.nodes().iter().map(NodeRef::text);
    let mut moved = HashSet::new();
    for script in scripts.filter(|it| it.len() <= SCRIPT_LIMIT && moves.is_match(it)) {
        let mut nodes =
            Vec::from_iter(quoted.captures_iter(&script).filter_map(|it| by_id.get(&it[1])));
        nodes.dedup_by_key(|it| it.id);
        for pair in nodes.chunks_exact(2) {
            if let (Some(piece), None, _, place) | (None, Some(piece), place, _) =
                (piece_in(*pair[0]), piece_in(*pair[1]), pair[0], pair[1])
                && moved.insert(piece.id)
            {
                put(piece, *place);
            }
        }
    }
}

/// The parent of what a hidden element or a template has been sent with.
fn piece_in(node: NodeRef) -> Option<NodeRef> {
    let hidden =
        is!(node, "[hidden], [style*='none' i], table[hidden] > *, table[hidden] > * > tr");
    template_content(&node).or(hidden.then_some(node)).filter(|it| it.first_child().is_some())
}

fn put(piece: NodeRef, place: NodeRef) {
    let around = || std::iter::successors(Some(place), NodeRef::parent);
    if around().nth(DEPTH_LIMIT).is_some() || around().any(|it| it.id == piece.id) {
        return;
    }
    if !place.has_name("template") {
        return piece.children().iter().for_each(|child| place.append_child(child));
    }
    // What stands in for the piece until it comes lies between two comments, after the template.
    let has_stand_in = place.prev_sibling().is_some_and(|it| it.is_comment())
        && !place.id_attr().is_some_and(|id| id.contains("P:"));
    let after = std::iter::successors(place.next_sibling(), NodeRef::next_sibling);
    let is_stand_in = |it: &NodeRef| has_stand_in && !it.is_comment();
    let stand_in = Vec::from_iter(after.take_while(is_stand_in));
    piece.children().iter().for_each(|child| place.insert_before(child));
    if let Some(hidden) = template_content(&place) {
        stand_in.iter().for_each(|it| hidden.append_child(it));
    }
}

/// Pieces that are each within the limit may have been put inside each other.
fn check_depth(dom: &Dom) -> Result<(), SourceError> {
    let mut level = vec![dom.root()];
    for _ in 0..DEPTH_LIMIT * 2 {
        let below = level.iter().flat_map(|it| it.children_it(false).chain(template_content(it)));
        level = below.collect();
    }
    if level.is_empty() { Ok(()) } else { Err(too_deep()) }
}

fn strike_by_style_sheets(dom: &Dom) {
    static RULE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:\*/)?([^{}/]+)\{[^{}]*(?i:line-through)").expect("the pattern is valid")
    });
    let (sheets, mut allowed) = (dom.select("style").text(), SELECTORS_LIMIT);
    for rule in RULE.captures_iter(&sheets) {
        let Some(left) = allowed.checked_sub(rule[1].len().max(64)) else { return };
        allowed = left;
        // A selector that searches beside or below each element could take very long.
        let is_plain = !rule[1].contains(['(', '~']);
        if let Some(struck) = Matcher::new(rule[1].trim()).ok().filter(|_| is_plain) {
            dom.select_matcher(&struck).add_class("line-through");
        }
    }
}

/// A label has the words that say what cannot be chosen.
fn disable_labels(dom: &Dom) {
    let controls = dom.select("input:is([disabled], [aria-disabled=true], fieldset[disabled] *)");
    let ids: HashSet<String> =
        controls.nodes().iter().filter_map(|it| Some(it.id_attr()?.into())).collect();
    let around = controls
        .nodes()
        .iter()
        .filter_map(|control| control.ancestors_it(Some(3)).find(|it| it.has_name("label")));
    let labels = dom.select("label[for]");
    let beside = labels.nodes().iter().copied();
    let beside = beside.filter(|it| it.attr("for").is_some_and(|id| ids.contains(&*id)));
    for label in Vec::from_iter(around.chain(beside)) {
        label.set_attr("aria-disabled", "true");
    }
}
