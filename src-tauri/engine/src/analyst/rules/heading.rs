//! What a heading says by itself, apart from naming what stands under it.

use crate::text::{Class, LEXICON, Region, Token, is_cjk, is_notice, tokens};

/// A heading of this many words, or of twice as many Chinese characters, is more than a name.
const LONG: usize = 5;

/// A line without the "2.", "(b)" or "#3" that only says where it stands. Nothing is left of "Step 2".
pub fn unnumbered(line: &str) -> &str {
    let opening = &line[..line.floor_char_boundary(32)];
    let Some(number) = LEXICON.layout.numberings.find(&opening.to_ascii_lowercase()) else {
        return line;
    };
    let (number, rest) = (line[..number.end].trim_end(), line[number.end..].trim_start());
    // "2.5 GB" and "1.2 million" are amounts.
    let is_amount = || {
        let word = rest.split(' ').next().unwrap_or(rest);
        word.starts_with(char::is_lowercase)
            || (word.len() <= 3 && word.bytes().all(|it| it.is_ascii_uppercase()))
            || tokens(word)
                .first()
                .is_some_and(|it| matches!(it.class, Class::Unit | Class::Number))
    };
    let is_bare = number.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    if is_bare && !number.ends_with('.') && is_amount() { line } else { rest }
}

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
    fn a_number_that_gives_a_position_is_told_from_an_amount() {
        for (line, rest) in [
            ("4. Fees", "Fees"),
            ("4.2 We may end the trial.", "We may end the trial."),
            ("(b) no resale", "no resale"),
            ("Section 3: Fees", "Fees"),
            ("第三条 费用", "费用"),
            ("Step 2", ""),
            ("2.5 GB included", "2.5 GB included"),
            ("1.2 million users", "1.2 million users"),
            ("20 seats", "20 seats"),
        ] {
            assert_eq!(unnumbered(line), rest);
        }
    }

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
