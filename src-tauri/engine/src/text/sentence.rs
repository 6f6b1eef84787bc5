//! Where one sentence ends and the next begins.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::vocabulary::look_up;
use super::{Class, LEXICON};

/// The sentences of a block whose lines begin at `line_starts`, trimmed.
pub fn sentences(text: &str, line_starts: &[usize]) -> Vec<Range<usize>> {
    let mut ends = separate_lines(text, line_starts);
    for (start, sentence) in text.split_sentence_bound_indices() {
        let end = start + sentence.len();
        if end == text.len() || !runs_on(sentence, &text[end..]) {
            ends.push(end);
        }
    }
    ends.sort_unstable();

    let mut start = 0;
    let trimmed = ends.into_iter().map(|end| {
        let sentence = &text[std::mem::replace(&mut start, end)..end];
        end - sentence.trim_start().len()..end - (sentence.len() - sentence.trim_end().len())
    });
    trimmed.filter(|range| !range.is_empty()).collect()
}

/// Whether Unicode's rules saw an end after `sentence` where a reader sees none.
fn runs_on(sentence: &str, rest: &str) -> bool {
    // As in `?q=1`, `a!=b` and `file.Name`.
    let glued = sentence.ends_with(|c: char| c.is_ascii_graphic())
        && rest.starts_with(|c: char| c.is_ascii());
    let word = sentence.trim_end().strip_suffix('.').and_then(|s| s.rsplit([' ', '(']).next());
    let is_count = |it: &str| it.len() < 3 && it.bytes().all(|b| b.is_ascii_digit());
    glued
        || sentence.trim().strip_suffix('.').is_some_and(is_count)
        || word.is_some_and(|word| {
            let grammar = &LEXICON.grammar;
            let initials = word.split('.').all(|p| p.len() == 1 && p != p.to_lowercase());
            let numbering = grammar.number_abbreviations.has(word)
                && rest.starts_with(|c: char| c.is_ascii_digit());
            (initials && !begins_a_sentence(rest))
                || numbering
                || grammar.abbreviations.has_in_any_case(word)
        })
}

/// Whether `text` opens with a word that is nobody's name, as after "Plan A." or "protocol B.".
fn begins_a_sentence(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or_default();
    let is_grammar = look_up(&word.to_lowercase()).is_some_and(|(class, _)| class == Class::Filler);
    is_grammar || word.ends_with(':')
}

/// The line starts that begin a statement: people also write one fact a line, with no full stop.
fn separate_lines(text: &str, line_starts: &[usize]) -> Vec<usize> {
    let bounds: Vec<usize> = [0].iter().chain(line_starts).copied().chain([text.len()]).collect();
    let lines: Vec<&str> = bounds.windows(2).map(|pair| text[pair[0]..pair[1]].trim()).collect();
    let prose = lines.iter().any(|line| {
        line.trim_end_matches(['"', '”', ')', '）']).ends_with(['.', '!', '?', '。', '！', '？'])
    });
    let apart = |above: &str, line: &str| {
        let continues = above.ends_with([',', '，', '、']) || line.starts_with(char::is_lowercase);
        [above, line].into_iter().any(is_property)
            || (labelled(above) && labelled(line))
            || !(prose || continues)
    };
    let breaks = lines.windows(2).zip(line_starts);
    breaks.filter(|(pair, _)| apart(pair[0], pair[1])).map(|(_, &start)| start).collect()
}

/// Whether a line has the shape `price:: $20`, as in Logseq and Dataview.
fn is_property(line: &str) -> bool {
    line.split(' ').next().is_some_and(|name| name.ends_with("::"))
}

/// Whether a line has the shape `Owner: Maria`.
fn labelled(line: &str) -> bool {
    let label = line.split_once(": ").or_else(|| line.split_once('：'));
    label.is_some_and(|(label, _)| label.len() <= 30 && label.split(' ').count() <= 3)
}
