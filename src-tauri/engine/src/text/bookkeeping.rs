//! What notes apps write into a note for themselves: ids, stamps, review schedules and drawings.
//! None of it is something that the note says.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::record::{Key, Time, is_stamp};
use super::{LEXICON, Region, SEPARATOR, Statement};

/// Properties that are an app's own, as the words of their names, and beginnings of such names.
const PROPERTIES: &str = "collapsed|background color|ls type|cssclass|cssclasses|kanban plugin|\
    obsidian uimode|obsidian editing mode|card repeats|card next schedule|card ease factor|\
    query table|query properties|sr due|sr interval|sr ease|hl page|hl color|hl stamp|hl type|\
    word count|wordcount|edit time|notion id|notion url";
const FAMILIES: [&str; 5] = ["logseq ", "excalidraw ", "fsrs", "card last ", "query sort "];

/// A shorter id may be one that people use, such as an invoice's.
const SHORTEST_ID: usize = 10;

/// One of these is in any body that has bookkeeping, and in few others.
const SIGNS: [&str; 8] = ["::", "%%", "^", ":LOGBOOK:", "{:", "excalidraw", "tldraw", "\ntype_: "];

/// Marks the app's own among the statements of a note's front matter.
pub fn mark(front_matter: &mut [Statement]) {
    for statement in front_matter {
        let outermost = statement.path.split(SEPARATOR).next().filter(|it| !it.is_empty());
        if outermost.or(statement.name()).is_some_and(|name| is_own(name, statement.value())) {
            statement.region = Region::Bookkeeping;
        }
    }
}

/// The body of a note, from `start` on, with its bookkeeping blanked out. Everything else keeps
/// its place, so that quotes can be taken from the note itself.
pub fn blanked(note: &str, start: usize) -> Cow<'_, str> {
    let body = &note[start..];
    if !SIGNS.iter().any(|sign| note.contains(sign)) {
        return body.into();
    }
    let is_drawing =
        ["excalidraw-plugin:", "tldraw-file:"].iter().any(|it| note[..start].contains(it));
    let mut search = Search { is_drawing, ..Search::default() };
    let mut at = 0;
    for line in body.split_inclusive(['\n', '\r']) {
        search.line(line.trim_end(), at);
        at += line.len();
    }
    search.found.extend(joplin_trailer(body));

    let mut bytes = body.as_bytes().to_vec();
    for span in search.found {
        // A line goes with the break before it, since a blank one would end the paragraph.
        let before = body[..span.start].trim_end_matches([' ', '\t']);
        let above = ["\r\n", "\n", "\r"].iter().find_map(|end| before.strip_suffix(end));
        if body[span.end..].starts_with(char::is_whitespace) || span.end == body.len() {
            bytes[above.map_or(span.start, str::len)..span.end].fill(b' ');
        } else if let [a, b, c, between @ .., z] = &mut bytes[span] {
            // Spaces would indent the text that follows into code. An empty link shows as little.
            between.fill(b' ');
            [*a, *b, *c, *z] = *b"[]()";
        }
    }
    String::from_utf8(bytes).map_or(body.into(), Cow::Owned)
}

/// Goes through a body line by line.
#[derive(Default)]
struct Search {
    is_drawing: bool,
    found: Vec<Range<usize>>,
    /// Where the open code block starts, and whether it holds a drawing.
    fence: Option<(usize, bool)>,
    /// Where the open logbook starts.
    drawer: Option<usize>,
    /// The marks and the data of the open `%%` comment. Prose in one is the user's, and stays.
    comment: Option<Vec<Range<usize>>>,
}

impl Search {
    fn line(&mut self, line: &str, at: usize) {
        let text = line.trim_start_matches([' ', '\t', '-', '*', '>']);
        let span = at + line.len() - text.len()..at + line.len();
        let fenced = text.strip_prefix("```").filter(|rest| !rest.trim_matches('`').contains('`'));
        match (self.fence, fenced.or(text.strip_prefix("~~~"))) {
            (None, Some(language)) => {
                self.fence = Some((span.start, self.is_drawing && language.contains("json")));
            }
            (Some((start, is_drawing)), Some(_)) => {
                let data = if is_drawing { Some(&mut self.found) } else { self.comment.as_mut() };
                data.into_iter().for_each(|it| it.push(start..span.end));
                self.fence = None;
            }
            (Some(_), None) => {}
            (None, None) => self.prose(text, span),
        }
    }

    fn prose(&mut self, text: &str, span: Range<usize>) {
        let property = text.split_once(":: ").filter(|(name, _)| !name.contains(' '));
        match text {
            ":LOGBOOK:" => self.drawer = Some(span.start),
            ":END:" => self.found.extend(self.drawer.take().map(|start| start..span.end)),
            "%%" | "%% kanban:settings" => match self.comment.take() {
                Some(data) => self.found.extend(data.into_iter().chain([span])),
                None => self.comment = Some(vec![span]),
            },
            _ if property.is_some_and(|(name, value)| is_own(name, value.trim()))
                || (self.is_drawing && text.starts_with("==⚠")) =>
            {
                self.found.push(span);
            }
            _ => {
                if text.matches("%%").count() % 2 == 1 {
                    self.comment = self.comment.take().xor(Some(Vec::new()));
                }
                let placed = |it: Range<usize>| span.start + it.start..span.start + it.end;
                self.found.extend(inline_data(text).chain(block_id(text)).map(placed));
            }
        }
    }
}

/// Whether a property, in front matter or under a block, is an app's own.
fn is_own(name: &str, value: &str) -> bool {
    let (key, words) = (Key::new(name), &LEXICON.keys);
    let name = key.as_str();
    match name {
        "id" | "uid" | "uuid" | "guid" | "note id" | "parent id" | "zettel id" => {
            value.len() >= SHORTEST_ID && !value.contains(' ')
        }
        "heading" => value == "true" || value.parse::<u8>().is_ok(),
        _ if PROPERTIES.split('|').any(|it| it == name) => true,
        _ if FAMILIES.iter().any(|it| name.starts_with(it)) => true,
        _ if key.has(&words.created) => {
            key.has_only(&[&words.created, &words.fillers]) && Time::of(value).is_some()
        }
        _ => is_stamp(name, value),
    }
}

/// SiYuan's attributes, and what plugins keep in a comment within a line.
fn inline_data(line: &str) -> impl Iterator<Item = Range<usize>> {
    static DATA: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"\{: [^{}]*(id|updated)="[0-9]{14}[^{}]*\}|%% ?(\{[^%]*\}|\[[^%]*::[^%]*\]) ?%%"#,
        )
        .expect("the pattern is valid")
    });
    let may_have = line.contains("{:") || line.contains("%%");
    may_have.then(|| DATA.find_iter(line)).into_iter().flatten().map(|it| it.range())
}

/// Obsidian's `^a1b2c3` at the end of a line. `^18` is a range of versions, or a power.
fn block_id(line: &str) -> Option<Range<usize>> {
    let (before, id) = line.rsplit_once('^')?;
    let stands_alone = !before.ends_with(|c: char| c.is_ascii_graphic());
    let is_id = id.len() >= 4 && id.bytes().all(|it| it == b'-' || it.is_ascii_alphanumeric());
    (stands_alone && is_id).then_some(before.len()..line.len())
}

/// The fields that Joplin appends to a note, from its id to its type.
fn joplin_trailer(body: &str) -> Option<Range<usize>> {
    let (before, last) = body.trim_end().rsplit_once('\n')?;
    last.strip_prefix("type_: ")?;
    Some(before.rfind("\nid: ")?..body.len())
}

#[cfg(test)]
mod tests {
    use crate::text::statements;

    fn claims(note: &str) -> Vec<String> {
        statements(note).into_iter().filter(|it| it.is_claim()).map(|it| it.text).collect()
    }

    #[test]
    fn what_an_app_keeps_for_itself_is_no_claim() {
        for note in [
            "- Tea is hot.\n  id:: 67a1c2d4-0b1e-4c55-9a3f-5d2e8b7c6f10\n  collapsed:: true",
            "- Tea is hot.\r\n  :LOGBOOK:\r\n  CLOCK: [2031-01-02 Thu 09:02:11]\r\n  :END:",
            "Tea is hot. ^a1b2c3",
            "Tea is hot.\n\n%% kanban:settings\n```\n{\"lane-width\":270}\n```\n%%",
            "---\nexcalidraw-plugin: raw\n---\n%%\nTea is hot. ^t1Ab9xQ2\n\n```compressed-json\nN4KA\n```\n%%",
            "---\nid: 20310102090211\ncreated: 1925000000000\nsr-ease: 250\n---\nTea is hot.",
            "* {: id=\"20310102090211-abcdefg\"}Tea is hot.\n  {: updated=\"20310102090211\"}",
            "Tea is hot.\n\nid: 0f3a\nis_todo: 0\ntype_: 1",
        ] {
            assert_eq!(claims(note), ["Tea is hot."], "{note}");
        }
    }

    #[test]
    fn what_only_looks_like_it_is_one() {
        for (note, kept) in [
            ("- card-fee:: $20", "$20"),
            ("- id:: A-113", "A-113"),
            ("It needs React ^18", "^18"),
            ("%% The rent is £900. %%", "£900"),
            ("```\ncollapsed:: true\n```", "collapsed"),
            ("%%\n\n```\nport = 80\n```", "port"),
            ("---\ndue: 2031-01-02\n---", "due"),
            ("---\nnotion_price: 10\n---", "10"),
        ] {
            assert!(claims(note).concat().contains(kept), "{note}");
        }
    }
}
