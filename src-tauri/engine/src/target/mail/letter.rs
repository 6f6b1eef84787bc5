//! A mail's HTML. It is made of the plain text, so both say the same, also after the user has edited that.
//!
//! The text is in blocks with an empty line between them. A block may have a heading, then points that
//! begin with a bullet, and under each of those lines that are set in.

use quick_xml::escape::escape;
use url::Url;

use crate::base::http::link;
use crate::domain::Payload;

// Mail programs keep only the styles that stand in the elements.
const BODY: &str = "max-width:640px;margin:0 auto;padding:16px;font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere";
const TITLE: &str = "font-size:20px;line-height:1.3;margin:0 0 16px";
const HEADING: &str =
    "font-size:15px;margin:20px 0 6px;padding-bottom:4px;border-bottom:1px solid #8884";
const LIST: &str = "margin:0;padding-left:20px";
const POINT: &str = "margin:8px 0";
const ASIDE: &str = "font-size:13px;color:#767676";

pub fn html(Payload { name, content, .. }: &Payload) -> String {
    let blocks = String::from_iter(content.trim().split("\n\n").map(block));
    format!(
        "<!doctype html><html><head><meta name=\"viewport\" content=\"width=device-width\"></head>\n\
         <body><div style=\"{BODY}\"><h1 style=\"{TITLE}\">{}</h1>\n{blocks}</div></body></html>\n",
        escape(name)
    )
}

fn block(text: &str) -> String {
    let text = format!("\n{text}");
    let mut parts = text.split("\n• ");
    let (opening, points) =
        (parts.next().unwrap_or_default().trim(), String::from_iter(parts.map(point)));
    let lines = Vec::from_iter(opening.lines().map(escape)).join("<br>");
    match (lines.is_empty(), points.is_empty()) {
        (_, true) => format!("<p>{lines}</p>\n"),
        (true, _) => format!("<ul style=\"{LIST}\">\n{points}</ul>\n"),
        _ => {
            format!("<h2 style=\"{HEADING}\">{lines}</h2>\n<ul style=\"{LIST}\">\n{points}</ul>\n")
        }
    }
}

/// Its first line ends with its place, in brackets.
fn point(text: &str) -> String {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let (words, own) =
        first.strip_suffix(']').and_then(|it| it.rsplit_once(" [")).unwrap_or((first, ""));
    let asides = rest
        .lines()
        .map(|it| escape(it.trim()).into_owned())
        .chain((!own.is_empty()).then(|| place(own)));
    let asides = String::from_iter(asides.map(|it| format!("<div style=\"{ASIDE}\">{it}</div>")));
    format!("<li style=\"{POINT}\">{}{asides}</li>\n", escape(words))
}

/// A link shows its own address, so it cannot claim to lead anywhere else.
fn place(text: &str) -> String {
    let address = text.split(", ").next().unwrap_or(text);
    match Url::parse(address).ok().filter(|url| link::is_web(url) && url.as_str() == address) {
        Some(_) => {
            format!("<a href=\"{0}\">{0}</a>{1}", escape(address), escape(&text[address.len()..]))
        }
        None => escape(text).into_owned(),
    }
}
