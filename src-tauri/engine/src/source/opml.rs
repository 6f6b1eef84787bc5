//! OPML, the list of feeds that feed readers exchange.

use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use super::web::{charset, xml};
use crate::base::decode;
use crate::text::clip;

/// The feeds of one of the file's top folders or, with no name, those outside any.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Group {
    pub name: Option<String>,
    pub feeds: Vec<Feed>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Feed {
    pub title: Option<String>,
    /// Empty if the file lists it without one.
    pub url: String,
}

/// The error completes "The file …".
pub fn read(bytes: &[u8]) -> Result<Vec<Group>, String> {
    let text = decode(bytes, charset::of_document(bytes))
        .intact()
        .ok_or(t!("is not in the encoding that it declares, or else UTF-8"))?;
    if !xml::root(&text).is_some_and(|root| root.eq_ignore_ascii_case("opml")) {
        return Err(t!("is not OPML").into());
    }
    let mut reader = xml::reader(xml::whole_root(&text)?);
    let (mut groups, mut folders) = (Vec::<Group>::new(), Vec::new());
    let is_outline = |name: &str| name.eq_ignore_ascii_case("outline");
    loop {
        let (tag, has_children) =
            match reader.read_event().map_err(|cause| t!("is not well-formed ({cause})", cause))? {
                Event::Start(tag) if is_outline(tag.name().as_ref()) => (tag, true),
                Event::Empty(tag) if is_outline(tag.name().as_ref()) => (tag, false),
                Event::End(tag) if is_outline(tag.name().as_ref()) => {
                    folders.pop();
                    continue;
                }
                Event::Eof => return Ok(groups),
                _ => continue,
            };
        let (url, title) =
            (attribute(&tag, "xmlUrl"), attribute(&tag, "text").or(attribute(&tag, "title")));
        let is_a_feed = url.is_some()
            || (!has_children
                && ["type", "htmlUrl", "url"].iter().any(|it| attribute(&tag, it).is_some()));
        if is_a_feed {
            let name = folders.first().cloned().flatten();
            let feed = Feed { title: title.clone(), url: url.unwrap_or_default() };
            match groups.iter_mut().find(|group| group.name == name) {
                Some(group) => group.feeds.push(feed),
                None => groups.push(Group { name, feeds: vec![feed] }),
            }
        }
        if has_children {
            folders.push(title.filter(|_| !is_a_feed));
        }
    }
}

/// Exports often have a bare `&` in a value, which is then taken as it stands.
fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|it| it.key.as_ref().eq_ignore_ascii_case(name))?;
    let value = quick_xml::escape::unescape(&found.value).unwrap_or(found.value.as_ref().into());
    Some(clip(&value, usize::MAX)).filter(|value| !value.is_empty())
}

pub fn write(groups: &[Group]) -> String {
    let mut out = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opml version=\"2.0\">\n  <head><title>Tidings</title></head>\n  <body>\n",
    );
    for Group { name, feeds } in groups {
        out += &format!("    <outline text=\"{}\">\n", escape(name.as_deref().unwrap_or_default()));
        for Feed { title, url } in feeds {
            let (title, url) = (escape(title.as_ref().unwrap_or(url)), escape(url));
            out += &format!("      <outline type=\"rss\" text=\"{title}\" xmlUrl=\"{url}\"/>\n");
        }
        out += "    </outline>\n";
    }
    out + "  </body>\n</opml>\n"
}
