//! Pairs each old statement with what became of it, in near-linear time.
//!
//! Each pass links what it is sure of and leaves the rest to the next, looser one. Nothing here
//! decides whether a difference matters.

mod places;
mod records;
mod rows;
mod sections;
mod similar;
mod transfer;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use self::sections::{Sections, sections};
use super::drift::Outlines;
use super::heading::{bare, is_sentence};
use crate::text::{Form, Statement, gist, tokens};

/// Old statements and the new ones that they became, by position. Several on a side are a split
/// or a merge; none is an addition or a removal.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub old: Vec<usize>,
    pub new: Vec<usize>,
    pub shift: Shift,
}

/// What has become of a statement's place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shift {
    /// It is the same, perhaps under another name.
    #[default]
    None,
    /// It is another, which says nothing: sections were made, merged or reordered.
    Layout,
    /// It went from one subject to another, as a task from *Robin* to *Sam*.
    Subject,
    /// It went from one status to another, as from *Supported* to *Deprecated*.
    Status,
}

/// Every statement of both versions is in exactly one link. Links follow the new version's order.
pub fn align(old: &[Statement], new: &[Statement]) -> Vec<Link> {
    let mut it = Alignment { old: Side::new(old), new: Side::new(new), ..Alignment::default() };
    if old.is_empty() || new.is_empty() {
        return it.finish();
    }
    it.link_untouched_ends();
    it.link_equal(|side, at| Some(side.statements[at].key()));
    (it.old.sections, it.new.sections) = (sections(old), sections(new));
    it.link_untouched_rows();
    it.follow_renamed_rows();
    it.follow_renamed_places();
    it.link_equal(|side, at| Some((side.places[at], side.statements[at].text.as_str())));
    it.follow_drift();
    it.link_equal(|side, at| Some((side.places[at], side.statements[at].name()?.to_lowercase())));
    it.link_equal(|side, at| Some((side.places[at], bare(&side.statements[at].text))));
    it.follow_renamed_keys();
    it.link_regrouped_cells();
    it.link_similar();
    it.follow_reshaped_lists();
    it.finish()
}

/// Whether anything stands under the statement `at`.
pub fn has_contents(statements: &[Statement], at: usize) -> bool {
    let (opened, next) = (statements[at].opened(), statements.get(at + 1));
    opened.zip(next).is_some_and(|(opened, next)| {
        opened.is_empty() || sections::lineage(&next.path).any(|above| above == opened)
    })
}

#[derive(Default)]
struct Alignment<'a> {
    old: Side<'a>,
    new: Side<'a>,
    links: Vec<Link>,
    /// Old paths with what they are called now, and the latter by themselves.
    renamed: BTreeMap<&'a str, &'a str>,
    renamed_to: HashSet<&'a str>,
}

#[derive(Default)]
struct Side<'a> {
    statements: &'a [Statement],
    sections: Sections<'a>,
    /// Each statement's path, under the name that it has in the new version.
    places: Vec<&'a str>,
    /// Each statement's link, once it has one.
    links: Vec<Option<usize>>,
}

impl<'a> Side<'a> {
    fn new(statements: &'a [Statement]) -> Self {
        let places = statements.iter().map(|statement| statement.path.as_str()).collect();
        Self { statements, places, links: vec![None; statements.len()], ..Self::default() }
    }

    /// The statements that have no link yet.
    fn open(&self) -> Vec<usize> {
        (0..self.links.len()).filter(|&at| self.links[at].is_none()).collect()
    }

    fn is_prose(&self, at: usize) -> bool {
        self.statements[at].name().is_none() && !self.is_name(at)
    }

    /// Whether it is a heading that only names what stands under it.
    fn is_name(&self, at: usize) -> bool {
        let statement = &self.statements[at];
        statement.form == Form::Heading && self.has_contents(at) && !is_sentence(&statement.text)
    }

    fn has_contents(&self, at: usize) -> bool {
        has_contents(self.statements, at)
    }
}

impl<'a> Alignment<'a> {
    /// Links two statements, unless either is taken.
    fn link(&mut self, old: usize, new: usize) {
        if self.old.links[old].is_none() && self.new.links[new].is_none() {
            self.old.links[old] = Some(self.links.len());
            self.new.links[new] = Some(self.links.len());
            let shift = self.shift(old, new);
            self.links.push(Link { old: vec![old], new: vec![new], shift });
        }
    }

    /// Most of a long document lies before its first edit or after its last, and needs no hashing.
    fn link_untouched_ends(&mut self) {
        let (old, new) = (self.old.statements, self.new.statements);
        let is_same = |(a, b): &(&Statement, &Statement)| a.path == b.path && a.text == b.text;
        let front = old.iter().zip(new).take_while(is_same).count();
        let from_behind = old[front..].iter().rev().zip(new[front..].iter().rev());
        let back = from_behind.take_while(is_same).count();
        (0..front).for_each(|at| self.link(at, at));
        (1..=back).rev().for_each(|at| self.link(old.len() - at, new.len() - at));
    }

    /// Links open statements that have the same `key`, first with first.
    fn link_equal<K: Hash + Eq>(&mut self, key: impl Fn(&Side<'a>, usize) -> Option<K>) {
        let mut waiting: HashMap<K, Vec<usize>> = HashMap::new();
        for at in self.new.open().into_iter().rev() {
            if let Some(key) = key(&self.new, at) {
                waiting.entry(key).or_default().push(at);
            }
        }
        for at in self.old.open() {
            if let Some(new) = key(&self.old, at).and_then(|key| waiting.get_mut(&key)?.pop()) {
                self.link(at, new);
            }
        }
    }

    /// A clause that has another number, or a line whose clock or counter has moved.
    fn follow_drift(&mut self) {
        if self.old.open().is_empty() || self.new.open().is_empty() {
            return;
        }
        let old = self.old.statements;
        let [before, after] = [old, self.new.statements].map(Outlines::new);
        self.link_equal(|side, at| {
            let outlines = if std::ptr::eq(side.statements, old) { &before } else { &after };
            Some(outlines.of(&side.statements[at]))
        });
    }

    /// "Pro: $20" in a list, and $20 in a table's row *Pro*.
    fn follow_reshaped_lists(&mut self) {
        let old = self.old.statements;
        self.link_equal(|side, at| {
            let statement = &side.statements[at];
            // Only a field and a non-field have equal keys.
            let shape = statement.name().is_some() == std::ptr::eq(side.statements, old);
            (statement.form != Form::Heading).then(|| (shape, gist(&tokens(&statement.labelled()))))
        });
    }

    fn finish(self) -> Vec<Link> {
        let removed =
            self.old.open().into_iter().map(|at| Link { old: vec![at], ..Link::default() });
        let added = self.new.open().into_iter().map(|at| Link { new: vec![at], ..Link::default() });
        let mut links: Vec<Link> = self.links.into_iter().chain(added).chain(removed).collect();
        links.sort_by_key(|link| link.new.first().copied().unwrap_or(usize::MAX));
        links
    }
}
