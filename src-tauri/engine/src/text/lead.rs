//! Lines that are the subject of what follows them, although no markup says so: the lead-in of a
//! list or a table, and the label above a value.

use super::statement::{Statement, step};
use super::{LEXICON, clip};

/// The most characters and words of a label or a value.
const SHORT: usize = 60;
const SHORT_WORDS: usize = 8;

/// The most words of a label with a figure in it.
const NUMBERED_WORDS: usize = 3;

/// How many characters of a lead-in the statements below it repeat.
const LEAD_IN_LIMIT: usize = 80;

/// A line stands under those just before it that are of an earlier shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Prose,
    /// "Fernmail offers:"
    LeadIn,
    /// "Morning boat"
    Name,
    /// "Room 2"
    Numbered,
    /// "£18 per hour", "Sold out", "Owner: Maria"
    Value,
}

impl Shape {
    fn of(line: &str) -> Self {
        if line.ends_with([':', '：', '?', '？']) {
            return Self::LeadIn;
        }
        let is_short = !line.ends_with(['.', '!', ',', ';', '。', '！', '，', '；'])
            && line.chars().nth(SHORT).is_none()
            && line.split(' ').nth(SHORT_WORDS).is_none();
        if !is_short || line.starts_with(['|', '{', '<']) {
            Self::Prose
        } else if line.contains(": ") || line.contains('：') {
            Self::Value
        } else if line.contains(|c: char| c.is_ascii_digit()) {
            let names = line.starts_with(char::is_alphabetic)
                && line.split(' ').nth(NUMBERED_WORDS).is_none()
                && !line.contains(['$', '€', '£', '¥', '￥', '%']);
            if names { Self::Numbered } else { Self::Value }
        } else if LEXICON.layout.states.is_match(&line.to_lowercase()) {
            Self::Value
        } else {
            Self::Name
        }
    }
}

/// The lines that the next one may stand under, each by its position among the statements.
#[derive(Default)]
pub struct Leads {
    open: Vec<(Shape, usize)>,
    /// A list or a table has taken them, and what follows that starts afresh.
    are_taken: bool,
}

impl Leads {
    /// Takes in the line that is to be the next of `found`, and returns the steps above it.
    pub fn above_line(&mut self, line: &str, found: &mut [Statement]) -> Vec<String> {
        let (shape, are_taken) = (Shape::of(line), std::mem::take(&mut self.are_taken));
        self.open.retain(|&(above, _)| !are_taken && above != Shape::Prose && above < shape);
        let steps = self.steps(found);
        if shape != Shape::Value {
            self.open.push((shape, found.len()));
        }
        steps
    }

    /// The steps above a list or a table that begins here.
    pub fn above_block(&mut self, found: &mut [Statement]) -> Vec<String> {
        let points = |it: &Statement| LEXICON.layout.pointers.is_match(&it.text.to_lowercase());
        if !std::mem::replace(&mut self.are_taken, true) {
            self.open.retain(|&(shape, at)| shape != Shape::Prose || points(&found[at]));
        }
        self.steps(found)
    }

    fn steps(&self, found: &mut [Statement]) -> Vec<String> {
        let opened = |&(_, at): &(Shape, usize)| {
            let Statement { text, opens, .. } = &mut found[at];
            let label = || step(&clip(text.trim_end_matches([':', '：']), LEAD_IN_LIMIT));
            opens.get_or_insert_with(label).clone()
        };
        self.open.iter().map(opened).collect()
    }
}
