//! Links prose that was edited, moved, split or merged, by the terms that it kept.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Alignment, Side};
use crate::text::clause::unnumbered;
use crate::text::{Form, Scope, terms, tokens};

/// The share of terms that two statements must have in common to be versions of one.
const ANYWHERE: f32 = 0.6;
/// The same, for two statements between the same unchanged neighbours.
const IN_PLACE: f32 = 0.3;

/// How many new statements an old one is compared with. This keeps alignment near-linear.
const CANDIDATES: usize = 48;

type Terms = BTreeSet<String>;

/// The terms of a side's open prose, by position.
type Open = BTreeMap<usize, Terms>;

impl Alignment<'_> {
    pub(super) fn link_similar(&mut self) {
        let (old, new) = (self.old.open_prose(), self.new.open_prose());
        let (old_gaps, new_gaps) = (self.old.gaps(), self.new.gaps());
        let pairs = scored_pairs(&old, &new);

        // An edit in place comes before a move: two sections that swap a price are corrected.
        for &(score, o, n) in &pairs {
            if score >= ANYWHERE && self.old.places[o] == self.new.places[n] && self.may_link(o, n)
            {
                self.link(o, n);
            }
        }
        self.link_sole_values();
        self.link_trades();
        self.link_equal(|side, at| {
            let statement = &side.statements[at];
            // "Free for students." goes with its item, and does not move to another.
            let item = statement.row.as_ref().filter(|_| statement.opens.is_none());
            let name = item.map(|row| unnumbered(&row.name)).filter(|name| !name.is_empty());
            side.is_prose(at).then(|| (name, unnumbered(&statement.text)))
        });
        for &(score, o, n) in &pairs {
            let enough = if old_gaps[o] == new_gaps[n] { IN_PLACE } else { ANYWHERE };
            if score >= enough && self.may_link(o, n) {
                self.link(o, n);
            }
        }
        let lone = self.new.alone_in(&new_gaps);
        for (gap, o) in self.old.alone_in(&old_gaps) {
            if let Some(&n) = lone.get(&gap)
                && self.may_link(o, n)
                && akin(&self.old.statements[o].text, &self.new.statements[n].text)
            {
                self.link(o, n);
            }
        }
        self.attach_parts(&old, &new);
    }

    /// A word or two that is all that stands under a name is that name's value, as in a field.
    fn link_sole_values(&mut self) {
        let mut sizes: HashMap<&str, usize> = HashMap::new();
        for place in self.old.places.iter().chain(&self.new.places) {
            *sizes.entry(place).or_default() += 1;
        }
        self.link_equal(|side, at| {
            let (place, text) = (side.places[at], &side.statements[at].text);
            let is_value = side.is_prose(at) && text.len() <= 24 && text.split(' ').count() <= 2;
            (is_value && !place.is_empty() && sizes[place] == 2).then_some(place)
        });
    }

    /// What is said under *Pro* is no version of what is said under *Team*.
    fn may_link(&self, old: usize, new: usize) -> bool {
        let (from, to) = (self.old.places[old], self.new.places[new]);
        let open = self.old.links[old].is_none() && self.new.links[new].is_none();
        let [was, now] = [&self.old.statements[old], &self.new.statements[new]].map(|it| &it.text);
        let retitles =
            (is_title(was) && now.ends_with('.')) || (was.ends_with('.') && is_title(now));
        let is_heading = |side: &Side, at: usize| side.statements[at].form == Form::Heading;
        open && (was == now || is_heading(&self.old, old) == is_heading(&self.new, new))
            && !retitles
            && (from == to || was == now || !Scope::new("", from).clashes(&Scope::new("", to), &[]))
            && !self.are_of_different_items(old, new)
    }

    /// Adds to each edited link the open neighbours that hold what its other side has in excess.
    fn attach_parts(&mut self, old: &Open, new: &Open) {
        for (id, link) in self.links.iter_mut().enumerate() {
            if let (Some(before), Some(after)) = (old.get(&link.old[0]), new.get(&link.new[0])) {
                self.new.attach(id, &mut link.new, before - after, before, new);
                self.old.attach(id, &mut link.old, after - before, after, old);
            }
        }
    }
}

impl Side<'_> {
    fn open_prose(&self) -> Open {
        let prose = self.open().into_iter().filter(|&at| self.is_prose(at));
        prose.map(|at| (at, terms_of(&self.statements[at].text))).collect()
    }

    /// For each statement, the last link at or above it.
    fn gaps(&self) -> Vec<Option<usize>> {
        let mut gaps = self.links.clone();
        for at in 1..gaps.len() {
            gaps[at] = gaps[at].or(gaps[at - 1]);
        }
        gaps
    }

    /// The open prose that has its gap to itself.
    fn alone_in(&self, gaps: &[Option<usize>]) -> BTreeMap<Option<usize>, usize> {
        let open: Vec<usize> = self.open().into_iter().filter(|&at| self.is_prose(at)).collect();
        let runs = open.chunk_by(|&a, &b| gaps[a] == gaps[b]);
        runs.filter(|run| run.len() == 1).map(|run| (gaps[run[0]], run[0])).collect()
    }

    /// Grows `members` outwards while a neighbour is mostly made of `whole` and has part of `missing`.
    fn attach(
        &mut self,
        link: usize,
        members: &mut Vec<usize>,
        mut missing: Terms,
        whole: &Terms,
        open: &Open,
    ) {
        loop {
            let neighbours = [members[0].wrapping_sub(1), members[members.len() - 1] + 1];
            let part = neighbours.into_iter().find_map(|at| {
                let terms = open.get(&at).filter(|_| self.links[at].is_none())?;
                let mostly = terms.intersection(whole).count() * 2 >= terms.len();
                (mostly
                    && (!terms.is_disjoint(&missing)
                        || (terms.len() > 2 && terms.is_subset(whole))))
                .then_some((at, terms))
            });
            let Some((at, terms)) = part else { return };
            missing = &missing - terms;
            self.links[at] = Some(link);
            members.push(at);
            members.sort_unstable();
        }
    }
}

/// A clause's number is no part of what it says.
fn terms_of(text: &str) -> Terms {
    terms(&tokens(unnumbered(text))).into_iter().collect()
}

/// Old and new statements that share rare terms, most alike first.
fn scored_pairs(old: &Open, new: &Open) -> Vec<(f32, usize, usize)> {
    let mut index: HashMap<&str, Vec<usize>> = HashMap::new();
    for (&at, terms) in new {
        for term in terms {
            index.entry(term).or_default().push(at);
        }
    }
    let mut pairs = Vec::new();
    for (&o, before) in old {
        let mut postings: Vec<&Vec<usize>> =
            before.iter().filter_map(|t| index.get(t.as_str())).collect();
        postings.sort_by_key(|posting| posting.len());
        let candidates: BTreeSet<usize> =
            postings.into_iter().flatten().copied().take(CANDIDATES).collect();
        for n in candidates {
            let after = &new[&n];
            let score = 2.0 * before.intersection(after).count() as f32
                / (before.len() + after.len()) as f32;
            if score >= IN_PLACE {
                pairs.push((score, o, n));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.abs_diff(a.2).cmp(&b.1.abs_diff(b.2))));
    pairs
}

/// "Terms of Free Use" names what follows it, and no sentence is a version of it.
fn is_title(text: &str) -> bool {
    let words = || text.split(' ').filter(|word| word.len() > 3);
    text.ends_with(char::is_alphabetic)
        && words().count() > 1
        && words().all(|it| it.starts_with(char::is_uppercase))
}

/// Whether one statement can be the other's replacement, given that it took its place.
fn akin(old: &str, new: &str) -> bool {
    let [old, new] = [old, new].map(terms_of);
    !old.is_disjoint(&new) || old.len().max(new.len()) <= 2
}
