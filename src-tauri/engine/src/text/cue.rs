//! What kind of thing a sentence says: an update or an event.

use std::collections::HashSet;

use super::lexicon::{LEXICON, Words};
use super::tokens;

/// Whether a sentence says that it replaces an earlier one.
pub fn marks_update(text: &str) -> bool {
    mentions(&without(text, &LEXICON.cues.not_update), &LEXICON.cues.update)
}

/// Whether it takes something back or changes a price. "The river is now 2 m deep" does neither.
pub fn revises(text: &str) -> bool {
    let is_a_price = || tokens(text).iter().any(|it| LEXICON.subjects.price.has(&it.term));
    mentions(text, &LEXICON.cues.revision) || (marks_update(text) && is_a_price())
}

/// Whether `new` announces a change, other than by a word that is a habit of its series.
pub fn announces_more_than(new: &str, old: &str) -> bool {
    revises(new) || (marks_update(new) && !marks_update(old))
}

/// Whether a sentence reports an event, which a later event does not overturn.
pub fn tells_of_the_past(text: &str) -> bool {
    let cues = &LEXICON.cues;
    mentions(&without(text, &cues.not_past), &cues.past)
        || (cues.past_tense.is_match(text) && !mentions(text, &cues.present))
}

/// An ASCII word must stand alone. Any other counts wherever it occurs.
pub fn mentions(text: &str, cues: &Words) -> bool {
    let text = text.to_lowercase();
    let words: HashSet<&str> = text.split(|c: char| !c.is_ascii_alphabetic()).collect();
    cues.iter().any(|cue| if cue.is_ascii() { words.contains(cue) } else { text.contains(cue) })
}

fn without(text: &str, words: &Words) -> String {
    words.iter().fold(text.to_owned(), |text, word| text.replace(word, ""))
}
