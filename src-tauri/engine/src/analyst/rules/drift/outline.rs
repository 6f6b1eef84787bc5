//! What is left of a statement when all that may move by itself is taken out.

use std::collections::HashSet;

use super::numbering::Numbering;
use super::piece;
use crate::text::{SEPARATOR, Statement};

/// The outlines of one version's statements.
pub struct Outlines<'a> {
    pub(super) numbering: Numbering<'a>,
    /// The steps of paths that a statement opens. A change in one of these is judged there. Any
    /// other step, such as a row's name, has to stay as it is.
    opened: HashSet<&'a str>,
}

impl<'a> Outlines<'a> {
    pub fn new(statements: &'a [Statement]) -> Self {
        let opened = statements.iter().filter_map(|it| it.opens.as_deref()).collect();
        Self { numbering: Numbering::of(statements), opened }
    }

    /// Two statements with one outline are versions of each other, whether or not their difference
    /// turns out to be noise.
    pub fn of(&self, statement: &Statement) -> (Vec<String>, String) {
        (self.place(statement), self.text(&statement.text))
    }

    pub(super) fn place(&self, statement: &Statement) -> Vec<String> {
        let outline = |it: &str| if self.opened.contains(it) { self.text(it) } else { it.into() };
        statement.path.split(SEPARATOR).map(outline).collect()
    }

    fn text(&self, text: &str) -> String {
        piece::split(self.numbering.text(text)).0
    }
}
