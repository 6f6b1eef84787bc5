//! A stretch of text on one line, with no wide gap in it.

use std::collections::BTreeMap;

use crate::text::is_cjk;

/// The distance between lines, in sizes of their type, where a document has too few to show it.
const USUAL_PITCH: f64 = 1.3;

/// Lines that are this much further apart than usual have space between them.
const LOOSE: f64 = 1.2;

/// Places are in points from the page's top left corner.
#[derive(Clone, Debug)]
pub struct Span {
    pub text: String,
    pub page: usize,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    /// That of its type, which is also its height.
    pub size: f64,
    pub is_bold: bool,
}

impl Span {
    pub fn top(&self) -> f64 {
        self.baseline - self.size
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        self.page == other.page
            && (self.baseline - other.baseline).abs() < 0.6 * self.size.max(other.size)
    }

    pub fn has_the_size_of(&self, other: &Self) -> bool {
        (self.size / other.size - 1.0).abs() < 0.06
    }

    /// How many sizes of type it is below `other`, if they share any width.
    pub fn drop_from(&self, other: &Self) -> Option<f64> {
        let is_under =
            self.page == other.page && self.left < other.right && other.left < self.right;
        Some((self.baseline - other.baseline) / self.size).filter(|&drop| is_under && drop > 0.6)
    }

    /// Adds what follows on its line.
    pub fn extend(&mut self, next: &Self) {
        if next.text.len() > self.text.len() {
            (self.size, self.baseline) = (next.size, next.baseline);
        }
        (self.right, self.is_bold) = (self.right.max(next.right), self.is_bold && next.is_bold);
        self.text = format!("{} {}", self.text, next.text);
    }
}

/// How far apart a document's lines are.
#[derive(Clone, Copy)]
pub struct Pitch(f64);

impl Pitch {
    pub fn of<'a>(spans: impl Iterator<Item = &'a Span> + Clone) -> Self {
        // Only a line that does not end a sentence is sure to have the next of its paragraph below.
        let pairs = spans.clone().zip(spans.skip(1)).filter(|(it, _)| !ends_a_sentence(&it.text));
        let drops =
            pairs.filter_map(|(it, next)| next.drop_from(it).filter(|_| next.has_the_size_of(it)));
        Self(
            commonest(drops.filter(|&drop| drop < 3.0).map(|drop| (drop, 1)))
                .unwrap_or(USUAL_PITCH),
        )
    }

    /// Whether `lower` is the very next line under `upper`.
    pub fn joins(self, upper: &Span, lower: &Span) -> bool {
        lower.drop_from(upper).is_some_and(|drop| drop <= self.0.max(USUAL_PITCH) * LOOSE)
    }
}

/// The measure with the most weight, to a tenth.
pub fn commonest(measures: impl Iterator<Item = (f64, usize)>) -> Option<f64> {
    let mut weights = BTreeMap::<i64, usize>::new();
    for (measure, weight) in measures {
        *weights.entry((measure * 10.0).round() as i64).or_default() += weight;
    }
    weights
        .into_iter()
        .rev()
        .max_by_key(|&(_, weight)| weight)
        .map(|(tenths, _)| tenths as f64 / 10.0)
}

/// The size of type that most of the text has.
pub fn body_size<'a>(spans: impl Iterator<Item = &'a Span>) -> f64 {
    commonest(spans.map(|it| (it.size, it.text.len()))).unwrap_or_default()
}

pub fn ends_a_sentence(text: &str) -> bool {
    let text = text.trim_end_matches([')', '"', '”', '’', '）', '」']);
    text.ends_with(['.', '!', '?', ':', ';', '。', '！', '？', '：', '；'])
}

/// Whether `c` is of a script that needs no space where a line ends.
pub fn is_unspaced(c: char) -> bool {
    is_cjk(c) || matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ffef}')
}

/// The text after a list's bullet. Symbol fonts draw theirs with private or unknown characters.
pub fn after_bullet(text: &str) -> Option<&str> {
    let is_bullet =
        |c| "•◦▪▫‣⁃●○■□◆◇➢➤✓·\u{fffd}".contains(c) || ('\u{e000}'..='\u{f8ff}').contains(&c);
    text.strip_prefix(is_bullet).map(str::trim_start)
}
