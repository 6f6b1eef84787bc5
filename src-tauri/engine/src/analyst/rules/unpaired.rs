//! Whether a statement that only one version has is news, or only a matter of layout.

use std::collections::{HashMap, HashSet};

use super::align::has_contents;
use super::heading::{bare, is_sentence, is_telling};
use crate::text::{Form, Statement};

/// How many rows of one name are looked at.
const NAMESAKES: usize = 16;

/// The statements of one version that have no counterpart in the other.
pub struct Unpaired<'a> {
    own: &'a [Statement],
    is_unpaired: Vec<bool>,
    /// The other version is empty.
    is_whole: bool,
    /// Several headings came, or went, above text that stayed.
    is_rearranged: bool,
    /// The other version's headings, and those of its lines that are unpaired too.
    other_headings: HashSet<String>,
    other_lines: HashSet<String>,
    /// The labels of the other version's rows that need more than their name, by that name.
    other_labels: HashMap<&'a str, Vec<&'a str>>,
    /// The labels of all its rows, by what their cells hold.
    other_prints: HashMap<i64, &'a str>,
}

impl<'a> Unpaired<'a> {
    /// Each version comes with the positions of its unpaired statements.
    pub fn new(own: (&'a [Statement], &[usize]), other: (&'a [Statement], &[usize])) -> Self {
        let ((own, unpaired), (other, other_unpaired)) = (own, other);
        let mut is_unpaired = vec![false; own.len()];
        unpaired.iter().for_each(|&at| is_unpaired[at] = true);
        let divides = |&&at: &&usize| {
            own[at].form == Form::Heading
                && is_unpaired.get(at + 1) == Some(&false)
                && has_contents(own, at)
        };
        let is_rearranged = unpaired.iter().filter(divides).count() > 1;

        let other = if unpaired.is_empty() { &[] } else { other };
        let mut other_labels: HashMap<&str, Vec<&str>> = HashMap::new();
        let rows = other.iter().filter(|it| it.name().is_some()).filter_map(|it| it.row.as_deref());
        for row in rows.clone().filter(|it| it.label != it.name) {
            let labels = other_labels.entry(&row.name).or_default();
            if labels.len() < NAMESAKES && labels.last() != Some(&row.label.as_str()) {
                labels.push(&row.label);
            }
        }
        let headings = other.iter().filter(|it| it.form == Form::Heading);
        let lines = other_unpaired.iter().filter_map(|&at| other.get(at));
        Self {
            own,
            is_unpaired,
            is_whole: other.is_empty(),
            is_rearranged,
            other_headings: headings.map(|it| bare(&it.text)).collect(),
            other_lines: lines.map(|it| bare(&it.text)).collect(),
            other_labels,
            other_prints: rows.map(|row| (row.print, row.label.as_str())).collect(),
        }
    }

    pub fn is_news(&self, at: usize) -> bool {
        let statement = &self.own[at];
        // A bold line that is made a heading, or the reverse, has neither come nor gone.
        let is_among =
            |lines: &HashSet<_>| !lines.is_empty() && lines.contains(&bare(&statement.text));
        match statement.form {
            Form::Heading => !is_among(&self.other_lines) && self.says_something(at),
            Form::Keyed { .. } => !self.is_part_of_a_label(statement),
            _ => !is_among(&self.other_headings),
        }
    }

    /// Whether it is a heading that the statements below it, which are unpaired too, show in their path.
    pub fn is_shown_below(&self, at: usize) -> bool {
        self.own[at].form == Form::Heading && has_contents(self.own, at) && self.is_unpaired[at + 1]
    }

    fn says_something(&self, at: usize) -> bool {
        let heading = &self.own[at].text;
        match has_contents(self.own, at) {
            // A new note's empty sections are those of its template.
            false => !self.is_whole || is_sentence(heading) || is_telling(heading),
            true if self.is_whole => false,
            true if self.is_unpaired[at + 1] || self.is_rearranged => is_sentence(heading),
            true => is_sentence(heading) || is_telling(heading),
        }
    }

    /// Whether the other version has the cell too, where it helps to name its row.
    fn is_part_of_a_label(&self, cell: &Statement) -> bool {
        let Some(row) = &cell.row else { return false };
        let labels = self.other_labels.get(row.name.as_str()).into_iter().flatten();
        let wider = labels.filter(|label| label.contains(&row.label));
        let mut labels = wider.chain(self.other_prints.get(&row.print));
        labels.any(|label| label.contains(cell.value())) && !row.label.contains(cell.value())
    }
}
