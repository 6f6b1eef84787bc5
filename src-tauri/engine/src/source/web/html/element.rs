//! Small questions about one element.

use std::sync::LazyLock;

use dom_query::NodeRef;
use regex::Regex;

use crate::text::clip;

const INLINE: &str = "a abbr b bdi bdo big cite code data del dfn em font i ins kbd label mark nobr \
    q rp rt ruby s samp small span strike strong sub sup time tt u var wbr img picture svg input";

const FEW_NODES: usize = 64;

/// Whether a node matches a selector, which is parsed only once.
macro_rules! is {
    ($node:expr, $selector:expr) => {{
        static MATCHER: std::sync::LazyLock<dom_query::Matcher> = std::sync::LazyLock::new(|| {
            dom_query::Matcher::new($selector).expect("the selector is valid")
        });
        $node.is_element() && $node.is_match(&MATCHER)
    }};
}
pub(super) use is;

pub fn is_inline(name: &str) -> bool {
    INLINE.split_whitespace().any(|it| it == name)
}

pub fn template_content<'a>(node: &NodeRef<'a>) -> Option<NodeRef<'a>> {
    node.tree.get(&node.element_ref()?.template_contents?)
}

/// An attribute on one line, unless it is blank.
pub fn attribute(node: NodeRef, name: &str) -> Option<String> {
    node.attr(name).map(|it| clip(&it, usize::MAX)).filter(|it| !it.is_empty())
}

/// What is inside a node, without the code of its scripts and styles.
fn inside(node: NodeRef) -> impl Iterator<Item = NodeRef> {
    let is_code = |it: NodeRef| it.has_name("script") || it.has_name("style");
    std::iter::successors(node.first_child(), move |it| {
        let around = std::iter::successors(Some(*it), NodeRef::parent);
        let after = || around.take_while(|it| it.id != node.id).find_map(|it| it.next_sibling());
        it.first_child().filter(|_| !is_code(*it)).or_else(after)
    })
}

pub fn has_words(node: NodeRef) -> bool {
    inside(node).any(|it| it.is_text() && it.text().contains(char::is_alphanumeric))
}

/// A node's text on one line, if that has at most `limit` bytes and is not spread over a great many
/// nodes. It reads no further than that.
pub fn short_text(node: NodeRef, limit: usize) -> Option<String> {
    let mut line = String::new();
    for (count, part) in inside(node).enumerate() {
        if part.is_nonempty_text() {
            line.extend((!line.is_empty()).then_some(' '));
            line += &clip(&part.text(), limit + 2);
        }
        if line.len() > limit || count > limit + FEW_NODES {
            return None;
        }
    }
    Some(line)
}

pub fn first_class(node: NodeRef) -> Option<String> {
    node.class().and_then(|class| Some(class.split_whitespace().next()?.to_owned()))
}

/// The words that a page's author has named an element with, in lower case.
#[derive(Default)]
pub struct Names(Vec<String>);

impl Names {
    /// Those in some of a node's attributes.
    pub fn of(node: NodeRef, attributes: &[&str]) -> Self {
        let mut names = Self::default();
        attributes.iter().filter_map(|it| node.attr(it)).for_each(|it| names.add(&it));
        names
    }

    /// Utility classes such as `lg:top-[var(--nav)]` and `space-x-2` say nothing of a role.
    pub fn add(&mut self, names: &str) {
        static WORD: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("[A-Z]?[a-z]+|[A-Z]+").expect("the pattern is valid"));
        const MODIFIERS: &str = "has- no- with- tag- category- space- gap- overflow- translate-";
        let is_role = |name: &&str| {
            !name.contains([':', '[', '/']) && !MODIFIERS.split(' ').any(|it| name.starts_with(it))
        };
        // What follows `__` in a CSS module's class is a hash, which may spell anything.
        let names = names.split_whitespace().filter(is_role).map(|name| {
            name.rsplit_once("__").filter(|it| it.1.len() == 5).map_or(name, |it| it.0)
        });
        self.0.extend(names.flat_map(|it| WORD.find_iter(it)).map(|it| it.as_str().to_lowercase()));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The first word of `list` that is among them.
    pub fn find<'a>(&self, list: &'a str) -> Option<&'a str> {
        let mut words = list.split_whitespace().take_while(|_| !self.0.is_empty());
        words.find(|word| self.0.iter().any(|it| it == word))
    }

    pub fn have(&self, list: &str) -> bool {
        self.find(list).is_some()
    }
}
