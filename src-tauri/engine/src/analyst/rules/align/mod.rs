//! Pairs each old statement with what became of it, in near-linear time.
//!
//! Each pass links what it is sure of and leaves the rest to the next, looser one. Nothing here
//! decides whether a difference matters.

mod places;
mod similar;

use std::collections::HashMap;
use std::hash::Hash;

use crate::text::{Form, Statement, gist, tokens};

/// Old statements and the new ones that they became, by position. Several on a side are a split
/// or a merge; none is an addition or a removal.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub old: Vec<usize>,
    pub new: Vec<usize>,
    /// The statement went to another section, as opposed to its section being renamed.
    pub moved: bool,
}

/// Every statement of both versions is in exactly one link. Links follow the new version's order.
pub fn align(old: &[Statement], new: &[Statement]) -> Vec<Link> {
    let mut it = Alignment { old: Side::new(old), new: Side::new(new), links: Vec::new() };
    if old.is_empty() || new.is_empty() {
        return it.finish();
    }
    it.link_equal(|side, at| Some(side.statements[at].key()));
    it.follow_renamed_places();
    it.link_equal(|side, at| Some((side.places[at], side.statements[at].text.as_str())));
    it.link_equal(|side, at| Some((side.places[at], side.statements[at].name()?.to_lowercase())));
    it.follow_renamed_keys();
    it.link_similar();
    it.follow_reshaped_lists();
    it.finish()
}

struct Alignment<'a> {
    old: Side<'a>,
    new: Side<'a>,
    links: Vec<Link>,
}

struct Side<'a> {
    statements: &'a [Statement],
    /// Each statement's path, under the name that it has in the new version.
    places: Vec<&'a str>,
    /// Each statement's link, once it has one.
    links: Vec<Option<usize>>,
}

impl<'a> Side<'a> {
    fn new(statements: &'a [Statement]) -> Self {
        let places = statements.iter().map(|statement| statement.path.as_str()).collect();
        Self { statements, places, links: vec![None; statements.len()] }
    }

    /// The statements that have no link yet.
    fn open(&self) -> Vec<usize> {
        (0..self.links.len()).filter(|&at| self.links[at].is_none()).collect()
    }

    fn is_prose(&self, at: usize) -> bool {
        matches!(self.statements[at].form, Form::Sentence | Form::Line)
    }
}

impl<'a> Alignment<'a> {
    /// Links two statements, unless either is taken.
    fn link(&mut self, old: usize, new: usize) {
        if self.old.links[old].is_none() && self.new.links[new].is_none() {
            self.old.links[old] = Some(self.links.len());
            self.new.links[new] = Some(self.links.len());
            let moved = self.old.places[old] != self.new.places[new];
            self.links.push(Link { old: vec![old], new: vec![new], moved });
        }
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
