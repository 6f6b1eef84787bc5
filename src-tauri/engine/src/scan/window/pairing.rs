//! Which of a window's entries is which of those that are known. The surest signs are tried first.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use chrono::TimeDelta;

use crate::base::http::link;
use crate::domain::{Content, Marks, Seen};

/// A lone entry has no other to show whether ids and dates are made for each request. Those would
/// seldom lie this far apart.
const LONE_RECURRENCE: TimeDelta = TimeDelta::days(2);

/// For each listed entry, its place in `known`.
pub fn pair(listed: &[Content], known: &[(&String, &Seen)]) -> Vec<Option<usize>> {
    let mut it = Pairing { listed, known, pairs: vec![None; listed.len()], taken: HashSet::new() };
    let any = |_: &Marks, _: &Marks| true;
    // What is the same in every way goes first, so that a positional id cannot take it.
    let named = |marks: &Marks| (place(marks), marks.fingerprint, marks.claimed.clone());
    it.pair_equal(|_, marks| Some((named(marks), marks.published)), any);
    it.pair_equal(|_, marks| Some(named(marks)), any);

    let is_anchored = it.paired().any(|(new, old)| new.published == old.published);
    let was_empty = !known.iter().any(|(_, seen)| seen.is_listed);
    let gap = if is_anchored || was_empty { TimeDelta::zero() } else { LONE_RECURRENCE };
    let may_recur = is_anchored || listed.len() == 1;
    let is_one_event = |new: &Marks, old: &Marks| !(may_recur && recurs(new, old, gap));
    it.pair_equal(|_, marks| Some((place(marks), marks.fingerprint)), is_one_event);
    it.pair_equal(|_, marks| Some((page(marks)?, marks.fingerprint)), is_one_event);

    // Dates tell entries apart only while those that are otherwise the same keep theirs.
    let has_steady_dates = !it.paired().any(|(new, old)| is_redated(new, old));
    let is_later = |new: &Marks, old: &Marks| has_steady_dates && is_redated(new, old);
    let has_own_links = HashSet::<_>::from_iter(listed.iter().map(|it| place(&it.marks))).len() > 1;
    let is_edit = |new: &Marks, old: &Marks| {
        let is_retitled = old.headline.is_some_and(|it| new.headline != Some(it));
        let is_on_its_date = new.published.is_some() && new.published == old.published;
        is_one_event(new, old)
            && match has_own_page(new) && place(new) == place(old) {
                true if is_retitled => is_on_its_date || (has_own_links && !is_later(new, old)),
                true => true,
                false => !is_retitled && !is_later(new, old),
            }
    };
    if it.has_steady_ids() {
        // An id that only repeats the address of a whole site names no entry.
        let is_named = |marks: &Marks| marks.claimed != marks.link || has_own_page(marks);
        it.pair_unique(
            |_, marks| marks.claimed.clone(),
            |new, old| is_named(new) || is_edit(new, old),
        );
    }
    let is_revision = |new: &Marks, old: &Marks| is_named_by_page(new) && is_named_by_page(old);
    it.pair_unique(|_, marks| place(marks), |new, old| is_edit(new, old) || is_revision(new, old));
    it.pair_unique(|_, marks| page(marks), is_edit);
    it.pair_unique(|_, marks| Some((page(marks)?, marks.headline?)), is_edit);

    // Where other entries have kept both their id and their link, old words under a new id and a
    // new link are another event: the same outage again.
    let is_steady = it.has_steady_ids() && !it.taken.is_empty();
    let by_words = |marks: &Marks| !(is_steady && marks.claimed.is_some() && marks.link.is_some());
    it.pair_equal(|_, marks| by_words(marks).then_some(marks.fingerprint), is_one_event);
    it.pair_equal(|_, marks| marks.stamp.filter(|_| by_words(marks)), is_one_event);
    it.pair_unique(|key, _| Some(key.to_owned()), |new, old| !is_later(new, old));
    it.pairs
}

fn place(marks: &Marks) -> Option<String> {
    marks.link.as_deref().map(link::identity)
}

/// The place without the parameters, such as `ref`, that may or may not be tracking.
fn page(marks: &Marks) -> Option<String> {
    Some(link::identity(&link::clean(marks.link.as_ref()?.parse().ok()?)))
}

/// Whether its link leads to more than a site's front page.
fn has_own_page(marks: &Marks) -> bool {
    place(marks).is_some_and(|place| place.trim_end_matches(['?', '#']).contains(['/', '?', '#']))
}

/// Whether its id is its link with at most a fragment, in which some sites count revisions.
fn is_named_by_page(marks: &Marks) -> bool {
    let id = marks.claimed.as_deref().and_then(|id| id.split('#').next());
    has_own_page(marks) && id.map(link::identity) == place(marks)
}

fn is_redated(new: &Marks, old: &Marks) -> bool {
    new.published.zip(old.published).is_some_and(|(new, old)| new != old)
}

/// Whether `new` has an id of its own and a date more than `gap` later.
fn recurs(new: &Marks, old: &Marks, gap: TimeDelta) -> bool {
    new.claimed.as_ref().zip(old.claimed.as_ref()).is_some_and(|(new, old)| new != old)
        && new.published.zip(old.published).is_some_and(|(new, old)| new - old > gap)
        && !(is_named_by_page(new) && is_named_by_page(old) && place(new) == place(old))
}

struct Pairing<'a> {
    listed: &'a [Content],
    known: &'a [(&'a String, &'a Seen)],
    pairs: Vec<Option<usize>>,
    taken: HashSet<usize>,
}

/// Whether a listed entry may be a known one.
trait Fits: Fn(&Marks, &Marks) -> bool {}
impl<F: Fn(&Marks, &Marks) -> bool> Fits for F {}

impl Pairing<'_> {
    /// The marks of each listed entry that is paired so far, with those that it had.
    fn paired(&self) -> impl Iterator<Item = (&Marks, &Marks)> {
        let all = self.listed.iter().zip(&self.pairs);
        all.filter_map(|(content, at)| Some((&content.marks, &self.known[(*at)?].1.marks)))
    }

    fn has_steady_ids(&self) -> bool {
        self.paired().all(|(new, old)| new.claimed == old.claimed)
    }

    /// Pairs entries that have the same `mark`, however many share it.
    fn pair_equal<M: Hash + Eq>(
        &mut self,
        mark: impl Fn(&str, &Marks) -> Option<M>,
        fits: impl Fits,
    ) {
        self.pair(mark, fits, false);
    }

    /// The same, but only by a mark that a single entry has on each side.
    fn pair_unique<M: Hash + Eq>(
        &mut self,
        mark: impl Fn(&str, &Marks) -> Option<M>,
        fits: impl Fits,
    ) {
        self.pair(mark, fits, true);
    }

    fn pair<M: Hash + Eq>(
        &mut self,
        mark: impl Fn(&str, &Marks) -> Option<M>,
        fits: impl Fits,
        unique: bool,
    ) {
        if self.taken.len() == self.listed.len() {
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
            if unique && (listed.len(), known.len()) != (1, 1) {
                continue;
            }
            listed.retain(|&at| self.pairs[at].is_none());
            known.retain(|at| !self.taken.contains(at));
            // Of entries that are alike, the latest are the likeliest to be listed still.
            known.sort_by_key(|&at| std::cmp::Reverse(self.known[at].1.marks.published));
            for (listed, known) in listed.into_iter().zip(known) {
                if fits(&self.listed[listed].marks, &self.known[known].1.marks) {
                    self.pairs[listed] = Some(known);
                    self.taken.insert(known);
                }
            }
        }
    }
}
