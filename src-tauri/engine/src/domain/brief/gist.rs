//! What a statement says, or how it has changed, in a given number of columns.

use std::collections::HashSet;
use std::ops::Range;

use super::excerpt::{Passage, opening, width};
use crate::domain::Relevance;
use crate::text::{Class, LEXICON, is_cjk, tokens, words};

/// With more columns than this before it, an arrow no longer shows what it replaces.
const REPLACED_WIDTH: usize = 24;

/// The part of a statement that has its figures, its ban or the words of the intent.
pub fn of_statement(text: &str, relevance: &Relevance, room: usize) -> String {
    let passage = Passage::new(text);
    let mut scores = scores(&passage, relevance);
    // A sentence usually opens with what it is about.
    scores.iter_mut().take(1).for_each(|first| *first += 2);
    densest(&passage, &scores, room)
}

/// "old → new" among the words around them. Where both do not fit, the new words alone.
pub fn of_change(old: &str, new: &str, relevance: &Relevance, room: usize) -> String {
    let (old, new) = (Passage::new(old), Passage::new(new));
    let (before, after) = (old.words(), new.words());
    let (lost, gained) = differing(&before, &after);
    if let Some(told) = with_arrow((&old, lost.clone()), (&new, gained.clone()), room) {
        return told;
    }
    let both = format!("{} → {}", old.text(), new.text());
    if width(&both) <= room {
        return both;
    }
    if gained.is_empty() && !lost.is_empty() {
        let words = old.span(lost).trim_matches([',', ' ', '，', '、']);
        let words = of_statement(words, relevance, room.saturating_sub(12));
        return match room.saturating_sub(width(&words) + 20) {
            left @ REPLACED_WIDTH.. => {
                t!("“{}” taken out of “{}”", words, opening(new.text(), left))
            }
            _ => t!("“{}” taken out", words),
        };
    }
    let known = HashSet::<&str>::from_iter(before);
    let mut scores = scores(&new, relevance);
    let is_fresh = |at: &usize| gained.contains(at) && !known.contains(after[*at]);
    for (at, score) in scores.iter_mut().enumerate() {
        *score = if is_fresh(&at) { *score * 4 + 1 } else { u32::from(at == gained.start) };
    }
    // The first new name or figure is usually the change, and later ones follow from it.
    let is_telling = |at: &usize| {
        after[*at].contains(char::is_numeric)
            || (*at > 0 && after[*at].starts_with(char::is_uppercase))
    };
    if let Some(first) = gained.clone().filter(is_fresh).find(is_telling) {
        scores[first] += 24;
    }
    densest(&new, &scores, room)
}

fn densest(passage: &Passage, scores: &[u32], room: usize) -> String {
    // The rest of the room is for the words that make sense of them.
    passage.around(passage.densest(scores, room * 3 / 4), room)
}

/// The pieces of each side between the first difference and the last.
fn differing(old: &[&str], new: &[&str]) -> (Range<usize>, Range<usize>) {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let same = ends.take_while(|(a, b)| a == b).count();
    (start..old.len() - same, start..new.len() - same)
}

type Side<'a> = (&'a Passage<'a>, Range<usize>);

fn with_arrow(old: Side, new: Side, room: usize) -> Option<String> {
    let is_unspaced = |(passage, pieces): &Side| {
        let words = passage.span(pieces.clone());
        words.starts_with(is_cjk) || (words.ends_with(is_cjk) && !words.contains(char::is_numeric))
    };
    // Nothing shows where a Chinese word ends, so its whole clause is set against the other.
    let by_clause = is_unspaced(&old) || is_unspaced(&new);
    let [lost, gained] = [&old, &new].map(|(passage, pieces)| match by_clause {
        true => passage.bytes(clause(passage, pieces)),
        false => passage.bytes(pieces.clone()),
    });
    let (was, text) = (&old.0.text()[lost], new.0.text());
    let change = format!("{was} → {}", &text[gained.clone()]);
    let is_clear = by_clause || width(was) <= REPLACED_WIDTH;
    if was.is_empty() || gained.is_empty() || !is_clear || width(&change) > room {
        return None;
    }
    let told = format!("{}{change}{}", &text[..gained.start], &text[gained.end..]);
    let told = Passage::new(&told);
    Some(told.around(told.pieces_at(gained.start..gained.start + change.len()), room))
}

fn clause(passage: &Passage, pieces: &Range<usize>) -> Range<usize> {
    let start = (0..pieces.start).rfind(|&at| passage.is_stop(at)).map_or(0, |at| at + 1);
    start..(pieces.end..).find(|&at| passage.is_stop(at)).unwrap_or(pieces.end)
}

/// How much each piece is worth showing.
fn scores(passage: &Passage, relevance: &Relevance) -> Vec<u32> {
    let intent = match relevance {
        Relevance::Matches(words) | Relevance::Near(words) => words.as_str(),
        _ => "",
    };
    let wanted = HashSet::<String>::from_iter(words(&tokens(intent)));
    let (all, mut seen) = (passage.words(), HashSet::new());
    let score = |(at, &word): (usize, &&str)| {
        let tokens = tokens(word);
        let is_wanted = match word.starts_with(is_cjk) {
            true => wanted.contains(passage.span(at..at + 2)),
            false => tokens.iter().any(|it| wanted.contains(&it.term)),
        };
        let is_wanted = is_wanted && seen.insert(word.to_lowercase());
        let is_figure = word.contains(|c: char| c.is_ascii_digit());
        let is_turn = tokens.iter().any(|it| matches!(it.class, Class::Negation | Class::Ending));
        let has_capital = |word: &str| word.starts_with(char::is_uppercase);
        let is_name = at > 0 && has_capital(word) && !has_capital(all[at - 1]);
        let is_date = is_figure && tokens.iter().any(|it| it.class == Class::Month);
        [(is_wanted, 3), (is_figure, 3), (is_date, 4), (is_turn, 2), (is_name, 1)]
            .iter()
            .map(|&(holds, points)| u32::from(holds) * points)
            .sum()
    };
    let mut scores: Vec<u32> = all.iter().enumerate().map(score).collect();
    let lower = passage.text().to_ascii_lowercase();
    for found in LEXICON.weights.alarm.spans(&lower).chain(LEXICON.weights.demand.spans(&lower)) {
        let pieces = scores.get_mut(passage.pieces_at(found));
        pieces.into_iter().flatten().for_each(|score| *score += 1);
    }
    scores
}
