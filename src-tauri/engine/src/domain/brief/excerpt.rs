//! As much of a sentence as fits, around the words that matter.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::{LEXICON, is_cjk};

/// A sentence that is only this much too wide is better left whole.
const SLACK: usize = 10;

const STOPS: [char; 10] = [',', ';', ':', '.', '，', '；', '：', '。', '、', '—'];

/// A word or figure with the marks inside it, or any other character.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let letters = r#"[^\s\p{Han}\p{Hiragana}\p{Katakana},.;:!?()"“”，。；：、！？（）]+"#;
    Regex::new(&format!(r"\.?{letters}([.,:]{letters})*|\S")).expect("the pattern is valid")
});

/// The columns that `text` takes. A Chinese character takes two.
pub fn width(text: &str) -> usize {
    let is_wide = |c| is_cjk(c) || matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff01}'..='\u{ff60}');
    text.chars().map(|c| 1 + usize::from(is_wide(c))).sum()
}

/// The start of `text`, in about `room` columns.
pub fn opening(text: &str, room: usize) -> String {
    Passage::new(text).around(0..1, room)
}

/// The end of `text`, in about `room` columns.
pub fn ending(text: &str, room: usize) -> String {
    let passage = Passage::new(text);
    let all = passage.pieces.len();
    passage.around(all.saturating_sub(1)..all, room)
}

/// A text in pieces that are never cut: words, figures, dates, marks and Chinese characters.
pub struct Passage<'a> {
    text: &'a str,
    pieces: Vec<Piece>,
}

struct Piece {
    bytes: Range<usize>,
    columns: Range<usize>,
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches("* ").trim_end_matches(['.', '。']);
        let lower = text.to_ascii_lowercase();
        let mut dates = LEXICON.layout.dates.spans(&lower).peekable();
        let (mut pieces, mut byte, mut column) = (Vec::new(), 0, 0);
        while let Some(found) = PIECE.find_at(text, byte) {
            let (start, mut end) = (found.start(), found.end());
            while let Some(date) = dates.next_if(|date| date.start < end) {
                end = end.max(date.end);
            }
            let left = column + width(&text[byte..start]);
            (byte, column) = (end, left + width(&text[start..end]));
            pieces.push(Piece { bytes: start..end, columns: left..column });
        }
        Self { text, pieces }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn words(&self) -> Vec<&'a str> {
        self.pieces.iter().map(|it| &self.text[it.bytes.clone()]).collect()
    }

    /// Where these pieces are in the text.
    pub fn bytes(&self, pieces: Range<usize>) -> Range<usize> {
        match self.pieces.get(pieces).unwrap_or_default() {
            [] => 0..0,
            all @ [first, ..] => first.bytes.start..all[all.len() - 1].bytes.end,
        }
    }

    /// The pieces that these bytes are in.
    pub fn pieces_at(&self, bytes: Range<usize>) -> Range<usize> {
        let start = self.pieces.partition_point(|it| it.bytes.end <= bytes.start);
        start..self.pieces.partition_point(|it| it.bytes.start < bytes.end)
    }

    pub fn span(&self, pieces: Range<usize>) -> &'a str {
        &self.text[self.bytes(pieces)]
    }

    fn width(&self, pieces: Range<usize>) -> usize {
        let pieces = self.pieces.get(pieces).unwrap_or_default();
        pieces.first().zip(pieces.last()).map_or(0, |(a, b)| b.columns.end - a.columns.start)
    }

    pub fn is_stop(&self, at: usize) -> bool {
        self.span(at..at + 1).trim_matches(STOPS).is_empty()
    }

    /// The first of the stretches that fit in `room` and score highest, with a score for each piece.
    pub fn densest(&self, scores: &[u32], room: usize) -> Range<usize> {
        let (mut best, mut highest, mut start, mut sum) = (0..1, 0, 0, 0);
        for (last, score) in scores.iter().enumerate() {
            sum += score;
            while start < last && (scores[start] == 0 || self.width(start..last + 1) > room) {
                sum -= scores[start];
                start += 1;
            }
            if sum > highest {
                (best, highest) = (start..last + 1, sum);
            }
        }
        best
    }

    /// The pieces in `focus` with as much of their clause, and then of the rest, as fits in `room`.
    pub fn around(&self, focus: Range<usize>, room: usize) -> String {
        let all = self.pieces.len();
        if self.width(0..all) <= room + SLACK.min(room / 4) {
            return self.text.into();
        }
        let fits = |pieces| self.width(pieces) < room;
        let Range { mut start, mut end } = focus;
        let is_near = |end| self.width(focus.end..end) <= room / 3;
        while !self.is_stop(end) && is_near(end + 1) && fits(start..end + 1) {
            end += 1;
        }
        while start > 0 && fits(start - 1..end) {
            start -= 1;
        }
        if start > 0 {
            start =
                (start - 1..focus.start).find(|&at| self.is_stop(at)).map_or(start, |at| at + 1);
        }
        while end < all && fits(start..end + 1) {
            end += 1;
        }
        let whole = self.span(start..end).trim_matches(|c| c != '.' && STOPS.contains(&c));
        let whole = whole
            .trim_end_matches(['.', '(', '（', '“', ' '])
            .trim_start_matches(". ")
            .trim_start();
        // One piece, such as an address, may be wider than all the room.
        let shown = String::from_iter(whole.chars().take(room + SLACK));
        let dots = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{shown}{}", dots(start > 0), dots(end < all || shown != whole))
    }
}
