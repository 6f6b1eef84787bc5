//! Tells a statement that went to another subject from one around which the sections changed.

use std::collections::HashMap;

use super::sections::{fork, lineage, split};
use super::{Alignment, Shift, Side};
use crate::analyst::rules::edit::changes_status;
use crate::text::clause::unnumbered;
use crate::text::{Form, Scope, tokens};

/// The most tokens of a heading that is a status, such as "No longer supported".
const STATUS_LIMIT: usize = 6;

impl Alignment<'_> {
    pub(super) fn shift(&self, old: usize, new: usize) -> Shift {
        let (was, now) = (&self.old.statements[old], &self.new.statements[new]);
        let is_followed = self.old.places[old] == now.path;
        let unmoved = if is_followed { Shift::None } else { Shift::Layout };
        if was.path == now.path || self.new.is_name(new) {
            return unmoved;
        }
        // A row is followed wherever it goes, so it is its own path that shows a move.
        let path = if is_followed { &was.path } else { self.old.places[old] };
        let Some((from, to)) = fork(path, &now.path) else { return unmoved };
        let stays = self.new.sections.contains_key(from);
        let was_there = self.old.sections.contains_key(to) || self.renamed_to.contains(to);
        let (left, entered) = (split(from).1, split(to).1);
        let is_renamed = lineage(&was.path).any(|above| self.renamed.get(above) == Some(&to));
        if is_renamed || (stays && was_there && self.is_left_in_place(old, new, from, to)) {
            return unmoved;
        }

        let is_listed = now.row.is_some() || now.form != Form::Sentence;
        let is_short = |step| tokens(step).len() <= STATUS_LIMIT;
        // A sentence names its own subject, unless the headings do.
        let needs_its_place = || {
            is_listed
                || !now.text.ends_with(['.', '。'])
                || Scope::new("", left).clashes(&Scope::new("", entered), &[])
        };
        let is_status = is_short(left) && is_short(entered) && changes_status(left, entered);
        // Prose stays what it was when a heading is put above it, and so does a section that is renamed.
        let has_left = was_there || (is_listed && (stays || !is_followed));
        if is_status && has_left {
            Shift::Status
        } else if stays && was_there && needs_its_place() {
            Shift::Subject
        } else {
            unmoved
        }
    }

    /// Whether it is the sections that were reordered, ahead of a closing line that stayed where it was.
    fn is_left_in_place(&self, old: usize, new: usize, from: &str, to: &str) -> bool {
        let (was, now) = (self.old.after_tail(old, from), self.new.after_tail(new, to));
        was.is_some() && was == now
    }

    /// Links the values that two subjects have traded, each to the one that took its place.
    pub(super) fn link_trades(&mut self) {
        let (old, new) = (self.old.sole_texts(), self.new.sole_texts());
        let mut routes: HashMap<(&str, &str), Vec<(usize, usize)>> = HashMap::new();
        for (text, &from) in &old {
            if let (Some(from), Some(&Some(to))) = (from, new.get(text)) {
                let route = (self.old.places[from], self.new.places[to]);
                routes.entry(route).or_default().push((from, to));
            }
        }
        let mut pairs = Vec::new();
        for (&(from, to), going) in routes.iter().filter(|((from, to), _)| from != to) {
            if let ([(old, _)], Some([(_, new)])) =
                (&going[..], routes.get(&(to, from)).map(Vec::as_slice))
            {
                pairs.push((*old, *new));
            }
        }
        pairs.sort_unstable();
        pairs.into_iter().for_each(|(old, new)| self.link(old, new));
    }
}

/// "Step 2" says where a section stands, and has other contents once a step is put before it.
pub fn is_only_a_number(path: &str) -> bool {
    !path.is_empty() && unnumbered(split(path).1).is_empty()
}

impl<'a> Side<'a> {
    /// The text that follows a section, if the statement `at` is in that section and not its first.
    fn after_tail(&self, at: usize, section: &str) -> Option<&'a str> {
        let extent = self.sections.get(section)?.extent.as_ref().filter(|it| it.start < at)?;
        Some(self.statements.get(extent.end).map_or("", |next| &next.text))
    }

    /// The texts of the open values, each with its position unless it has several.
    fn sole_texts(&self) -> HashMap<&'a str, Option<usize>> {
        let mut texts = HashMap::new();
        for at in self.open().into_iter().filter(|&at| self.is_value(at)) {
            let text = self.statements[at].text.as_str();
            texts.entry(text).and_modify(|it| *it = None).or_insert(Some(at));
        }
        texts
    }

    /// Whether it is prose with a figure, or no member of a list. Members that trade places have moved.
    fn is_value(&self, at: usize) -> bool {
        let statement = &self.statements[at];
        let is_member = statement.row.as_ref().is_some_and(|row| row.outer.is_none());
        self.is_prose(at) && (!is_member || statement.text.contains(char::is_numeric))
    }
}
