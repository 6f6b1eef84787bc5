//! The ways in which a page sets a name over what it says of it, without a table or a heading.

use dom_query::NodeRef;

use super::element::{first_class, is, is_inline, short_text};
use super::{has_price, without};
use crate::text::{Block, LEXICON, is_cjk};

/// A block with more lines than this is a section, and its first line is not the name of the rest.
const CARD_LINES: usize = 30;

/// The most bytes of a name, and of a value that is known as one only by its figure.
const NAME_LIMIT: usize = 40;

/// A figure with more words than this says what it is of.
const FIGURE_WORDS: usize = 3;

/// A bold line with more words than this says something itself, unless it is written as a title.
const HEADING_WORDS: usize = 4;

/// How many paragraphs before and after a bold line are searched for another.
const NEARBY: usize = 24;

/// A short paragraph that is bold throughout, is no sentence and has no figure serves as a heading.
/// A lone one amid the text, such as "Booking essential", stands out for what it says.
pub fn is_bold_heading(paragraph: NodeRef) -> bool {
    let Some(text) = bold_text(paragraph) else { return false };
    let words = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let count =
        words.split_whitespace().count().max(words.chars().filter(|&c| is_cjk(c)).count() / 2);
    let is_title = words.len() < text.len()
        || words.ends_with([':', '：', '?', '？'])
        || words
            .split(' ')
            .all(|it| (1..=4).contains(&it.len()) || it.starts_with(char::is_uppercase));
    ((count <= HEADING_WORDS && !is_lone(paragraph)) || is_title)
        && !words.ends_with(['.', '!', '。', '！'])
        && !words.contains(char::is_numeric)
}

fn bold_text(paragraph: NodeRef) -> Option<String> {
    let mut parts = paragraph.children_it(false).filter(|it| !it.text().trim().is_empty());
    short_text(parts.next().filter(|it| is!(it, "b, strong") && parts.next().is_none())?, 80)
}

/// Whether a bold line follows a paragraph, and has no other near it.
fn is_lone(line: NodeRef) -> bool {
    let before = std::iter::successors(line.prev_element_sibling(), NodeRef::prev_element_sibling);
    let after = std::iter::successors(line.next_element_sibling(), NodeRef::next_element_sibling);
    let mut near = before.take(NEARBY).chain(after.take(NEARBY));
    line.prev_element_sibling().is_some_and(|it| it.has_name("p"))
        && !near.any(|it| it.has_name("p") && bold_text(it).is_some())
}

/// Whether the element's first line is likely to name the others: it is one of several like ones,
/// as cards are, or it opens with a bold line.
pub fn is_card(node: NodeRef) -> bool {
    let like = |other: NodeRef| {
        other.node_name() == node.node_name() && first_class(other) == first_class(node)
    };
    let is_repeated = node.prev_element_sibling().is_some_and(like)
        || node.next_element_sibling().is_some_and(like);
    let mut parts = node.children_it(false).filter(|it| it.is_element() || it.is_nonempty_text());
    let opens_bold = parts.next().is_some_and(|it| is!(it, "b, strong"))
        && parts.next().is_some_and(|it| is!(it, "br, div, p"));
    let has_two_lines = || node.children_it(false).filter(|it| it.has_name("br")).count() == 1;
    opens_bold || (is_repeated && (!node.has_name("p") || has_two_lines()))
}

fn is_name(text: &str) -> bool {
    (1..=NAME_LIMIT).contains(&text.len()) && !text.ends_with(['.', '。']) && !has_price(text)
}

/// The lines of a card that opens with a short name, as a list item with the rest below it. `own`
/// is the block that the card's plain lines have.
pub fn under_its_name(lines: &str, own: Block) -> Option<String> {
    let blocks = Vec::from_iter(lines.lines().take(CARD_LINES + 1).map(Block::of));
    let [(first, name), rest @ ..] = &blocks[..] else { return None };
    let level = if let Block::Item(level) = own { level } else { 1 };
    let below = rest.iter().map(|&(block, text)| match block {
        Block::Paragraph => Some(Block::Item(level + 1).line(text)),
        Block::Item(level) => Some(Block::Item(level + 1).line(text)),
        _ => None,
    });
    let is_flat = own == Block::Paragraph || rest.iter().any(|it| it.0 == own);
    let card = [Some(Block::Item(level).line(name))].into_iter().chain(below).collect();
    (*first == own && is_flat && is_name(name) && (1..CARD_LINES).contains(&rest.len()))
        .then_some(card)?
}

/// The element after `label`, if the two are a name and its value, each on a line of its own.
pub fn value_of(label: NodeRef) -> Option<NodeRef> {
    let name = line(label).filter(|it| is_name(it))?;
    let mut after = std::iter::successors(label.next_sibling(), NodeRef::next_sibling);
    let value = after.find(|it| it.is_element() || it.is_nonempty_text())?;
    let text = line(value).filter(|it| !it.is_empty() && !it.ends_with([':', '：']))?;
    let (before, after) = (label.prev_element_sibling(), value.next_element_sibling());
    let is_rule = |it: Option<NodeRef>| it.is_some_and(|it| it.has_name("hr"));
    let is_like =
        |it: Option<NodeRef>, other| it.is_some_and(|it| first_class(it) == first_class(other));
    let alternates = first_class(label) != first_class(value)
        && first_class(label).is_some()
        && (is_like(after, label) || is_like(before, value));
    let is_figure = text.len() <= NAME_LIMIT
        && (text.split(' ').count() <= FIGURE_WORDS || has_price(&text))
        && (without(&text, &[], &mut Vec::new()).contains(char::is_numeric)
            || LEXICON.layout.states.is_match(&text.to_lowercase()))
        && !name.contains(char::is_numeric)
        && !text.ends_with(['.', '。'])
        && !text.contains(": ")
        && !text.contains('：');
    let is_open = name.ends_with([':', '：']);
    // "Our partners:" above several names leads in to them all.
    let is_member = |it: &str| is_name(it) && !it.contains([':', '：']);
    let leads_in = is_member(&text) && after.and_then(line).is_some_and(|it| is_member(&it));
    let is_whole = !is_open && (name.contains(": ") || name.contains('：'));
    (!is_whole
        && ((is_open && !leads_in) || is_figure || alternates || is_rule(before) || is_rule(after)))
    .then_some(value)
}

/// The text of a paragraph that has one short line.
fn line(node: NodeRef) -> Option<String> {
    let text = is!(node, "p, div").then(|| short_text(node, NAME_LIMIT * 2))??;
    node.descendants_it().filter_map(|it| it.node_name()).all(|it| is_inline(&it)).then_some(text)
}
