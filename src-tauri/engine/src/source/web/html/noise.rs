//! Text that moves by itself.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::text::{LEXICON, Margin, Region};

/// `text` with "…" for what the user ignores, and for the ages, clocks and counters of a short line.
/// Those are noise in a byline, but may be a fact in a sentence. Empty if nothing else is left.
/// Each piece that is taken out goes to `margins`, with the rest of the line as its place.
pub fn without(text: &str, ignored: &[Regex], margins: &mut Vec<Margin>) -> String {
    static NOISE: LazyLock<[(Region, Regex); 2]> = LazyLock::new(|| {
        let noise = &LEXICON.noise;
        let (posted, day) = (noise.posted.pattern(), noise.recent_days.pattern());
        let clock = format!("(?i)(?<lead>{posted} )(?:{day})|{}", noise.clocks);
        [(Region::Clock, clock), (Region::Counter, noise.counters.to_string())]
            .map(|(region, pattern)| (region, Regex::new(&pattern).expect("the pattern is valid")))
    });
    let is_byline = text.len() < 80 && (text.len() < 40 || !text.ends_with(['.', '。']));
    let noise = NOISE.iter().filter(|_| is_byline).map(|(region, it)| (*region, it));
    let (mut left, mut pieces) = (text.to_owned(), Vec::new());
    for (region, pattern) in ignored.iter().map(|it| (Region::Ignored, it)).chain(noise) {
        let blank = |found: &Captures| {
            let lead = found.name("lead").filter(|_| region != Region::Ignored);
            let lead = lead.map_or("", |it| it.as_str());
            if found[0].is_empty() {
                return String::new();
            }
            pieces.push((region, found[0][lead.len()..].to_owned()));
            format!("{lead}…")
        };
        left = pattern.replace_all(&left, blank).into_owned();
    }
    margins.extend(pieces.into_iter().map(|(region, piece)| Margin::new(region, &left, piece)));
    if left == text || left.contains(char::is_alphanumeric) { left } else { String::new() }
}
