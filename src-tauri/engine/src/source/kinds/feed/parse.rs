//! Text to a feed. feed-rs knows only the latest versions and only what is valid, and reads an
//! older namespace as an empty feed. So a feed is first put in the terms that it knows.

use std::sync::LazyLock;

use feed_rs::model::Feed;
use feed_rs::parser::{ParseErrorKind, ParseFeedError};
use quick_xml::events::Event;
use regex::{Captures, Regex};

use crate::domain::SourceError;
use crate::source::kinds;
use crate::source::web::{BodyText, html, xml};

/// What to replace in a start tag, and with what.
const TAG_EDITS: [(&str, &str); 6] = [
    (
        r#"\sxmlns\s*=\s*["']https?://(my\.netscape\.com|purl\.org/atom/ns|[a-z.]*userland\.com|blogs\.law\.harvard\.edu)[^"']*["']"#,
        "",
    ),
    (r#"^(<rss\b[^>]*?)\sversion\s*=\s*["'][^"']*["']"#, "$1"),
    (r"^<rss\b", r#"<rss version="2.0""#),
    (r#"^(<(title|summary|content)\b[^>]*\stype\s*=\s*["'])application/xhtml\+xml"#, "${1}xhtml"),
    (r#"^(<(title|summary|content)\b[^>]*\stype\s*=\s*["'])text/plain"#, "${1}text"),
    (r"^(</?)issued\b", "${1}published"),
];

/// Nothing is made of a feed's people, and feed-rs panics on an address beside a name in Chinese.
const PEOPLE: [&str; 7] =
    ["author", "authors", "contributor", "creator", "managingEditor", "owner", "webMaster"];

pub fn parse(body: &BodyText) -> Result<Feed, SourceError> {
    if !super::is_feed(body) {
        // What is wrong with a body of no kind at all says more than that it is no feed.
        kinds::by_body(body)?;
        return Err(html::in_place_of(t!("a feed"), &body.text));
    }
    let (source, entries) =
        if body.opens_with("{") { modern_json(body)? } else { modern_xml(&body.text)? };
    let parser = feed_rs::parser::Builder::new().id_generator(|_, _, _| String::new());
    match parser.base_uri(Some(body.url)).sanitize_content(false).build().parse(source.as_bytes()) {
        Ok(feed) if feed.entries.is_empty() && entries > 0 => Err(SourceError::unreadable(t!(
            "The feed has entries, but in a form that Tidings cannot read."
        ))),
        Err(ParseFeedError::ParseError(ParseErrorKind::NoFeedRoot)) => {
            Err(SourceError::unreadable(t!("The feed has no channel.")))
        }
        parsed => parsed.map_err(|cause| {
            SourceError::Unreadable(t!("The feed cannot be read: {cause}.", cause))
        }),
    }
}

/// The feed, and how many entries it has.
fn modern_json(body: &BodyText) -> Result<(String, usize), SourceError> {
    let mut json = body.json()?;
    json["version"] = "https://jsonfeed.org/version/1.1".into();
    json["title"] = json["title"].as_str().unwrap_or_default().into();
    without_people(&mut json);
    let items = json["items"].as_array_mut().map(Vec::as_mut_slice).unwrap_or_default();
    items.iter_mut().for_each(without_people);
    for id in items.iter_mut().filter_map(|item| item.get_mut("id")).filter(|id| id.is_number()) {
        *id = id.to_string().into();
    }
    let entries = items.len();
    Ok((json.to_string(), entries))
}

fn without_people(json: &mut serde_json::Value) {
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|name, _| !PEOPLE.contains(&name.as_str()));
    }
}

fn modern_xml(text: &str) -> Result<(String, usize), SourceError> {
    static EDITS: LazyLock<[(Regex, &str); 6]> = LazyLock::new(|| {
        TAG_EDITS.map(|(pattern, by)| (Regex::new(pattern).expect("the pattern is valid"), by))
    });
    static AMPERSAND: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("&(#?[a-zA-Z0-9]+;)?").expect("the pattern is valid"));
    let root =
        xml::whole_root(text).map_err(|it| SourceError::Unreadable(t!("The feed {it}.", it)))?;
    let (mut reader, mut modern, mut at, mut entries) = (xml::reader(root), String::new(), 0, 0);
    while let Some(event) = reader.read_event().ok().filter(|event| *event != Event::Eof) {
        if let Event::Start(tag) = &event
            && PEOPLE.contains(&tag.local_name().as_ref())
            && reader.read_to_end(tag.name()).is_ok()
        {
            at = reader.buffer_position() as usize;
            continue;
        }
        let start = std::mem::replace(&mut at, reader.buffer_position() as usize);
        let mut piece = root[start..at].to_owned();
        if let Event::Start(tag) = &event {
            entries += usize::from(matches!(tag.local_name().as_ref(), "item" | "entry"));
        }
        if matches!(event, Event::Start(_) | Event::Empty(_) | Event::End(_)) {
            piece = EDITS
                .iter()
                .fold(piece, |tag, (pattern, by)| pattern.replace(&tag, *by).into_owned());
        }
        if !matches!(event, Event::CData(_)) {
            let escape = |found: &Captures| {
                if found.get(1).is_some() { found[0].to_owned() } else { "&amp;".into() }
            };
            piece = AMPERSAND.replace_all(&piece, escape).into_owned();
        }
        modern += &piece;
    }
    Ok((modern, entries))
}
