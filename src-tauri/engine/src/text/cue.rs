//! What kind of thing a sentence says: an update or an event.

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
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|it| !it.is_empty());
    words.any(|word| cues.has(word))
        || (!text.is_ascii() && cues.iter().any(|cue| !cue.is_ascii() && text.contains(cue)))
}

fn without(text: &str, words: &Words) -> String {
    let possible = words.iter().filter(|word| word.is_ascii() || !text.is_ascii());
    possible.fold(text.to_owned(), |text, word| text.replace(word, ""))
}
