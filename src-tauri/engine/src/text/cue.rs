//! What kind of thing a sentence says: an update, an event or a guess.

use std::collections::HashSet;

use super::lexicon::{LEXICON, Words};

/// Whether a sentence says that it replaces an earlier one.
pub fn marks_update(text: &str) -> bool {
    mentions(text, &LEXICON.cues.update)
}

/// Whether a sentence reports an event, which a later event does not overturn.
pub fn tells_of_the_past(text: &str) -> bool {
    let cues = &LEXICON.cues;
    mentions(&without(text, &cues.not_past), &cues.past)
        || (cues.past_tense.is_match(text) && !mentions(text, &cues.present))
}

/// Whether a sentence asks, guesses or supposes, and so claims nothing that could overturn a fact.
pub fn is_tentative(text: &str) -> bool {
    let cues = &LEXICON.cues;
    text.ends_with(['?', '？']) || mentions(&without(text, &cues.not_hedge), &cues.hedge)
}

/// An ASCII word must stand alone. Any other counts wherever it occurs.
fn mentions(text: &str, cues: &Words) -> bool {
    let text = text.to_lowercase();
    let words: HashSet<&str> = text.split(|c: char| !c.is_ascii_alphabetic()).collect();
    cues.iter().any(|cue| if cue.is_ascii() { words.contains(cue) } else { text.contains(cue) })
}

fn without(text: &str, words: &Words) -> String {
    words.iter().fold(text.to_owned(), |text, word| text.replace(word, ""))
}
