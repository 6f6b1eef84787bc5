//! RSS, RDF and Atom of any version as fields. Namespaces are often wrong or missing, so elements
//! are known by their names alone.

use std::sync::LazyLock;

use regex::Regex;

use super::Parsed;
use super::field::{Field, Fields};
use super::markup::{self, DEPTH_LIMIT, Kind, Token, is_among};
use crate::domain::SourceError;

/// The elements whose tags, escaped or not, are part of their text.
const PROSE: [&str; 8] =
    ["title", "subtitle", "description", "summary", "content", "encoded", "body", "category"];

const WRAPPERS: [&str; 3] = ["html", "body", "div"];

/// How many of the names above a field are part of its own.
const NAME_STEPS: usize = 2;

/// `None` unless a feed's root is at the top of the text, after anything that a server has printed.
pub fn parse(text: &str) -> Option<Result<Parsed, SourceError>> {
    static ROOT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"<(\w+:)?(rss|feed|RDF)[\s/>]").expect("the pattern is valid")
    });
    ROOT.find(text)?;
    let text = markup::printable(text);
    let mut tokens = markup::tokens(&text);
    let is_shallow = markup::pair(&mut tokens);
    let root = root(&tokens, is_shallow)?;
    let end = tokens[root].end.or((tokens[root].kind == Kind::Empty).then_some(root));
    let Some(end) = end else {
        let it = match is_shallow {
            true => t!("is cut off").into(),
            false => t!("is nested more than {DEPTH_LIMIT} deep", DEPTH_LIMIT),
        };
        return Some(Err(SourceError::Unreadable(t!("The feed {it}.", it))));
    };
    let around = [&text[..tokens[root].span.start], &text[tokens[end].span.end..]];
    let prefix = tokens[root].name().strip_suffix("feed");
    let reader = Reader { tokens: &tokens, atom_prefix: prefix };
    Some(reader.feed(root, end).map(|it| Parsed { around: around.map(String::from), ..it }))
}

/// A server may also wrap the feed in a page. Only its declaration then shows that it is meant.
fn root(tokens: &[Token], is_paired: bool) -> Option<usize> {
    let (mut at, mut is_first, mut is_declared, mut wrapped_to) = (0, true, false, 0);
    loop {
        let token = tokens.get(at)?;
        if token.opens() && ["rss", "feed", "RDF"].contains(&local(token.name())) {
            // Running text may mention "<feed>".
            let is_meant = at > wrapped_to && (token.end.is_some() || token.source.contains('='));
            return (is_first || is_declared || (is_meant && is_paired)).then_some(at);
        }
        let is_blank = token.kind == Kind::Remark || token.source.trim().is_empty();
        is_first &= is_blank;
        is_declared = token.source.starts_with("<?xml") || (is_declared && is_blank);
        match token.end {
            Some(end) if is_among(token.name(), &WRAPPERS) => wrapped_to = wrapped_to.max(end),
            Some(end) => at = end,
            None => {}
        }
        at += 1;
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

struct Reader<'a> {
    tokens: &'a [Token<'a>],
    /// For Atom, the prefix that its elements have, which is usually empty.
    atom_prefix: Option<&'a str>,
}

impl Reader<'_> {
    fn feed(&self, root: usize, end: usize) -> Result<Parsed, SourceError> {
        let (mut parsed, mut has_channel) = (Parsed::default(), self.atom_prefix.is_some());
        let mut at = root;
        while at <= end {
            let (token, name) = (&self.tokens[at], local(self.tokens[at].name()));
            let is = |names: &[&str]| token.opens() && is_among(name, names);
            if at == root || is(&["channel", "items"]) {
                has_channel |= at != root;
                parsed.channel.0.push(self.tag(token, &[]));
                at += 1;
            } else if is(&["item", "entry"]) && token.kind == Kind::Start {
                let end = token.end.ok_or_else(|| {
                    let problem =
                        t!("The feed has entries, but in a form that Tidings cannot read.");
                    SourceError::unreadable(problem)
                })?;
                let mut fields = Fields(vec![self.tag(token, &[])]);
                at += 1;
                while at < end {
                    at = self.element(at, &mut fields);
                }
                parsed.entries.push(fields);
            } else {
                at = self.element(at, &mut parsed.channel);
            }
        }
        match has_channel || !parsed.entries.is_empty() {
            true => Ok(parsed),
            false => Err(SourceError::unreadable(t!("The feed has no channel."))),
        }
    }

    /// Adds the fields of what begins at `at`, and returns the place after that.
    fn element(&self, mut at: usize, fields: &mut Fields) -> usize {
        let mut open: Vec<(&str, usize)> = Vec::new();
        loop {
            let token = &self.tokens[at];
            let inside = self.inside(at);
            let has_fields = inside.iter().any(Token::opens)
                && (!is_among(local(token.name()), &PROSE) || token.name() == "media:content");
            match (token.kind, token.end) {
                (Kind::Start, Some(end)) if has_fields => {
                    fields.0.push(self.tag(token, &open));
                    open.push((self.name(token), end));
                }
                (Kind::Start | Kind::Empty, _) => {
                    fields.0.push(self.leaf(self.tag(token, &open), inside));
                    at += inside.len();
                }
                (Kind::End, _) => _ = open.pop_if(|(_, end)| *end == at),
                _ if token.source.trim().is_empty() => {}
                _ => fields.0.push(Field::new(path(&open, "text"), token.text())),
            }
            at += 1;
            if open.is_empty() {
                return at;
            }
        }
    }

    /// An element that is never closed has the text up to the next tag.
    fn inside(&self, at: usize) -> &[Token<'_>] {
        let (token, rest) = (&self.tokens[at], &self.tokens[at + 1..]);
        let is_text = |it: &&Token| matches!(it.kind, Kind::Text | Kind::Cdata);
        match (token.kind, token.end) {
            (_, Some(end)) => &rest[..end - at - 1],
            (Kind::Start, _) => &rest[..rest.iter().take_while(is_text).count()],
            _ => &[],
        }
    }

    fn name<'t>(&self, tag: &Token<'t>) -> &'t str {
        tag.name().strip_prefix(self.atom_prefix.unwrap_or_default()).unwrap_or(tag.name())
    }

    fn tag(&self, tag: &Token, open: &[(&str, usize)]) -> Field {
        Field { name: path(open, self.name(tag)), attributes: tag.attributes(), ..Field::default() }
    }

    fn leaf(&self, mut field: Field, inside: &[Token]) -> Field {
        let declared = field.attribute("type").unwrap_or_default();
        let has_tags = inside.iter().any(|it| it.kind != Kind::Text && it.kind != Kind::Cdata);
        let is_xhtml = has_tags && (declared.contains("xhtml") || field.is(":body"));
        let piece = |token: &Token| match token.kind {
            Kind::Text if is_xhtml => token.source.to_owned(),
            _ => token.text().into_owned(),
        };
        // The space around a text only lays the XML out. That within CDATA is the text's own.
        let is_said = |token: &Token| !token.source.trim().is_empty();
        let first = inside.iter().position(is_said).unwrap_or(0);
        let said = &inside[first..inside.iter().rposition(is_said).map_or(0, |last| last + 1)];
        let text = String::from_iter(said.iter().map(piece));
        let is_cdata = said.first().is_some_and(|it| it.kind == Kind::Cdata);
        let text = if is_cdata { text } else { text.trim().to_owned() };
        field.is_html = has_tags
            || match declared {
                "" if field.is("description") || field.is(":encoded") => true,
                // RSS does not say whether its other texts are HTML.
                "" => self.atom_prefix.is_none() && is_prose(&field) && has_markup(&text),
                declared => declared.contains("html") && is_prose(&field),
            };
        // An element may say something just by being there.
        let is_flag = text.trim().is_empty() && field.attributes.is_empty();
        field.attributes.extend(is_flag.then(|| ("tag".into(), field.name.clone())));
        Field { text, ..field }
    }
}

fn path(open: &[(&str, usize)], name: &str) -> String {
    let steps = open[open.len().saturating_sub(NAME_STEPS)..].iter().map(|it| it.0);
    Vec::from_iter(steps.chain([name])).join(" ")
}

fn is_prose(field: &Field) -> bool {
    field.name.rsplit([' ', ':']).next().is_some_and(|name| is_among(name, &PROSE))
}

/// A closing tag or an entity. "Vec<T> & friends" has neither.
fn has_markup(text: &str) -> bool {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"</[a-z][a-z0-9]*>|&(#x?[0-9a-fA-F]+|[a-zA-Z]{2,8});")
            .expect("the pattern is valid")
    });
    MARKUP.is_match(text)
}
