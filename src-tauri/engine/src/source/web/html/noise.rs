//! Text that moves by itself.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::LEXICON;

/// `text` with "…" for what the user ignores, and for the ages, clocks and counters of a short line.
/// Those are noise in a byline, but may be a fact in a sentence. Empty if nothing else is left.
pub fn without(text: &str, ignored: &[Regex]) -> String {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        let noise = &LEXICON.noise;
        let (posted, day) = (noise.posted.pattern(), noise.recent_days.pattern());
        Regex::new(&format!("(?i)(?<lead>{posted}) {day}|{}", noise.volatile))
            .expect("the pattern is valid")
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
