//! Text that moves by itself.

use std::sync::LazyLock;

use regex::Regex;

/// Ages, clocks and counters. They are noise in a byline, but may be a fact in a sentence.
const RESTLESS: [&str; 5] = [
    r"(about )?([0-9]+\+? ?|an? )(s|m|h|d|sec|second|min|minute|hr|hour|day|week|month|year)s? ago|just now",
    r"[0-9]+ ?(秒|分钟|小时|天|周|个月|年)前",
    r"(?<lead>posted|updated|published) (today|yesterday)",
    r"(generated|rendered|served|loaded) (at|on|in) [0-9][0-9a-z:.,/ +-]*|^(last )?(updated|checked|refreshed):? .*[0-9]:[0-9]{2}:[0-9]{2}.*",
    r"^(# )?(points|comments|views|likes)[:：] ?[0-9,]+$|[0-9][0-9,.]*k? (views|likes|comments)$|(阅读|浏览|点击)(量|数|次数)?[:：] ?[0-9,]+",
];

/// `text` with "…" for what the user ignores, and for what is restless in a short line. Empty if
/// nothing else is left.
pub fn without(text: &str, ignored: &[Regex]) -> String {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!("(?i){}", RESTLESS.join("|"))).expect("the pattern is valid")
    });
    let is_byline = text.len() < 80 && (text.len() < 40 || !text.ends_with(['.', '。']));
    let patterns = ignored.iter().chain(is_byline.then_some(&*NOISE));
    let blank = |found: &regex::Captures| match found.name("lead") {
        _ if found[0].is_empty() => String::new(),
        lead => lead.map_or("…".into(), |lead| format!("{} …", lead.as_str())),
    };
    let left = patterns.fold(text.to_owned(), |text, it| it.replace_all(&text, blank).into_owned());
    if left == text || left.contains(char::is_alphanumeric) { left } else { String::new() }
}
