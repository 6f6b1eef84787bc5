//! Text that only went from one item to another is not news.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::edit::changes_status;
use super::read;
use crate::base::Result;
use crate::domain::{Change, Edit, ItemRef, Observation};
use crate::store::Store;
use crate::text::{Form, Stake, Statement, Verdict};

/// The changes as (old side, new side). A note that was renamed and edited at once is a gone item
/// and a new one that has at least half of its statements, and makes a single pair.
pub fn successions<'a>(
    store: &Store,
    changes: &'a [Change],
) -> Result<Vec<(&'a Change, &'a Change)>> {
    let new = || changes.iter().enumerate().filter(|(_, change)| change.before.is_none());
    let gone = || changes.iter().enumerate().filter(|(_, change)| change.after.is_none());
    let mut heirs = HashMap::new();
    if new().next().is_some() && gone().next().is_some() {
        let (mut owners, mut sizes) = (HashMap::new(), HashMap::new());
        for (at, change) in gone() {
            let old = read(store, change.before)?.statements();
            sizes.insert(at, old.len());
            owners.extend(old.iter().map(|statement| (statement.key(), at)));
        }
        for (at, change) in new() {
            let mut shared: BTreeMap<usize, usize> = BTreeMap::new();
            for owner in read(store, change.after)?
                .statements()
                .iter()
                .filter_map(|new| owners.get(&new.key()))
            {
                *shared.entry(*owner).or_default() += 1;
            }
            let best = shared.into_iter().max_by_key(|&(_, count)| count);
            if let Some((gone, _)) = best.filter(|(gone, count)| count * 2 >= sizes[gone]) {
                heirs.entry(gone).or_insert(at);
            }
        }
    }
    let inherited: HashSet<usize> = heirs.values().copied().collect();
    let own = (0..changes.len()).filter(|at| !inherited.contains(at));
    Ok(own.map(|at| (&changes[at], &changes[*heirs.get(&at).unwrap_or(&at)])).collect())
}

/// Joins each removal to the addition of the same statement in another item.
pub fn join_moved_statements(observations: &mut Vec<Observation>) {
    // A sentence carries its meaning along; a field or a list member needs its context too.
    let identity = |statement: &Statement| match statement.form {
        Form::Sentence => (String::new(), statement.text.clone()),
        _ => (statement.context(), statement.text.clone()),
    };
    let mut removals: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, observation) in observations.iter().enumerate() {
        if let Edit::Removed(old) = &observation.edit {
            removals.entry(identity(old)).or_default().push(at);
        }
    }
    let mut joined = HashSet::new();
    for at in 0..observations.len() {
        if let Edit::Added(new) = &observations[at].edit
            && let Some(removal) = removals.get_mut(&identity(new)).and_then(Vec::pop)
            && let Edit::Removed(old) = &observations[removal].edit
        {
            let place = |item: &ItemRef, statement: &Statement| {
                format!("{}, {}", item.key, statement.context())
            };
            let verdict = match changes_status(
                &place(&observations[removal].from, old),
                &place(&observations[at].to, new),
            ) {
                true => Verdict::Overturns(Stake::Value),
                false => Verdict::Same,
            };
            let edit =
                Edit::Revised { old: old.clone(), new: new.clone(), verdict, regrouped: true };
            observations[at].edit = edit;
            observations[at].from = observations[removal].from.clone();
            joined.insert(removal);
        }
    }
    let mut positions = 0..;
    observations.retain(|_| positions.next().is_some_and(|at| !joined.contains(&at)));
}
