//! Pages that come with status 200 and are not the content: walls, portals, shells and stumps.

use std::sync::LazyLock;

use dom_query::Document as Dom;
use regex::Regex;

use super::{Layout, extract, has_price, is_html, parse, title};
use crate::domain::SourceError;
use crate::text::{LEXICON, clip};

/// A page with more text than this, in bytes, or more headings, is not a wall, whatever it talks about.
const WALL_LIMIT: usize = 1500;
const WALL_SECTIONS: usize = 4;

/// A page with more content than this is no stub, wherever its scripts may send the browser.
const STUB_LIMIT: usize = 400;

/// A page with scripts and less content than this may be waiting for them.
const SHELL_LIMIT: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wall {
    Login,
    Shell,
    Stub,
    Bot,
    Portal,
    Error,
    Browser,
}

impl Wall {
    pub fn explain(self) -> &'static str {
        match self {
            Self::Login => t!("It is a login page. A header can carry your cookie or token."),
            Self::Shell => t!(
                "The page needs JavaScript. Turn on rendering (`--render`) to have your Chromium run it."
            ),
            Self::Stub => t!(
                "The page only sends the browser on, by a script. Watch the page that it leads to, or turn on rendering (`--render`)."
            ),
            Self::Bot => t!("It is a bot wall that asks for a human, not the content."),
            Self::Portal => t!("It is a Wi-Fi portal, not the content. Sign in to the network."),
            Self::Error => t!("It is an error or maintenance page, not the content."),
            Self::Browser => t!("It is the browser's own error page, not the content."),
        }
    }
}

/// What a whole page shows, taken before anything is cut from it.
pub struct Signs {
    /// The title and all the text, in lower case.
    said: String,
    asks_password: bool,
    has_scripts: bool,
    wants_scripts: bool,
    /// A script goes to another page without being asked to.
    leaves: bool,
}

impl Signs {
    pub fn of(dom: &Dom) -> Self {
        let text = extract(&[dom.root()], &Layout::new(), &[]).text.replace(['#', '\n'], " ");
        let said = clip(&format!("{} · {text} ·", title(dom)), usize::MAX).to_lowercase();
        let noscript = dom.select("noscript").text().to_lowercase();
        Self {
            said: said.trim_start_matches(['·', ' ']).to_owned(),
            asks_password: dom
                .select("input[type=password i]:not(header *, nav *, aside *, dialog *)")
                .exists()
                && !has_price(&text),
            has_scripts: dom.select("script").exists(),
            leaves: leaves(dom),
            wants_scripts: noscript.contains("javascript")
                || dom.select(":is(#root, #app, #__next, app-root):empty").exists(),
        }
    }

    /// Which kind of wall the page is, if any.
    pub fn wall(&self) -> Option<Wall> {
        self.wall_with(self.said.len())
    }

    fn wall_with(&self, content: usize) -> Option<Wall> {
        static BROWSER_ERROR: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("err_[a-z_]{8,}").expect("the pattern is valid"));
        if content > WALL_LIMIT {
            return None;
        }
        let walls = &LEXICON.walls;
        let waits = walls.shell.is_match(&self.said)
            || (self.has_scripts && (self.wants_scripts || content == 0));
        // Any page may send some of its visitors elsewhere, so one that says much has to say so.
        let is_stub = match walls.forwarding.is_match(&self.said) {
            true => {
                content < STUB_LIMIT && (self.leaves || (self.has_scripts && content < SHELL_LIMIT))
            }
            false => self.leaves && content < SHELL_LIMIT / 2,
        };
        let kinds = [
            (&walls.bot, Wall::Bot),
            (&walls.portal, Wall::Portal),
            (&walls.login, Wall::Login),
            (&walls.error, Wall::Error),
        ];
        kinds
            .into_iter()
            .find_map(|(words, wall)| words.is_match(&self.said).then_some(wall))
            .or_else(|| BROWSER_ERROR.is_match(&self.said).then_some(Wall::Browser))
            .or((self.asks_password && content < WALL_LIMIT / 2).then_some(Wall::Login))
            .or(is_stub.then_some(Wall::Stub))
            .or((waits && content < SHELL_LIMIT).then_some(Wall::Shell))
    }

    /// Fails unless `content`, the page's main text, is real.
    pub fn check(&self, content: &str) -> Result<(), SourceError> {
        let sections = content.lines().filter(|line| line.starts_with('#')).count();
        match self.wall_with(content.len()).filter(|_| sections <= WALL_SECTIONS) {
            Some(wall) => Err(SourceError::Unreadable(t!(
                "{wall} If it is the content after all, select that with `--keep`.",
                wall.explain()
            ))),
            None if content.trim().is_empty() => {
                Err(SourceError::unreadable(t!("The page is blank.")))
            }
            None => Ok(()),
        }
    }

    /// The same for a page in a frame, which may well be a widget without text.
    pub fn check_frame(&self, content: &str) -> Result<(), SourceError> {
        match self.wall_with(content.len()).filter(|&wall| wall != Wall::Shell) {
            Some(wall) => Err(SourceError::unreadable(wall.explain())),
            None => Ok(()),
        }
    }
}

fn leaves(dom: &Dom) -> bool {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r#"\blocation(\.href|\.pathname|\[["']href["']\])?\s*=[^=]|\blocation\.(replace|assign)\s*\(|\.submit\(\)"#,
            // It waits for the visitor, or only breaks out of a frame.
            r#"(?i)(on|["']|\.)(click|change|keydown|keyup)\b|\btop(\.location)?\s*!=|!==?\s*(window\.)?top\b"#,
        ]
        .map(|it| Regex::new(it).expect("the pattern is valid"))
    });
    let [goes, waits] = &*PATTERNS;
    let scripts = dom.select("script:not([type*=json i])");
    let mut code =
        scripts.nodes().iter().map(|it| it.text()).chain(dom.select("body").attr("onload"));
    code.any(|it| goes.is_match(&it) && !waits.is_match(&it))
}

pub fn wall_in(source: &str) -> Option<Wall> {
    Signs::of(&parse(source).ok()?).wall()
}

/// The error for `source` where `expected` should have been.
pub fn in_place_of(expected: &str, source: &str) -> SourceError {
    let what = if is_html(source) { t!("a web page") } else { t!("something else") };
    let wall = wall_in(source)
        .filter(|wall| !matches!(wall, Wall::Shell | Wall::Stub))
        .map_or(t!("Check the address."), Wall::explain);
    SourceError::Unreadable(t!(
        "The server sent {what} in place of {expected}. {wall}",
        what,
        expected,
        wall
    ))
}

/// Whether the page has its closing tag. HTML may leave that out, but a whole document that has
/// closed its head and then stops in the middle of a tag or a sentence is cut off.
pub fn is_closed(source: &str) -> Result<bool, SourceError> {
    static TAGS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["(?i)</(body|html)>", "(?i)</head>"]
            .map(|it| Regex::new(it).expect("the pattern is valid"))
    });
    match TAGS.each_ref().map(|tag| tag.is_match(source)) {
        [false, true] if !source.trim_end().ends_with('>') => {
            Err(SourceError::unreadable(t!("The page is cut off in the middle.")))
        }
        [closed, _] => Ok(closed),
    }
}
