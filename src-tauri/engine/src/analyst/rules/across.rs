//! Finds the standing claim, if any, that a new statement repeats, overturns or conflicts with.

use std::collections::HashSet;

use super::index::Index;
use super::series::{Bearing, Series};
use super::subject::{Comparison, Doubt, Said};
use crate::base::{Result, WatchId};
use crate::domain::{ChangeKind, Edit, Evidence, Observation, Relation, Rival, Whereabouts};
use crate::store::Store;
use crate::text::{Form, ItemKind, Stake, Statement, Verdict, marks_update};

/// A statement longer than this, in bytes, is data or a whole text, and not a claim to compare.
const STATEMENT_LIMIT: usize = 2000;

/// How many of the claims that share most with a statement are compared with it.
const CANDIDATES: usize = 6;

/// A standing claim that a new statement may bear on.
pub struct Candidate {
    pub evidence: Evidence,
    pub relation: Option<Relation>,
    pub doubt: Option<Doubt>,
}

impl Candidate {
    pub fn is_settled(&self) -> bool {
        matches!(self.relation, Some(Relation::Repeats | Relation::Overturns(_)))
    }
}

/// For each observation, the claims that are related to its new statement or might be, best first.
pub fn candidates(
    store: &Store,
    watch: WatchId,
    observations: &[Observation],
    step: impl Fn(usize) -> Result<()>,
) -> Result<Vec<Vec<Candidate>>> {
    // A statement that is itself being revised has its successor already.
    let mut revised = HashSet::new();
    for observation in observations {
        if let Edit::Revised { old, verdict: Verdict::Overturns(_), .. } = &observation.edit {
            revised.insert((observation.from.id, old.key()));
        }
    }
    let (mut index, mut series) = (Index::new(watch), Series::new(store));
    let search = |(done, Observation { edit, to, kind, .. }): (usize, &Observation)| {
        let (new, added) = match edit {
            // What is old overturns nothing that is newer.
            _ if *kind == ChangeKind::Backfill => return Ok(Vec::new()),
            Edit::Added(new) => (new, true),
            Edit::Revised { new, verdict: Verdict::Overturns(Stake::Value), .. } => (new, false),
            _ => return Ok(Vec::new()),
        };
        step(done)?;
        if new.text.len() > STATEMENT_LIMIT {
            return Ok(Vec::new());
        }
        let said = Said::new(to, &new.context(), &new.text);
        let mut found =
            store.read(|db| index.search(db, &said, new.form != Form::Sentence, CANDIDATES))?;
        let (here, words) =
            (Whereabouts::new(to, &new.context()), Vec::from_iter(said.words.iter().cloned()));
        found.retain(|known| {
            let are_records = [to.kind, known.item.kind] == [ItemKind::Record; 2];
            let bears_on_it = match added {
                true => !(are_records && to.is_apart_from(&known.item)),
                false => here.speaks_for(&known.whereabouts(), &words),
            };
            // A note may hold many like sentences. It corrects itself only by saying so.
            let comparable = known.item.id != to.id || (added && marks_update(&new.text));
            comparable
                && !(known.item.id == to.id && is_of_another_row(new, known))
                && bears_on_it
                && known.text.len() <= STATEMENT_LIMIT
                && !revised.contains(&(known.item.id, known.key))
        });
        let compare = |evidence: Evidence, is_in_series: bool| {
            let take_apart = if is_in_series { Said::in_series } else { Said::new };
            let known = take_apart(&evidence.item, &evidence.context, &evidence.text);
            let own = is_in_series.then(|| take_apart(to, &new.context(), &new.text));
            let said = own.as_ref().unwrap_or(&said);
            let comparison = Comparison::new(&known, said, new.form == Form::Sentence);
            // An edit is told anyway. It matters here only if it overturns a second claim.
            let relation =
                comparison.relation().filter(|it| added || matches!(it, Relation::Overturns(_)));
            // Entries on one topic are alike by nature, so a mere likeness is no conflict.
            let alike =
                to.kind.has_title() && evidence.item.kind.has_title() && !marks_update(&new.text);
            let counts = |relation: Relation| match relation {
                Relation::Conflicts => !alike,
                Relation::Repeats => {
                    let there = evidence.whereabouts();
                    !to.is_headline_of(evidence.item.source, &new.context())
                        && !here.is_apart_from(&there)
                        && (new.form == Form::Sentence || here.speaks_for(&there, &words))
                }
                Relation::Overturns(_) => {
                    marks_update(&new.text) || !here.is_beside(&evidence.whereabouts(), &words)
                }
            };
            let relation = relation.filter(|&it| counts(it));
            let doubt = comparison.doubt().filter(|it| {
                added && (counts(it.if_contradicted) || it.may_repeat && counts(Relation::Repeats))
            });
            (relation.is_some() || doubt.is_some()).then_some(Candidate {
                evidence,
                relation,
                doubt,
            })
        };
        within_series(found, |it| series.bearing(to, new, it), compare)
    };
    observations.iter().enumerate().map(search).collect()
}

/// Whether `new` is in a row or a list item whose name `known` does not have. "Update:" is no name.
fn is_of_another_row(new: &Statement, known: &Evidence) -> bool {
    new.row.as_ref().is_some_and(|row| {
        let is_named = |text: &str| text.to_lowercase().contains(&row.name.to_lowercase());
        !(is_named(&known.context) || is_named(&known.text) || marks_update(&row.name))
    })
}

/// Leaves out the readings of other days. What announces a change to them corrects the latest.
fn within_series(
    found: Vec<Evidence>,
    mut bearing: impl FnMut(&Evidence) -> Result<Bearing>,
    compare: impl Fn(Evidence, bool) -> Option<Candidate>,
) -> Result<Vec<Candidate>> {
    let (mut free, mut revised) = (Vec::new(), Vec::new());
    for evidence in found {
        match bearing(&evidence)? {
            Bearing::Free => free.extend(compare(evidence, false)),
            Bearing::Revises(at) => revised.extend(compare(evidence, true).map(|it| (at, it))),
            Bearing::Apart => {}
        }
    }
    let latest = revised.into_iter().max_by_key(|(at, it)| (it.is_settled(), at.clone()));
    free.extend(latest.map(|(_, candidate)| candidate));
    Ok(free)
}

/// The one candidate that counts.
pub fn choose(candidates: &[Candidate]) -> Option<Rival> {
    let related =
        |it: &Candidate| Some(Rival { relation: it.relation?, evidence: it.evidence.clone() });
    let rivals: Vec<Rival> = candidates.iter().filter_map(related).collect();
    let claims = |wanted: fn(Relation) -> bool| -> HashSet<_> {
        rivals
            .iter()
            .filter(|rival| wanted(rival.relation))
            .map(|rival| rival.evidence.claim)
            .collect()
    };
    let overturned = claims(|relation| matches!(relation, Relation::Overturns(_))).len();
    let conflicting = claims(|relation| relation == Relation::Conflicts).len();
    // Several standing claims of one shape are a series, such as a line in each day's log. One
    // more of them neither corrects nor conflicts with the others.
    let rank = |rival: &Rival| match rival.relation {
        Relation::Repeats => Some(0),
        Relation::Overturns(_) => (overturned == 1).then_some(1),
        Relation::Conflicts => (overturned == 0 && conflicting <= 2).then_some(2),
    };
    rivals.into_iter().filter(|rival| rank(rival).is_some()).min_by_key(rank)
}
