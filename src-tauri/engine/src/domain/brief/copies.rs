//! One fact may stand in several places, and so may its correction. Programs get a finding for each
//! claim. People read one, which says where the others are.

use std::collections::{HashMap, HashSet};
use std::ptr;

use serde::Serialize;
use ts_rs::TS;

use super::{Brief, Finding};
use crate::base::ClaimId;
use crate::domain::{Cited, Level};

/// How many other places are named, and how many of their claims are kept for showing.
const NAMED: usize = 3;
const QUOTED: usize = 20;

/// The other places of a corrected fact.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Elsewhere {
    /// A sentence or two that name them. `None` if the correcting item only repeats itself.
    pub text: Option<String>,
    /// The other claims that fell.
    pub was: Vec<Cited>,
    /// The other claims that overturn them.
    pub now: Vec<Cited>,
}

impl Brief {
    /// Makes one story of each graded correction and the findings that tell it again.
    pub(crate) fn join_copies(&mut self) {
        self.tell_headlines_with_their_corrections();
        let mut best = HashMap::<ClaimId, Finding>::new();
        for finding in self.corrected.iter().chain(&self.new) {
            if let Some(fact) = finding.fact
                && best.get(&fact).is_none_or(|best| finding.order() < best.order())
            {
                best.insert(fact, finding.clone());
            }
        }
        for finding in self.corrected.iter_mut().chain(&mut self.new) {
            let Some(best) = finding.fact.and_then(|fact| best.get(&fact)) else { continue };
            finding.whole = None;
            // The correction speaks for the rest, and so must be heard as far as any of them.
            if finding.was.is_some() && finding.level != Level::None && finding.level < best.level {
                (finding.level, finding.reason) = (best.level, best.reason.clone());
                (finding.relevance, finding.rank) = (best.relevance.clone(), best.rank);
            }
        }
    }

    /// A correction that came with an entry is shown under that entry's headline.
    fn tell_headlines_with_their_corrections(&mut self) {
        let mut facts = HashMap::new();
        for finding in self.corrected.iter_mut().filter(|it| it.headline.is_some()) {
            finding.fact.get_or_insert(finding.cited.claim);
            facts.entry(finding.cited.item.as_str()).or_insert(finding.fact);
        }
        for finding in &mut self.new {
            if finding.headline.as_ref() == Some(&finding.cited.statement) {
                let fact = facts.get(finding.cited.item.as_str()).copied().flatten();
                finding.fact = finding.fact.or(fact);
            }
        }
    }
}

/// For each fact, the correction that people read and the findings that it stands for.
pub(super) struct Copies<'a>(HashMap<ClaimId, (&'a Finding, Vec<&'a Finding>)>);

impl<'a> Copies<'a> {
    pub fn of(brief: &'a Brief) -> Self {
        let told = |findings: &'a [Finding]| {
            findings
                .iter()
                .filter(|it| it.level != Level::None)
                .filter_map(|it| Some((it.fact?, it)))
        };
        let mut corrections = Vec::from_iter(told(&brief.corrected));
        corrections.sort_by_key(|(_, it)| std::cmp::Reverse(it.level));
        let mut facts = HashMap::new();
        for (fact, finding) in corrections.into_iter().chain(told(&brief.new)) {
            match facts.get_mut(&fact) {
                Some((_, copies)) => Vec::push(copies, finding),
                None if finding.was.is_some() => _ = facts.insert(fact, (finding, Vec::new())),
                None => {}
            }
        }
        Self(facts)
    }

    /// Whether another finding is read in its place.
    pub fn hide(&self, finding: &Finding) -> bool {
        let shown = finding.fact.and_then(|fact| self.0.get(&fact));
        shown.is_some_and(|(shown, _)| !ptr::eq(*shown, finding))
    }

    /// Where else the fact of `finding` stood, and where else it is corrected.
    pub fn elsewhere(&self, finding: &Finding) -> Option<Elsewhere> {
        let (shown, copies) = self.0.get(&finding.fact?)?;
        let (old_item, mut seen) = (&shown.was.as_ref()?.item, HashSet::from([shown.cited.claim]));
        let was = copies.iter().filter_map(|it| it.was.as_ref());
        let now = copies
            .iter()
            .map(|it| &it.cited)
            .filter(|it| seen.insert(it.claim) && shown.headline.as_ref() != Some(&it.statement));
        let now = Vec::from_iter(now);

        let stood = was.clone().map(|it| match it.item == *old_item {
            true => t!("another part of {}", place(it)),
            false => place(it).to_owned(),
        });
        let said = now.iter().filter(|it| it.item != shown.cited.item);
        let stood = listed(stood).map(|places| t!("It also stood in {}.", places));
        let said = listed(said.map(|it| place(it).to_owned()))
            .map(|places| t!("The correction is also in {}.", places));
        let text = stood.into_iter().chain(said).reduce(|stood, said| t!("{} {}", stood, said));
        (text.is_some() || !now.is_empty()).then(|| Elsewhere {
            text,
            was: was.take(QUOTED).cloned().collect(),
            now: now.into_iter().take(QUOTED).cloned().collect(),
        })
    }
}

fn place(cited: &Cited) -> &str {
    cited.link.as_ref().unwrap_or(&cited.item)
}

fn listed(places: impl Iterator<Item = String>) -> Option<String> {
    let mut seen = HashSet::new();
    let places = Vec::from_iter(places.filter(|it| seen.insert(it.clone())));
    match places.split_at(places.len().min(NAMED)) {
        ([], _) => None,
        (named, []) => Some(named.join(t!(", "))),
        (named, more) => Some(t!("{} and {} more", named.join(t!(", ")), more.len())),
    }
}
