//! The user's own keywords, which come before every rule.

use std::cell::LazyCell;

use crate::domain::{Finding, Reason, WatchSpec};
use crate::text::{terms, tokens};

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
