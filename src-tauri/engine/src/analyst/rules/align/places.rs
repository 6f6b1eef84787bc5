//! Recognises headings, records and keys that were renamed, by what stayed the same under them.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Alignment, Side};
use crate::text::{Difference, Form, Verdict, in_context, judge, says_something, tokens};

/// A text that occurs in more places than this tells nothing about which place is which.
const AMBIGUITY_LIMIT: usize = 8;

impl<'a> Alignment<'a> {
    pub(super) fn follow_renamed_places(&mut self) {
        let renamed = self.renamed_places();
        for place in &mut self.old.places {
            *place = renamed.get(place).unwrap_or(place);
        }
        let (old, new) = (self.old.headings(), self.new.headings());
        for (from, to) in renamed.into_iter().chain([("", "")]) {
            if let (Some(&old), Some(&new)) = (old.get(from), new.get(to)) {
                self.link(old, new);
            }
        }
    }

    /// The paths that vanished, each with the new path that has at least half of its statements.
    fn renamed_places(&self) -> BTreeMap<&'a str, &'a str> {
        let (old_sizes, new_sizes) = (self.old.sizes(), self.new.sizes());
        let mut homes: HashMap<&str, Vec<&str>> = HashMap::new();
        for at in self.new.open() {
            if !old_sizes.contains_key(self.new.places[at]) {
                homes.entry(&self.new.statements[at].text).or_default().push(self.new.places[at]);
            }
        }
        let mut votes: BTreeMap<(&str, &str), usize> = BTreeMap::new();
        for at in self.old.open() {
            let (from, text) = (self.old.places[at], self.old.statements[at].text.as_str());
            let homes = homes.get(text).filter(|homes| homes.len() <= AMBIGUITY_LIMIT);
            for &to in homes.into_iter().flatten().filter(|_| !new_sizes.contains_key(from)) {
                *votes.entry((from, to)).or_default() += 1;
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));

        let headings = self.old.headings();
        let (mut renamed, mut taken) = (BTreeMap::new(), HashSet::new());
        for ((from, to), count) in votes {
            // A heading has its own statement, to be judged, and so has a row that opens with running
            // text or a figure. Any other row or record that changes its name has none, and is another one.
            let same = || headings.contains_key(from) || same_last_step(from, to);
            let shared = count * 2 >= old_sizes[from].max(new_sizes[to]);
            if shared && !renamed.contains_key(from) && same() && taken.insert(to) {
                renamed.insert(from, to);
            }
        }
        renamed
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

fn same_last_step(from: &str, to: &str) -> bool {
    let [from, to] = [from, to].map(|path| path.rsplit('›').next().unwrap_or(path).trim());
    let (old, new) = (tokens(from), tokens(to));
    let gains_a_value = || Difference::between(&old, &new).gained.iter().any(|it| it.is_value());
    (says_something(from) && says_something(to))
        || !(matches!(judge(&old, &new), Verdict::Overturns(_)) || gains_a_value())
}

impl<'a> Side<'a> {
    fn sizes(&self) -> HashMap<&'a str, usize> {
        let mut sizes = HashMap::new();
        for place in &self.places {
            *sizes.entry(*place).or_default() += 1;
        }
        sizes
    }

    /// The open headings, by the path that each one opens. The title opens the empty path.
    fn headings(&self) -> HashMap<String, usize> {
        let open = self.open().into_iter().filter(|&at| self.statements[at].form == Form::Heading);
        let titled = self.statements.iter().any(|statement| !statement.title.is_empty());
        open.map(|at| match &self.statements[at] {
            title if titled && title.title.is_empty() => (String::new(), at),
            heading => (in_context(&heading.path, &heading.text), at),
        })
        .collect()
    }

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
