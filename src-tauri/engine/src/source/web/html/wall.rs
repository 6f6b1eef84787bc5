//! Pages that come with status 200 and are not the content: walls, portals, shells and stumps.

use std::sync::LazyLock;

use dom_query::Document as Dom;
use regex::Regex;

use super::{extract, has_price, is_html, parse, title};
use crate::domain::SourceError;
use crate::text::{LEXICON, clip};

/// A page with more text than this, in bytes, or more headings, is not a wall, whatever it talks about.
const WALL_LIMIT: usize = 1500;
const WALL_SECTIONS: usize = 4;

/// A page with scripts and less content than this may be waiting for them.
const SHELL_LIMIT: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wall {
    Login,
    Shell,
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
}

impl Signs {
    pub fn of(dom: &Dom) -> Self {
        let text = extract(&[dom.root()], &[]).text.replace(['#', '\n'], " ");
        let said = clip(&format!("{} · {text} ·", title(dom)), usize::MAX).to_lowercase();
        let noscript = dom.select("noscript").text().to_lowercase();
        Self {
            said: said.trim_start_matches(['·', ' ']).to_owned(),
            asks_password: dom
                .select("input[type=password i]:not(header *, nav *, aside *, dialog *)")
                .exists()
                && !has_price(&text),
            has_scripts: dom.select("script").exists(),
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
}

pub fn wall_in(source: &str) -> Option<Wall> {
    Signs::of(&parse(source).ok()?).wall()
}

/// The error for `source` where `expected` should have been.
pub fn in_place_of(expected: &str, source: &str) -> SourceError {
    let what = if is_html(source) { t!("a web page") } else { t!("something else") };
    let wall = wall_in(source)
        .filter(|&wall| wall != Wall::Shell)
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
