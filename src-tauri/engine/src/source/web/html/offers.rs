//! The prices and stock that a page states for programs: in JSON-LD, microdata and product tags.
//! A shop that fills them in by script has them nowhere else.

use std::collections::HashSet;
use std::sync::LazyLock;

use dom_query::{Document as Dom, NodeRef};
use regex::Regex;
use serde_json::Value;

use super::content::{Layout, Mark};
use super::element::{attribute, is, short_text};
use crate::text::{Block, LEXICON, clip};

/// The properties that are facts, with their names in plain words.
const FACTS: [(&str, &str); 6] = [
    ("price", "price"),
    ("lowPrice", "lowest price"),
    ("highPrice", "highest price"),
    ("availability", "availability"),
    ("eventStatus", "status"),
    ("startDate", "start"),
];

/// Properties that lead to other things than the page's own, which rotate.
const OTHERS: [&str; 5] =
    ["isRelatedTo", "isSimilarTo", "itemListElement", "review", "shippingDetails"];

const NAME_LIMIT: usize = 80;

struct Fact {
    subject: String,
    name: &'static str,
    value: String,
    currency: Option<String>,
}

/// A line for each fact, apart from the prices that `content` shows anyway.
pub fn lines(dom: &Dom, layout: &Layout, content: &str) -> Vec<String> {
    let mut facts = Vec::new();
    for script in dom.select("script[type*='ld+json' i]").nodes() {
        let data = serde_json::from_str(&clip(&script.text(), usize::MAX)).unwrap_or_default();
        linked_data(&data, "", &mut facts);
    }
    let is_content = |node: &&NodeRef| {
        let is_furniture = |it: NodeRef| matches!(layout.get(&it.id), Some(Mark::Margin(region, _)) if region.is_furniture());
        !node.ancestors_it(None).any(is_furniture)
    };
    let properties = dom.select("[itemprop]:is([content], link[href])");
    facts.extend(properties.nodes().iter().filter(is_content).filter_map(|it| microdata(*it)));
    if facts.is_empty() {
        facts.extend(product_tags(dom));
    }
    let shown = if facts.is_empty() { HashSet::new() } else { prices_in(content) };
    facts.retain(|fact| !fact.name.ends_with("price") || !shown.contains(&amount(&fact.value)));
    facts.iter().map(Fact::line).collect()
}

impl Fact {
    fn line(&self) -> String {
        static WORD_START: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("([a-z])([A-Z])").expect("the pattern is valid"));
        let Self { subject, name, value, currency } = self;
        let value = match *name {
            // These are addresses such as `https://schema.org/OutOfStock`.
            "availability" | "status" => WORD_START
                .replace_all(value.rsplit('/').next().unwrap_or(value), "$1 $2")
                .to_lowercase(),
            "start" => value.clone(),
            _ => format!("{value} {}", currency.as_deref().unwrap_or_default()),
        };
        let comma = if subject.is_empty() { "" } else { ", " };
        clip(&format!("{subject}{comma}{name}: {value}"), NAME_LIMIT * 4)
    }
}

/// The JSON parser has limited the depth.
fn linked_data(data: &Value, subject: &str, facts: &mut Vec<Fact>) {
    let text = |key: &str| match &data[key] {
        Value::String(text) => Some(clip(text, NAME_LIMIT)).filter(|it| !it.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    match data {
        Value::Array(all) => all.iter().for_each(|it| linked_data(it, subject, facts)),
        Value::Object(members) => {
            let own =
                text("name").or_else(|| text("sku").filter(|_| members.contains_key("price")));
            let subject = match own {
                Some(own) if own.contains(subject) => own,
                Some(own) => clip(&format!("{subject} {own}"), NAME_LIMIT * 2),
                None => subject.to_owned(),
            };
            facts.extend(FACTS.iter().filter_map(|&(key, name)| {
                Some(Fact {
                    value: text(key)?,
                    subject: subject.clone(),
                    name,
                    currency: text("priceCurrency"),
                })
            }));
            let own = members.iter().filter(|(key, _)| !OTHERS.contains(&key.as_str()));
            own.for_each(|(_, it)| linked_data(it, &subject, facts));
        }
        _ => {}
    }
}

fn microdata(node: NodeRef) -> Option<Fact> {
    let stated = |it: NodeRef| attribute(it, "content").or_else(|| attribute(it, "href"));
    let &(_, name) = FACTS.iter().find(|it| node.attr("itemprop").as_deref() == Some(it.0))?;
    let property = |key: &str| {
        let mut scopes = node.ancestors_it(None).filter(|it| is!(it, "[itemscope]")).take(3);
        let has_key = |it: &NodeRef| it.attr("itemprop").as_deref() == Some(key);
        let found = scopes.find_map(|scope| scope.descendants_it().take(200).find(has_key))?;
        attribute(found, "content").or_else(|| short_text(found, NAME_LIMIT))
    };
    let value = stated(node).filter(|_| short_text(node, 0).is_some())?;
    Some(Fact {
        subject: property("name").unwrap_or_default(),
        name,
        value,
        currency: property("priceCurrency"),
    })
}

fn product_tags(dom: &Dom) -> impl Iterator<Item = Fact> {
    let tag = |name: &str| {
        let found =
            dom.select_single(&format!("meta:is([property$=':{name}'], [name$=':{name}'])"));
        attribute(*found.nodes().first()?, "content")
    };
    [("price:amount", "price"), ("availability", "availability")].into_iter().filter_map(
        move |(key, name)| {
            Some(Fact {
                value: tag(key)?,
                subject: String::new(),
                name,
                currency: tag("price:currency"),
            })
        },
    )
}

fn prices_in(content: &str) -> HashSet<String> {
    static PRICE: LazyLock<Regex> = LazyLock::new(|| {
        let (currency, figure) = (LEXICON.pages.currencies.pattern(), "([0-9](?:[0-9,.]*[0-9])?)");
        Regex::new(&format!(r"[$€£¥￥₹]\s*{figure}|{figure}\s*(?:€|{currency})"))
            .expect("the pattern is valid")
    });
    let texts = content.lines().map(|line| Block::of(line).1);
    let figures =
        texts.flat_map(|it| PRICE.captures_iter(it)).filter_map(|it| it.get(1).or(it.get(2)));
    figures.map(|it| amount(it.as_str())).collect()
}

/// The same for "1,290", "1290.00" and "1.290,00".
fn amount(figure: &str) -> String {
    let (whole, cents) =
        figure.rsplit_once(['.', ',']).filter(|it| it.1.len() <= 2).unwrap_or((figure, ""));
    format!("{}.{cents:0<2}", whole.replace(['.', ','], ""))
}
