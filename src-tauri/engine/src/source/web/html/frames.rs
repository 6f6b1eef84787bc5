//! The frames of a page that are part of it, and how their pages are kept with it.

use std::collections::BTreeMap;

use dom_query::NodeRef;

use super::content::{Layout, Mark};
use super::element::{Names, is};
use super::furniture::ADVERTISING;

/// How deep frames may be inside each other.
pub const FRAME_DEPTH: usize = 3;

/// Words in the name or address of a frame that is a service to the page, and not a part of it.
const SERVICES: &str = "adframe adserver adverts sponsor banner tracking tracker pixel analytics \
    beacon chat captcha consent comments newsletter";

const OPENING: &str = "<!--frames ";

/// The page in each frame, by the frame's `src` as it is written.
#[derive(Default)]
pub struct Frames(pub BTreeMap<String, String>);

impl Frames {
    /// `page` with its frames in a comment in front, so that one stored body has all that was read.
    pub fn pack(&self, page: &str) -> String {
        let frames = serde_json::json!(self.0).to_string().replace('>', r"\u003e");
        format!("{OPENING}{frames}-->{page}")
    }

    /// The frames that were packed with a page, if any, and the page.
    pub fn unpack(source: &str) -> (Self, &str) {
        let packed = || {
            let (frames, page) = source.strip_prefix(OPENING)?.split_once("-->")?;
            Some((Self(serde_json::from_str(frames).ok()?), page))
        };
        packed().unwrap_or((Self::default(), source))
    }
}

/// The frames in the content of `roots`, other than advertisements and the like.
pub fn within<'a>(roots: &[NodeRef<'a>], layout: &Layout) -> Vec<NodeRef<'a>> {
    let (mut found, mut waiting) = (Vec::new(), roots.to_vec());
    while let Some(node) = waiting.pop() {
        match layout.get(&node.id) {
            Some(Mark::Margin(..)) => {}
            _ if is!(node, "iframe, frame") => found.extend(Some(node).filter(|it| is_part(*it))),
            _ => waiting.extend(node.children_it(false)),
        }
    }
    found
}

fn is_part(frame: NodeRef) -> bool {
    let mut names = Names::of(frame, &["class", "id", "name", "title", "aria-label"]);
    let address = frame.attr("src").unwrap_or_default();
    let path =
        address.split_once("//").map_or(&*address, |it| it.1.split_once('/').unwrap_or_default().1);
    path.split('?')
        .take(1)
        .flat_map(|it| it.split('/'))
        .filter(|it| it.len() <= 24)
        .for_each(|it| names.add(it));
    !names.have(ADVERTISING)
        && !names.have(SERVICES)
        && !is!(frame, "[width='0'], [width='1'], [height='0'], [height='1']")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_come_out_as_they_were_packed() {
        let inner = Frames([("b".into(), "<p>二</p><!-- x -->".into())].into()).pack("<p>One");
        let frames = Frames([("a?x=-->".into(), inner)].into());
        let packed = frames.pack("<p>Outer</p><!-- y -->");
        let (found, page) = Frames::unpack(&packed);
        assert_eq!((found.0, page), (frames.0, "<p>Outer</p><!-- y -->"));
    }
}
