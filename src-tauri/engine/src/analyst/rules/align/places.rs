//! Recognises headings, items, records and keys that were renamed, by what stayed the same under them.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::sections::{lineage, split};
use super::transfer::is_only_a_number;
use super::{Alignment, Side};
use crate::text::clause::unnumbered;
use crate::text::{Difference, Form, Scope, Statement, Verdict, judge, says_something, tokens};

/// A text that occurs in more places than this tells nothing about which place is which.
const AMBIGUITY_LIMIT: usize = 8;

impl<'a> Alignment<'a> {
    pub(super) fn follow_renamed_places(&mut self) {
        self.rename_by_contents();
        for (old, new) in self.namesakes() {
            let [from, to] = [self.old.places[old + 1], self.new.places[new + 1]];
            if from != to && !self.renamed.contains_key(from) && self.renamed_to.insert(to) {
                self.renamed.insert(from, to);
            }
        }
        for at in self.old.open() {
            let place = self.old.places[at];
            self.old.places[at] = self.present_name(place).unwrap_or(place);
        }
        let opener = |side: &Side, path: &str| side.sections.get(path)?.opener;
        // A line that was there before, and takes over what stood under a heading, is no version of it.
        let said = self.old.open().into_iter().map(|at| &self.old.statements[at]);
        let said = HashSet::<_>::from_iter(said.map(|it| &it.text));
        let takes_over = |was: &Statement, now: &Statement| {
            was.text != now.text && said.contains(&now.text) && !unnumbered(&now.text).is_empty()
        };
        for (from, to) in self.renamed.clone().into_iter().chain([("", "")]) {
            if let Some((old, new)) = opener(&self.old, from).zip(opener(&self.new, to))
                && !takes_over(&self.old.statements[old], &self.new.statements[new])
            {
                self.link(old, new);
            }
        }
    }

    /// What `place` is called now that it, or a section above it, has been renamed.
    fn present_name(&self, place: &str) -> Option<&'a str> {
        let (from, to) = lineage(place).filter_map(|it| self.renamed.get_key_value(it)).last()?;
        let path = format!("{to}{}", &place[from.len()..]);
        let first = self.new.sections.get(path.as_str())?.extent.as_ref()?.start;
        lineage(self.new.places[first]).find(|it| *it == path)
    }

    /// Gives each path that vanished the new one that has at least half of its statements.
    fn rename_by_contents(&mut self) {
        let is_own =
            |other: &Side, path| !other.sections.contains_key(path) || is_only_a_number(path);
        let mut homes: HashMap<&str, Vec<&str>> = HashMap::new();
        for at in self.new.open() {
            if is_own(&self.old, self.new.places[at]) {
                homes.entry(&self.new.statements[at].text).or_default().push(self.new.places[at]);
            }
        }
        // How many statements went from one section to another: from directly under it, and in all.
        let mut votes: BTreeMap<(&str, &str), [usize; 2]> = BTreeMap::new();
        for at in self.old.open().into_iter().filter(|&at| is_own(&self.new, self.old.places[at])) {
            let (from, text) = (self.old.places[at], self.old.statements[at].text.as_str());
            let homes = homes.get(text).filter(|homes| homes.len() <= AMBIGUITY_LIMIT);
            for &to in homes.into_iter().flatten() {
                votes.entry((from, to)).or_default()[0] += 1;
                let above = |&(from, to): &(&'a str, &'a str)| {
                    let [(from, was), (to, now)] = [from, to].map(split);
                    (was == now && is_own(&self.new, from) && is_own(&self.old, to))
                        .then_some((from, to))
                };
                for pair in std::iter::successors(Some((from, to)), above) {
                    votes.entry(pair).or_default()[1] += 1;
                }
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_by_key(|&(_, [_, all])| std::cmp::Reverse(all));

        for ((from, to), [direct, all]) in votes {
            let (old, new) = (&self.old.sections[from], &self.new.sections[to]);
            let share = |count: usize, size: usize| (count * 2).cmp(&size.max(1));
            let shared =
                share(direct, old.size.max(new.size)).max(share(all, old.len().max(new.len())));
            if shared.is_ge()
                && !self.renamed.contains_key(from)
                && self.may_be_renamed(from, to, shared.is_gt())
                && self.renamed_to.insert(to)
            {
                self.renamed.insert(from, to);
            }
        }
    }

    /// A heading, a lead-in and an item have a statement of their own, to be judged, and so has a row that
    /// opens with running text or a figure. Any other row or record that changes its name is another one.
    fn may_be_renamed(&self, from: &str, to: &str, is_mostly_shared: bool) -> bool {
        let (was, now) = (split(from).1, split(to).1);
        match self.old.sections[from].opener.zip(self.new.sections[to].opener) {
            Some((old, _)) if self.old.statements[old].form == Form::Heading => true,
            Some((old, new)) => {
                !self.are_of_different_items(old, new)
                    && (is_mostly_shared || !Scope::new("", was).clashes(&Scope::new("", now), &[]))
            }
            None => self.is_same_row(from, to) || is_same_name(was, now),
        }
    }

    /// Whether two paths are those of rows with one name, of which one needed more to tell it apart.
    fn is_same_row(&self, from: &str, to: &str) -> bool {
        let row = |side: &Side<'a>, path: &str| {
            side.statements[side.sections[path].extent.as_ref()?.start].row.as_deref()
        };
        row(&self.old, from).zip(row(&self.new, to)).is_some_and(|(was, now)| {
            was.name == now.name && (was.label == was.name || now.label == now.name)
        })
    }

    /// Links the fields of a key that vanished to those of a new key with the same values.
    pub(super) fn follow_renamed_keys(&mut self) {
        let (old_names, new_names) = (self.old.names(), self.new.names());
        let mut arrivals: HashMap<(&str, &str), Vec<&str>> = HashMap::new();
        for (place, name, value) in self.new.open_fields() {
            if !old_names.contains(name) {
                arrivals.entry((place, value)).or_default().push(name);
            }
        }
        let mut votes: BTreeMap<(&str, &str), usize> = BTreeMap::new();
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for (place, name, value) in self.old.open_fields() {
            *uses.entry(name).or_default() += 1;
            for &to in arrivals.get(&(place, value)).into_iter().flatten().take(AMBIGUITY_LIMIT) {
                *votes.entry((name, to)).or_default() += 1;
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));

        let (mut renamed, mut taken) = (HashMap::new(), HashSet::new());
        for ((from, to), count) in votes {
            let throughout = !new_names.contains(from) && count * 2 > uses[from];
            if throughout && !renamed.contains_key(from) && taken.insert(to) {
                renamed.insert(from, to);
            }
        }
        self.link_equal(|side, at| {
            let name = side.statements[at].name()?;
            Some((side.places[at], renamed.get(name).copied().unwrap_or(name)))
        });
    }
}

fn is_same_name(from: &str, to: &str) -> bool {
    let (old, new) = (tokens(unnumbered(from)), tokens(unnumbered(to)));
    let gains_a_value = || Difference::between(&old, &new).gained.iter().any(|it| it.is_value());
    (says_something(from) && says_something(to))
        || !(matches!(judge(&old, &new), Verdict::Overturns(_)) || gains_a_value())
}

impl<'a> Side<'a> {
    fn names(&self) -> HashSet<&'a str> {
        self.statements.iter().filter_map(|statement| statement.name()).collect()
    }

    /// Place, name and value.
    fn open_fields(&self) -> Vec<(&'a str, &'a str, &'a str)> {
        let field = |at: usize| {
            let statement = &self.statements[at];
            Some((self.places[at], statement.name()?, statement.value()))
        };
        self.open().into_iter().filter_map(field).collect()
    }
}
