//! The user's own keywords, which come before every rule.

use std::cell::LazyCell;

use crate::domain::{Cited, Finding, Reason, WatchSpec};
use crate::text::{terms, tokens, words};

/// The most characters of a keyword that is offered.
const OFFERED_LIMIT: usize = 40;
const OPENING_WORDS: usize = 4;

pub fn by_keyword(finding: &Finding, watch: &WatchSpec) -> Option<Reason> {
    if watch.force.is_empty() && watch.mute.is_empty() {
        return None;
    }
    let was = finding.was.as_ref().map_or("", |was| &was.text);
    let text = format!("{}; {}; {was}", finding.cited.item, finding.cited.text);
    let muted = || mentioned(&watch.mute, &text).filter(|_| !finding.is_wanted);
    let forced = mentioned(&watch.force, &text).cloned().map(Reason::Forced);
    forced.or_else(|| muted().cloned().map(Reason::Muted))
}

/// The first of `keywords` that `text` has.
pub fn mentioned<'a>(keywords: &'a [String], text: &str) -> Option<&'a String> {
    let said = LazyCell::new(|| terms(&tokens(text)));
    keywords.iter().find(|keyword| match terms(&tokens(keyword)) {
        phrase if keyword.is_ascii() && !phrase.is_empty() => {
            said.windows(phrase.len()).any(|run| run == phrase)
        }
        _ => text.to_lowercase().contains(&keyword.to_lowercase()),
    })
}

/// What a claim has in common with its like: its field or first words, its headings, its note.
pub fn keywords_for(cited: &Cited) -> Vec<String> {
    let head =
        cited.statement.split(|c: char| c.is_numeric() || ":：,，。;$€£¥(".contains(c)).next();
    let opening = head.map(|head| {
        let words = head.split_inclusive(' ').take(OPENING_WORDS);
        head[..words.map(str::len).sum()].trim_end_matches([' ', '.'])
    });
    let note = Some(cited.item.as_str()).filter(|_| cited.link.is_none());
    let mut keywords =
        Vec::from_iter(opening.into_iter().chain(cited.context.rsplit(" › ")).chain(note));
    keywords.retain(|it| !words(&tokens(it)).is_empty() && it.chars().count() <= OFFERED_LIMIT);
    keywords.dedup();
    keywords.into_iter().map(str::to_owned).collect()
}
