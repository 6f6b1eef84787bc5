//! What images, icons and ratings say, in words or signs.

use std::sync::LazyLock;

use dom_query::NodeRef;
use regex::Regex;

use super::element::{Names, attribute, has_words, is, short_text};
use crate::text::LEXICON;

/// Words in the name of an icon. One for no is looked for first, as in "not-included".
const NO: &str =
    "x xmark times cross close remove cancel no not minus ban unavailable excluded unchecked";
const YES: &str = "check checkmark checked tick ok yes done included available";
const LIGHTS: &str = "status dot light indicator led";
const STATES: &str = "operational degraded outage online offline up down open closed success warning \
    danger error green amber yellow orange red";

const RATINGS: &str = "star stars rating rate";
const FULL: &str = "fill filled full on active checked selected lit fas solid gold yellow";
const EMPTY: &str = "o empty off outline far regular border inactive gray grey blank";

/// The most bytes of an icon's label or a badge's text. More is data, or belongs to a chart.
const WORDS_LIMIT: usize = 120;

/// What the element shows, if it is a picture. That includes any text which it has.
pub fn shown(node: NodeRef) -> Option<String> {
    if node.has_name("img") {
        return image(node).or_else(|| star(node)).or_else(|| icon(node));
    }
    if is!(node, "progress, meter") && !has_words(node) {
        return Some(format!("{} / {}", attribute(node, "value")?, node.attr_or("max", "1")));
    }
    if node.has_name("svg") && has_words(node) {
        return short_text(node, WORDS_LIMIT).filter(|_| !is!(node, "a *, button *"));
    }
    if !is!(node, "svg, i, span, em, b, div, p, td, [role=img], [icon], ion-icon")
        || has_words(node)
    {
        return None;
    }
    let holds_more = || node.descendants_it().any(|it| is!(it, "template, iframe, input"));
    let signs = short_text(node, WORDS_LIMIT).filter(|_| !holds_more())?;
    let alone = |it: &String| signs.is_empty() && !it.is_empty();
    (rating(node).map(|rating| format!("{signs} {rating}")))
        .or_else(|| star(node).filter(|_| ["", "★"].contains(&&*signs)))
        .or_else(|| icon(node).filter(alone))
}

/// An image's text, unless that only names the picture or repeats what stands beside it.
fn image(node: NodeRef) -> Option<String> {
    let text = ["alt", "aria-label", "title"].iter().find_map(|it| attribute(node, it))?;
    let around = node.ancestors_it(Some(2)).filter_map(|it| short_text(it, 400)).last();
    let repeats = !is!(node, "td *")
        && around.is_some_and(|it| it.split(&text).count() > 1 && text.len() > 8);
    let is_ornament = LEXICON.pages.ornaments.is_match(&text)
        || (Names::of(node, &["class"]).have("avatar logo gravatar") && !is!(node, "td *, li *"));
    (!repeats && !is_ornament).then_some(text)
}

fn label(node: NodeRef) -> Option<String> {
    ["aria-label", "title"]
        .iter()
        .find_map(|it| attribute(node, it))
        .filter(|it| it.len() <= WORDS_LIMIT)
}

/// What the author calls an icon: in its class, its file's name or the symbol that it uses.
fn names(node: NodeRef) -> Names {
    let mut names = Names::of(
        node,
        &["class", "icon", "name", "data-icon", "data-lucide", "data-feather", "data-testid"],
    );
    let symbol = node.first_element_child().filter(|it| it.has_name("use"));
    let link = symbol.and_then(|it| it.attrs().into_iter().find(|it| &*it.name.local == "href"));
    if let Some(link) =
        link.map(|it| it.value).or(node.attr("src")).filter(|it| !it.starts_with("data:"))
    {
        let file = link.rsplit(['/', '#']).next().unwrap_or_default();
        names.add(file.split(['.', '?']).next().filter(|it| it.len() <= 24).unwrap_or_default());
    }
    names
}

fn icon(node: NodeRef) -> Option<String> {
    let is_listed = is!(node, "td, td *, li *, dd *, [role=cell], [role=cell] *");
    let is_icon = is!(node, "svg, i, span, [role=img], [icon], ion-icon");
    if is!(node, "a *, button *") || !(is_listed || is_icon) {
        return None;
    }
    let (names, is_leaf) =
        (names(node), node.has_name("svg") || node.first_element_child().is_none());
    let sign = || [(NO, "✗"), (YES, "✓")].into_iter().find(|it| names.have(it.0)).map(|it| it.1);
    let state = || names.find(STATES).filter(|_| names.have(LIGHTS) || is!(node, "td *"));
    let fills_a_cell = || {
        let cell = node.ancestors_it(Some(3)).find(|it| it.has_name("td"));
        node.has_name("svg") && cell.is_some_and(|it| short_text(it, 0).is_some())
    };
    let drawn = || sign().or_else(state).or_else(|| fills_a_cell().then_some("●"));
    let label = label(node).filter(|_| !node.has_name("img"));
    label.or_else(|| drawn().filter(|_| is_leaf).map(str::to_owned))
}

/// One star of a row. A plain one is empty if another is marked as full.
fn star(node: NodeRef) -> Option<String> {
    let own = names(node);
    let is_leaf = node.has_name("svg") || node.first_element_child().is_none();
    if !is_leaf || !(own.have("star") || short_text(node, 3).is_some_and(|it| it == "★")) {
        return None;
    }
    let is_full = |names: &Names| names.have(FULL) && !names.have(EMPTY);
    let row = node.parent()?;
    let mut others = row.children_it(false).take(24).filter(NodeRef::is_element);
    let is_empty = !is_full(&own) && (own.have(EMPTY) || others.any(|it| is_full(&names(it))));
    Some(
        if own.have("half") {
            "⯪"
        } else if is_empty {
            "☆"
        } else {
            "★"
        }
        .into(),
    )
}

/// A rating that is drawn from one figure, in a label, an attribute, a class or a width.
fn rating(node: NodeRef) -> Option<String> {
    static FIGURES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"(?i)(?:star|rating|rate)s?(?:[-_]*|\s+)([0-9]{1,2}(?:[-_.][0-9])?|zero|one|two|three|four|five)(?:\s|$)",
            r"(?:^|[;\s])(?:width|--rating|--stars|--value)\s*:\s*([0-9.]+(?:%|\s*(?:;|$)))",
        ]
        .map(|it| Regex::new(it).expect("the pattern is valid"))
    });
    let is_rating = |it: NodeRef| Names::of(it, &["class"]).have(RATINGS);
    let figured = label(node).filter(|it| it.contains(char::is_numeric));
    if !is_rating(node) && !node.parent().is_some_and(is_rating) {
        return figured.filter(|_| is!(node, "[role=img]"));
    }
    // Each star of a row may have its own number.
    let beside = [node.prev_element_sibling(), node.next_element_sibling()];
    if beside.into_iter().flatten().any(|it| names(it).have("star")) && names(node).have("star") {
        return None;
    }
    let stated = ["data-rating", "data-score", "data-stars", "data-value"]
        .iter()
        .find_map(|it| attribute(node, it));
    let drawn = ["class", "style"].iter().zip(&*FIGURES).find_map(|(name, figure)| {
        Some(figure.captures(&node.attr(name)?)?[1].trim_end_matches(';').replace(['-', '_'], "."))
    });
    figured.or_else(|| stated.or(drawn).map(|figure| format!("★ {figure}")))
}
