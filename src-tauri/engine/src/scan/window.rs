//! A window of entries, such as a feed's. Nothing in it is ever gone, and its ids are not trusted:
//! they may be missing, shared, positional or made afresh for each request.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::{Sighting, compare};
use crate::base::http::link;
use crate::domain::{Content, Marks, Seen, Snapshot, Update};
use crate::source::Item;
use crate::text::clip;

const KEY_LIMIT: usize = 500;

pub fn sight(snapshot: &Snapshot, items: Vec<Item>) -> Sighting {
    let listed = entries(items, snapshot);
    let mut known = Vec::from_iter(snapshot);
    known.sort_unstable_by_key(|(_, seen)| seen.id);
    let mut pairing = Pairing {
        pairs: vec![None; listed.len()],
        taken: HashSet::new(),
        listed: &listed,
        known: &known,
    };
    // What is the same in every way goes first, so that a positional id cannot take it.
    pairing.pair_equal(|_, marks| Some((place(marks), marks.fingerprint, marks.claimed.clone())));
    pairing.pair_equal(|_, marks| Some((place(marks)?, marks.fingerprint)));
    pairing.pair_equal(|_, marks| place(marks).is_none().then_some(marks.fingerprint));
    if pairing.has_steady_ids() {
        pairing.pair_unique(|_, marks| marks.claimed.clone());
    }
    pairing.pair_unique(|_, marks| place(marks));
    // Where other entries have kept both their id and their link, old words under a new id and a
    // new link are another event: the same outage again.
    let is_steady = pairing.has_steady_ids() && !pairing.taken.is_empty();
    let by_words = |marks: &Marks| !(is_steady && marks.claimed.is_some() && marks.link.is_some());
    pairing.pair_equal(|_, marks| by_words(marks).then_some(marks.fingerprint));
    pairing.pair_equal(|_, marks| marks.stamp.filter(|_| by_words(marks)));
    pairing.pair_unique(|key, _| Some(key.to_owned()));
    let Pairing { pairs, taken, .. } = pairing;

    let gap = !listed.is_empty() && !known.is_empty() && pairs.iter().all(Option::is_none);
    let (items, mut updates, mut keys) = (listed.len(), Vec::new(), HashSet::new());
    for (mut content, pair) in listed.into_iter().zip(pairs) {
        let Some((key, seen)) = pair.map(|at| known[at]) else {
            while snapshot.contains_key(&content.key) || !keys.insert(content.key.clone()) {
                content.key += &format!(" ({:04x})", content.marks.digest as u16);
            }
            updates.push(Update::New(content));
            continue;
        };
        content.key.clone_from(key);
        if content.marks.stamp == seen.marks.stamp {
            let Marks { digest, fingerprint, .. } = seen.marks;
            content.marks = Marks { digest, fingerprint, ..content.marks };
        }
        let has_moved = content.marks != seen.marks || !seen.is_listed;
        updates.extend(has_moved.then(|| compare::update(content, seen)));
    }
    let left =
        known.iter().enumerate().filter(|(at, (_, seen))| seen.is_listed && !taken.contains(at));
    updates.extend(left.map(|(_, &(key, seen))| Update::RolledOff(seen.id, key.clone())));
    Sighting { updates, skipped: Vec::new(), items, gap }
}

fn place(marks: &Marks) -> Option<String> {
    marks.link.as_deref().map(link::identity)
}

/// Each entry once, under the best name that no other has: its id, its link or its title.
fn entries(items: Vec<Item>, snapshot: &Snapshot) -> Vec<Content> {
    let (mut listed, mut repeats) = (Vec::new(), HashSet::new());
    for mut content in items.into_iter().filter_map(|item| compare::content(item, None)) {
        content.marks.claimed = Some(clip(&content.key, KEY_LIMIT)).filter(|id| !id.is_empty());
        if repeats.insert((place(&content.marks), content.marks.stamp)) {
            listed.push(content);
        }
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    for Content { marks, .. } in &listed {
        for name in HashSet::<&String>::from_iter(marks.claimed.iter().chain(&marks.link)) {
            *uses.entry(name.clone()).or_default() += 1;
        }
    }
    for Content { key, marks, document, .. } in &mut listed {
        let is_free = |name: &&String| uses[*name] == 1 && !snapshot.contains_key(*name);
        let words = if document.title.is_empty() { &document.text } else { &document.title };
        *key = marks
            .claimed
            .iter()
            .chain(&marks.link)
            .find(is_free)
            .cloned()
            .unwrap_or_else(|| clip(words, 80));
    }
    listed
}

struct Pairing<'a> {
    listed: &'a [Content],
    known: &'a [(&'a String, &'a Seen)],
    /// For each listed entry, its place in `known`.
    pairs: Vec<Option<usize>>,
    taken: HashSet<usize>,
}

impl Pairing<'_> {
    /// Whether each entry that is paired so far has kept its id.
    fn has_steady_ids(&self) -> bool {
        let kept = |(content, pair): (&Content, &Option<usize>)| {
            pair.is_none_or(|at| self.known[at].1.marks.claimed == content.marks.claimed)
        };
        self.listed.iter().zip(&self.pairs).all(kept)
    }

    /// Pairs entries that have the same `mark`, however many share it.
    fn pair_equal<M: Hash + Eq>(&mut self, mark: impl Fn(&str, &Marks) -> Option<M>) {
        self.pair(mark, false);
    }

    /// The same, but only by a mark that a single entry has on each side.
    fn pair_unique<M: Hash + Eq>(&mut self, mark: impl Fn(&str, &Marks) -> Option<M>) {
        self.pair(mark, true);
    }

    fn pair<M: Hash + Eq>(&mut self, mark: impl Fn(&str, &Marks) -> Option<M>, unique: bool) {
        if self.pairs.iter().all(Option::is_some) {
            return;
        }
        let mut groups: HashMap<M, (Vec<usize>, Vec<usize>)> = HashMap::new();
        for (at, content) in self.listed.iter().enumerate() {
            if let Some(mark) = mark(&content.key, &content.marks) {
                groups.entry(mark).or_default().0.push(at);
            }
        }
        for (at, (key, seen)) in self.known.iter().enumerate() {
            if let Some(group) = mark(key, &seen.marks).and_then(|mark| groups.get_mut(&mark)) {
                group.1.push(at);
            }
        }
        for (mut listed, mut known) in groups.into_values() {
            if !unique || (listed.len(), known.len()) == (1, 1) {
                listed.retain(|&at| self.pairs[at].is_none());
                known.retain(|at| !self.taken.contains(at));
                for (listed, known) in listed.into_iter().zip(known) {
                    self.pairs[listed] = Some(known);
                    self.taken.insert(known);
                }
            }
        }
    }
}
