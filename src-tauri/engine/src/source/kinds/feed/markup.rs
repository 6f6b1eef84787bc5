//! Markup as feeds really have it. Whatever is not a whole tag is text, a tag need not be closed, and
//! a reference may be to any character that HTML has a name for.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use html5ever::data::{C1_REPLACEMENTS, NAMED_ENTITIES};
use regex::{Captures, Regex};

pub const DEPTH_LIMIT: usize = 256;

/// HTML's elements that are never closed, and of which one text may have hundreds.
const VOID: [&str; 4] = ["br", "hr", "img", "wbr"];

/// No tag runs on over another, so a stray quotation mark costs neither an entry nor much time.
const ATTRIBUTE: &str = r#"([^\s<>=/"']+)(?:\s*=\s*(?:"((?:[^"<]|<[^/a-zA-Z"])*)"|'((?:[^'<]|<[^/a-zA-Z'])*)'|([^\s<>]*)))?"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Cdata,
    /// A comment, a declaration or an instruction.
    Remark,
    Start,
    /// A tag that closes itself.
    Empty,
    End,
}

#[derive(Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub source: &'a str,
    pub span: Range<usize>,
    /// For a start tag that is closed, the place of its end among the tokens.
    pub end: Option<usize>,
}

impl<'a> Token<'a> {
    /// A tag's name, with its prefix.
    pub fn name(&self) -> &'a str {
        let rest = self.source.trim_start_matches(['<', '/']);
        rest.split(|c: char| c.is_whitespace() || c == '/' || c == '>').next().unwrap_or(rest)
    }

    pub fn opens(&self) -> bool {
        matches!(self.kind, Kind::Start | Kind::Empty)
    }

    pub fn attributes(&self) -> Vec<(String, String)> {
        static PATTERN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(ATTRIBUTE).expect("the pattern is valid"));
        let pair = |found: Captures| {
            // An attribute without a value is its own.
            let value = (1..=4).rev().find_map(|at| found.get(at)).map_or("", |it| it.as_str());
            (found[1].to_owned(), unescape(value).into_owned())
        };
        PATTERN.captures_iter(&self.source[1 + self.name().len()..]).map(pair).collect()
    }

    /// The characters that it stands for, if it is no tag.
    pub fn text(&self) -> Cow<'a, str> {
        match self.kind {
            Kind::Cdata => self.source["<![CDATA[".len()..].trim_end_matches("]]>").into(),
            Kind::Text => unescape(self.source),
            _ => self.source.into(),
        }
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"[\p{L}_][\w:.-]*";
        Regex::new(&format!(
            r"(?s)<!\[CDATA\[.*?(\]\]>|\z)|<!--.*?(-->|\z)|<[?!][a-zA-Z][^<>]*>|</{name}\s*>|<{name}(\s+{ATTRIBUTE})*\s*/?>"
        ))
        .expect("the pattern is valid")
    });
    let (mut tokens, mut at) = (Vec::new(), 0);
    let mut push = |kind, span: Range<usize>| {
        if !span.is_empty() {
            tokens.push(Token { kind, source: &text[span.clone()], span, end: None });
        }
    };
    for found in MARKUP.find_iter(text) {
        let kind = match found.as_str().as_bytes() {
            [_, b'!', b'[', ..] => Kind::Cdata,
            [_, b'!' | b'?', ..] => Kind::Remark,
            [_, b'/', ..] => Kind::End,
            [.., b'/', _] => Kind::Empty,
            _ => Kind::Start,
        };
        push(Kind::Text, at..found.start());
        push(kind, found.range());
        at = found.end();
    }
    push(Kind::Text, at..text.len());
    tokens
}

/// Gives each end tag to the nearest open tag of its name. False if too many are open at once.
pub fn pair(tokens: &mut [Token]) -> bool {
    let mut open: Vec<(usize, &str)> = Vec::new();
    for at in 0..tokens.len() {
        let name = tokens[at].name();
        match tokens[at].kind {
            Kind::Start if open.len() == DEPTH_LIMIT => return false,
            Kind::Start if !is_among(name, &VOID) => open.push((at, name)),
            Kind::End => {
                if let Some(depth) = open.iter().rposition(|it| it.1.eq_ignore_ascii_case(name)) {
                    tokens[open[depth].0].end = Some(at);
                    open.truncate(depth);
                }
            }
            _ => {}
        }
    }
    true
}

pub fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// `text` without the characters that XML and JSON forbid. Those that break a line become a space.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_forbidden = |c: char| c < ' ' && !matches!(c, '\t' | '\n' | '\r');
    let kept = |c: char| if is_forbidden(c) { c.is_whitespace().then_some(' ') } else { Some(c) };
    match text.contains(is_forbidden) {
        true => text.chars().filter_map(kept).collect(),
        false => text.into(),
    }
}

/// An ampersand that begins no reference stands for itself.
fn unescape(text: &str) -> Cow<'_, str> {
    static REFERENCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("&#?[a-zA-Z0-9]+;").expect("the pattern is valid"));
    REFERENCE.replace_all(text, |found: &Captures| {
        referent(&found[0][1..]).map_or(found[0].to_owned(), |it| printable(&it).into_owned())
    })
}

/// `name` has its semicolon.
fn referent(name: &str) -> Option<String> {
    let Some(number) = name.strip_prefix('#').and_then(|it| it.strip_suffix(';')) else {
        let &(first, second) = NAMED_ENTITIES.get(name)?;
        return [first, second].into_iter().map(char::from_u32).collect();
    };
    let code = match number.strip_prefix(['x', 'X']) {
        Some(digits) => u32::from_str_radix(digits, 16).ok()?,
        None => number.parse().ok()?,
    };
    // As in HTML, the codes from 128 to 159 are those of Windows-1252.
    let meant = code.checked_sub(128).and_then(|at| *C1_REPLACEMENTS.get(at as usize)?);
    meant.or(char::from_u32(code)).map(String::from)
}
