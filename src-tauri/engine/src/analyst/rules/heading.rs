//! What a heading says by itself, apart from naming what stands under it.

use crate::text::clause::unnumbered;
use crate::text::{LEXICON, Region, Token, is_cjk, is_notice, tokens};

/// A heading of this many words, or of twice as many Chinese characters, is more than a name.
const LONG: usize = 5;

/// A line as it is however it is numbered, and whether or not it is set as a heading.
pub fn bare(line: &str) -> String {
    let words = Some(unnumbered(line)).filter(|it| !it.is_empty()).unwrap_or(line);
    words.trim_end_matches(['.', ':', '。', '：']).to_lowercase()
}

/// Whether it is a sentence, or a name with its value.
pub fn is_sentence(heading: &str) -> bool {
    let (layout, heading) = (&LEXICON.layout, unnumbered(heading).to_lowercase());
    let is_field = heading.contains(": ") || heading.trim_end_matches('：').contains('：');
    let is_closed = heading.ends_with(['.', '!', '。', '！']) && size(&heading) > 2;
    let asserts = is_field || is_closed || layout.assertions.is_match(&heading);
    (asserts && !layout.topics.is_match(&heading)) || is_notice(Region::Content, &heading)
}

/// Whether it has a figure or a status, or is too long for a name.
pub fn is_telling(heading: &str) -> bool {
    let heading = unnumbered(heading);
    let is_long = size(heading) >= LONG && !LEXICON.layout.topics.is_match(&heading.to_lowercase());
    is_long
        || LEXICON.layout.states.is_match(&heading.to_lowercase())
        || tokens(heading).iter().any(Token::is_value)
}

fn size(heading: &str) -> usize {
    heading.split(' ').count().max(heading.chars().filter(|&c| is_cjk(c)).count() / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_told_from_a_topic() {
        for heading in
            ["The pool is closed", "We moved to Leeds", "Venue: Corn Hall", "本店已迁至东街"]
        {
            assert!(is_sentence(heading), "{heading}");
        }
        for heading in ["Getting here", "Who we are", "Step 2: Pay", "Fees.", "什么是青禾云"]
        {
            assert!(!is_sentence(heading), "{heading}");
        }
    }
}
