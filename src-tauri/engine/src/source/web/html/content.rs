//! Finds a page's main content by taking away what is not.
//!
//! Readability's way, to pick the best run of prose, drops listings and price tables, and picks
//! differently when a page grows. Taking away keeps them, and does the same each time.

use std::collections::HashMap;
use std::sync::LazyLock;

use dom_query::{Document as Dom, Matcher, NodeId, NodeRef};
use regex::Regex;

use super::has_price;
use super::write::is_unwritten;

/// What is furniture by the page's own markup.
const FURNITURE: &str = "nav, footer, dialog, search, menu, \
    aside:not([role=note], .note, .warning, .callout, .admonition), \
    header:not(main *, article *, section *, [role=main] *), \
    #header, #site-header, .site-header, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search], \
    [role=dialog], [role=alertdialog], [role=menu], [role=menubar], [role=toolbar], [role=tooltip], \
    :is([hidden], [aria-hidden=true], [style*='display:none' i], [style*='display: none' i]):not(\
        [role=tabpanel], [role=region], [hidden=until-found], td *), \
    :is(.sr-only, .visually-hidden, .screen-reader-text):not(table *)";

/// Words of a class or id that mark furniture.
const SURE: &str = "nav navbar navigation subnav topnav topbar masthead footer sidebar \
    breadcrumb breadcrumbs toc pagination pager modal popup banner comments disqus gdpr onetrust \
    cookiebot skip editsection navbox";

/// Words that also occur on plans ("most-popular") and on the clauses of a policy ("cookies").
const LIKELY: &str = "menu cookie cookies consent ad ads advert advertisement sponsored promo related \
    recommended popular trending share sharing social newsletter subscribe feedback announcement";

/// Words that outweigh [`SURE`] ones, as in "card-footer" and "status-banner".
const CONTENT: &str = "card plan pricing price status alert";

#[derive(Clone, Copy, Default)]
struct Weight {
    characters: usize,
    /// How many of those are in links.
    linked: usize,
    links: usize,
    /// The links that read like content: long, or with a figure.
    telling_links: usize,
    has_title: bool,
    has_table: bool,
}

impl Weight {
    fn prose(self) -> usize {
        self.characters - self.linked
    }
}

/// Removes the furniture, and returns the element that holds the rest.
pub fn main_content(dom: &Dom) -> NodeRef<'_> {
    let body = dom.body().unwrap_or(dom.root());
    let mut weights = Weights::new();
    let page = weigh(body, &mut weights);
    let weight = |node: &NodeRef| weights.get(&node.id).copied().unwrap_or_default();
    let heaviest = |selector| {
        dom.select(selector).nodes().iter().copied().max_by_key(|it| weight(it).characters)
    };
    let main = heaviest("main, [role=main]")
        .filter(|it| weight(it).prose() > 0 && weight(it).prose() * 20 >= page.prose());
    let article = || {
        let alone = dom.select("article:not(article *, aside *)").length() == 1;
        heaviest("article").filter(|it| {
            alone && weight(it).prose() * 3 >= page.prose() * 2 && weight(it).has_title
        })
    };
    let outside = dom.select("section:not(:is(main, [role=main], article, header, footer, aside, nav, dialog) *, :has(main, article))");
    let root = main.or_else(article).filter(|_| !has_price(&outside.text())).unwrap_or(body);
    let cutter = Cutter { whole: weight(&root), is_marked: root.id != body.id, weights: &weights };
    cutter.cut(root);
    root
}

type Weights = HashMap<NodeId, Weight>;

fn weigh(node: NodeRef, weights: &mut Weights) -> Weight {
    let mut sum = Weight::default();
    if node.is_text() {
        sum.characters = node.text().chars().filter(|c| !c.is_whitespace()).count();
        return sum;
    }
    for child in node.children_it(false).filter(|child| !is_unwritten(child)) {
        let part = weigh(child, weights);
        sum.characters += part.characters;
        sum.linked += part.linked;
        sum.links += part.links;
        sum.telling_links += part.telling_links;
        sum.has_title |= part.has_title;
        sum.has_table |= part.has_table;
    }
    if node.has_attr("href") && sum.characters > 0 {
        let text = node.text();
        let width: usize = text.chars().map(|c| if crate::text::is_cjk(c) { 3 } else { 1 }).sum();
        let telling =
            (width > 28 && sum.characters > 9) || text.contains(|c: char| c.is_ascii_digit());
        (sum.linked, sum.links, sum.telling_links) = (sum.characters, 1, telling.into());
    }
    sum.has_title |= node.has_name("h1") && sum.prose() > 0;
    sum.has_table |= node.has_name("th");
    weights.insert(node.id, sum);
    sum
}

struct Cutter<'a> {
    weights: &'a Weights,
    whole: Weight,
    /// The page says where its main content is, so a list of links in there is content too.
    is_marked: bool,
}

impl Cutter<'_> {
    fn cut(&self, node: NodeRef) {
        for child in node.element_children() {
            match self.weights.get(&child.id) {
                Some(&weight) if self.is_furniture(child, weight) => {
                    // A table of contents takes its heading along.
                    let heading =
                        child.prev_element_sibling().filter(|it| it.is("h2, h3, h4, h5, h6"));
                    heading
                        .filter(|_| weight.links >= 3 && is_contents(child))
                        .inspect(|it| it.remove_from_parent());
                    child.remove_from_parent();
                }
                Some(_) => self.cut(child),
                None => {}
            }
        }
    }

    fn is_furniture(&self, node: NodeRef, weight: Weight) -> bool {
        static MARKED: LazyLock<Matcher> =
            LazyLock::new(|| Matcher::new(FURNITURE).expect("the selector is valid"));
        static PRICED: LazyLock<Matcher> = LazyLock::new(|| {
            Matcher::new("main footer, section footer, span[aria-hidden=true]")
                .expect("the selector is valid")
        });
        // A wrapper around most of the page may well be called "with-sidebar".
        let is_most = weight.prose() * 2 > self.whole.prose() && !node.has_name("nav");
        // The foot of a plan's card, or a figure that only screen readers are spared.
        let is_priced_part =
            weight.characters < 200 && node.is_match(&PRICED) && has_price(&node.text());
        if weight.has_title
            || is_priced_part
            || (is_most && !node.is("footer, aside, dialog, [role=dialog]"))
        {
            return false;
        }
        let Weight { characters, linked, links, telling_links, .. } = weight;
        let is_links =
            links >= 3 && linked * 10 >= characters * 8 && node.is("ul, ol, div, td, p, center");
        let is_menu =
            is_links && (is_contents(node) || (!self.is_marked && telling_links * 4 < links));
        if node.is_match(&MARKED) || (is_menu && linked * 2 < self.whole.characters) {
            return true;
        }
        if node.is("h1, h2, h3, h4, h5, h6, tr, th, thead, code *, pre *") {
            return false;
        }
        let (class, id) = (words(node.class()), words(node.id_attr()));
        let has = |words: &[String], list: &str| {
            list.split_whitespace().any(|it| words.iter().any(|word| word == it))
        };
        let is_priced = || weight.has_table || has_price(&node.text());
        let asks = || node.descendants_it().any(|it| it.is("button, input"));
        if (has(&class, CONTENT) || node.is("[role=alert], [role=status]")) && !has(&class, LIKELY)
        {
            return false;
        }
        has(&class, SURE)
            || (has(&id, SURE) && id.len() <= 3)
            || (has(&class, LIKELY) && !is_priced())
            || (has(&id, LIKELY) && (linked * 2 > characters || asks()) && !is_priced())
    }
}

/// Whether all links lead to places on one page, as those of a table of contents do.
fn is_contents(node: NodeRef) -> bool {
    let page = |href: &str| href.split_once('#').map(|(page, _)| page.to_owned());
    let mut pages = node.descendants_it().filter_map(|it| it.attr("href")).map(|href| page(&href));
    pages.next().is_some_and(|first| first.is_some() && pages.all(|page| page == first))
}

/// The words of a class or id. Utility classes such as `lg:top-[var(--nav)]` say nothing of a role.
fn words(names: Option<impl std::ops::Deref<Target = str>>) -> Vec<String> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[A-Z]?[a-z]+|[A-Z]+").expect("the pattern is valid"));
    let is_role = |name: &&str| {
        !name.contains([':', '[', '/'])
            && !["has-", "no-", "with-", "tag-", "category-"].iter().any(|it| name.starts_with(it))
    };
    let names = names.as_deref().unwrap_or_default().split_whitespace().filter(is_role);
    // What follows `__` in a CSS module's class is a hash, which may spell anything.
    let names = names
        .map(|name| name.rsplit_once("__").filter(|it| it.1.len() == 5).map_or(name, |it| it.0));
    names.flat_map(|name| WORD.find_iter(name)).map(|word| word.as_str().to_lowercase()).collect()
}
