//! Rows and list items keep their identity: one is never a version of its neighbour.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::sections::{fork, split};
use super::{Alignment, Shift, Side};
use crate::text::clause::unnumbered;
use crate::text::{Class, Difference, Row, Token, terms, tokens};

impl<'a> Alignment<'a> {
    /// Links the cells of a row that is as it was, although it takes other columns to name it now.
    pub(super) fn link_untouched_rows(&mut self) {
        let first = self.links.len();
        self.link_equal(|side, at| {
            let cell = &side.statements[at];
            let row = cell.row.as_ref().filter(|_| cell.name().is_some())?;
            Some((split(&cell.path).0, row.print, cell.text.as_str()))
        });
        self.links[first..].iter_mut().for_each(|link| link.shift = Shift::None);
    }

    /// Links the edited cells of rows above which a heading or a lead-in has come or gone.
    pub(super) fn link_regrouped_cells(&mut self) {
        let cell = |side: &Side<'a>, at: usize| {
            let cell = &side.statements[at];
            Some(((cell.row.as_ref()?.label.as_str(), cell.name()?), at))
        };
        let new: HashMap<_, _> =
            self.new.open().into_iter().filter_map(|at| cell(&self.new, at)).collect();
        for old in self.old.open() {
            if let Some(&new) = cell(&self.old, old).and_then(|(key, _)| new.get(&key))
                && fork(self.old.places[old], self.new.places[new]).is_none()
            {
                self.link(old, new);
            }
        }
    }

    /// Whether two statements are parts of items that are about different things.
    pub(super) fn are_of_different_items(&self, old: usize, new: usize) -> bool {
        let (Some(was), Some(now)) = (&self.old.statements[old].row, &self.new.statements[new].row)
        else {
            return false;
        };
        if !was.name.is_empty() && !now.name.is_empty() {
            return are_named_apart(was, now);
        }
        let (was, now) = (self.old.first_of_row(old), self.new.first_of_row(new));
        let said = |side: &Side, at: usize| {
            HashSet::<String>::from_iter(terms(&tokens(&side.statements[at].text)))
        };
        was != old && now != new && said(&self.old, was).is_disjoint(&said(&self.new, now))
    }

    /// The open items that have a name to themselves in both versions, and items under them.
    pub(super) fn namesakes(&self) -> Vec<(usize, usize)> {
        let (old, new) = (self.old.parents(), self.new.parents());
        let both = old.iter().filter_map(|(name, &old)| Some((old?, (*new.get(name)?)?)));
        let mut pairs = Vec::from_iter(both.filter(|&(old, _)| self.old.links[old].is_none()));
        pairs.sort_unstable();
        pairs
    }
}

/// An item that says the same under another name was renamed. One that says something else is another.
fn are_named_apart(one: &Row, other: &Row) -> bool {
    if one.name == other.name || one.print == other.print {
        return false;
    }
    let (one, other) = (tokens(unnumbered(&one.name)), tokens(unnumbered(&other.name)));
    let Difference { lost, gained } = Difference::between(&one, &other);
    // "$20 - Pro" and "Done: tiling" open with a value, which may change along with the rest.
    let names = |tokens: &[Token]| tokens.iter().any(|it| it.class == Class::Word);
    !lost.is_empty() && !gained.is_empty() && names(&one) && names(&other)
}

impl<'a> Side<'a> {
    /// The statement that opens the list item of the one `at`. It is looked for only close by.
    fn first_of_row(&self, at: usize) -> usize {
        let row = |at: usize| self.statements[at].row.as_ref().map(Arc::as_ptr);
        (at.saturating_sub(8)..at).find(|&above| row(above) == row(at)).unwrap_or(at)
    }

    /// By path and name, each named list item that has something under it, unless there are several.
    fn parents(&self) -> HashMap<(&'a str, &'a str), Option<usize>> {
        let mut parents = HashMap::new();
        for (at, statement) in self.statements.iter().enumerate() {
            if let Some(row) = statement.row.as_ref().filter(|row| !row.name.is_empty())
                && statement.opens.is_some()
                && self.has_contents(at)
            {
                let name = (statement.path.as_str(), row.name.as_str());
                parents.entry(name).and_modify(|it| *it = None).or_insert(Some(at));
            }
        }
        parents
    }
}
