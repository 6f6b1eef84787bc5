//! Pages that come with status 200 and are not the content: walls, portals, shells and stumps.

use std::sync::LazyLock;

use dom_query::Document as Dom;
use regex::Regex;

use super::{extract, has_price, is_html, parse, title};
use crate::domain::SourceError;
use crate::text::clip;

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

/// What each kind of wall says.
const WALLS: [(&str, Wall); 5] = [
    (
        r"^just a moment|attention required|checking (your browser|if the site)|(verify|verifying|confirm|prove)( that)? you(’re|'re| are) (a human|human|not a (ro)?bot)|are you a (ro)?bot|making sure you('|’)re not a bot|(complete|solve|enter) the (captcha|security check)|unusual traffic|pardon our interruption|^access denied|request(ed url)? (was |has been )?(blocked|rejected)|not available in your (country|region)|you have been blocked|request unsuccessful|press (&|and) hold|ddos protection by|安全验证|人机验证|请输入验证码|滑动验证|访问(过于频繁|被拒绝|异常)",
        Wall::Bot,
    ),
    (
        r"captive portal|(wi-?fi|wlan|hotspot|guest network|internet access).{0,120}(log ?in|sign ?in|accept|agree|to connect|room number|voucher)|(log ?in|sign ?in|connect|welcome) to .{0,40}(wi-?fi|wlan|hotspot|the internet|(the|this) network)|上网认证|网络认证|portal认证",
        Wall::Portal,
    ),
    (
        r"^(please )?(log|sign) ?in\s*[|·–—.-]|(log|sign) ?in (to (continue|view|see|access|read|your account)|required)|must be (logged|signed) in|session (has )?expired|请(先)?登录",
        Wall::Login,
    ),
    (
        r"^(error )?[45][0-9]{2}\W+(not found|forbidden|bad gateway|gateway time|internal server|service|too many)|^(page )?not found\s*[|·–—.-]|^service (temporarily )?unavailable|^internal server error|^(site |we are |we're )?(down for|under) maintenance|be back (soon|shortly)|error establishing a database|welcome to nginx|apache2? .{0,20}default page|domain (is|may be) (for sale|parked)|domain has expired|页面不存在|网站维护中",
        Wall::Error,
    ),
    (r"err_[a-z_]{8,}", Wall::Browser),
];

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
        let text = extract(&[dom.root()], &[]).replace(['#', '\n'], " ");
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
        static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
            WALLS.map(|(pattern, _)| Regex::new(pattern).expect("the pattern is valid"))
        });
        static WAITING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(enable|requires?|needs?|turn on|without|启用|开启) ?javascript|javascript (is|must be) (required|disabled|enabled)|(^| )(loading|加载中)(\.\.\.|…)?\W*$")
                .expect("the pattern is valid")
        });
        if content > WALL_LIMIT {
            return None;
        }
        let waits = WAITING.is_match(&self.said)
            || (self.has_scripts && (self.wants_scripts || content == 0));
        let named = PATTERNS.iter().zip(WALLS).find(|(pattern, _)| pattern.is_match(&self.said));
        named
            .map(|(_, (_, wall))| wall)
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
