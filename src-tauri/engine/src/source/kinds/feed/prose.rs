//! A field's text as people read it.

use std::collections::HashSet;

use regex::Regex;

use super::field::Field;
use super::markup::{Kind, Token, tokens};
use crate::domain::SourceError;
use crate::source::web::html::{self, Extract};
use crate::text::{Block, Margin, Region, clip};

/// HTML's elements that authors leave open.
const LEFT_OPEN: &str = "br hr wbr p li dt dd tr td th tbody ul ol div span b i u em strong small \
    font center blockquote figure figcaption";

pub fn extract(field: &Field, ignored: &[Regex]) -> Result<Extract, SourceError> {
    if !field.is_html {
        return Ok(html::plain(&field.text, ignored));
    }
    let tokens = tokens(&field.text);
    let ends = tokens.iter().filter(|it| it.kind == Kind::End);
    let closed = HashSet::from_iter(ends.map(|it| it.name().to_ascii_lowercase()));
    let (mut source, mut unseen) = (String::new(), Vec::new());
    for token in &tokens {
        match token.kind {
            Kind::Remark => unseen.push(token.source.to_owned()),
            Kind::Start | Kind::Empty if is_tag(token, &closed) => {
                source += token.source;
                unseen.extend(token.attributes().into_iter().map(|(_, value)| value));
            }
            Kind::End => source += token.source,
            Kind::Cdata => source += &token.text().replace('<', "&lt;"),
            _ => source += &token.source.replace('<', "&lt;"),
        }
    }
    let mut extract = html::fragment(&source, ignored)?;
    let (place, mut seen) = (format!("{} markup", field.name), HashSet::new());
    let unseen = unseen.iter().filter(|it| !it.trim().is_empty() && seen.insert(*it));
    extract.margins.extend(unseen.map(|it| Margin::new(Region::Markup, &place, it)));
    Ok(extract)
}

/// The same on one line, without the marks of an extract.
pub fn line(field: &Field, ignored: &[Regex]) -> Result<Extract, SourceError> {
    let unwrapped = Field::new(&field.name, clip(&field.text, usize::MAX));
    let Extract { text, margins } =
        extract(&Field { is_html: field.is_html, ..unwrapped }, ignored)?;
    let lines = Vec::from_iter(text.lines().map(|line| Block::of(line).1));
    Ok(Extract { text: clip(&lines.join(" "), usize::MAX), margins })
}

/// A browser would swallow "Vec<T>" and "if a <b and c> d" too, though their author meant words.
fn is_tag(token: &Token, closed: &HashSet<String>) -> bool {
    let name = token.name();
    let is_left_open = || LEFT_OPEN.split_whitespace().any(|it| it.eq_ignore_ascii_case(name));
    token.kind == Kind::Empty
        || token.source.contains('=')
        || closed.contains(&name.to_ascii_lowercase())
        || (is_left_open() && token.attributes().is_empty())
}
