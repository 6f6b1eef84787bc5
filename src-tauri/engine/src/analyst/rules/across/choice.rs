//! Settles which of its candidates a new statement really bears on.

use std::collections::HashSet;

use super::{Bearing, Candidate, Ground};
use crate::base::ClaimId;
use crate::domain::{Evidence, Relation, Rival};

/// With more claims than this to disagree with, a statement is one more of a series.
const CONFLICTS_LIMIT: usize = 2;

/// The one claim that the statement repeats, every copy of the one fact that it overturns, or the
/// claim that it conflicts with most.
pub fn choose(candidates: &[Candidate]) -> Vec<Rival> {
    let rival = |evidence: &Evidence, relation| Rival { evidence: evidence.clone(), relation };
    let mut related = Vec::from_iter(candidates.iter().filter(|it| it.relation.is_some()));
    let strength =
        |it: &Candidate| it.bearing.as_ref().map(|it| (it.exclusion, (2.0 * it.common) as u32));
    related.sort_by_key(|it| std::cmp::Reverse((it.overturns(), strength(it))));
    // An item says a thing once. Its other claims only share words with that one.
    let (mut items, mut claims) = (HashSet::new(), HashSet::new());
    related.retain(|it| {
        (items.insert(it.evidence.item.id) || it.bearing.is_none())
            && claims.insert(it.evidence.claim)
    });

    if let Some(same) = related.iter().find(|it| it.relation == Some(Relation::Repeats)) {
        return vec![rival(&same.evidence, Relation::Repeats)];
    }
    let (fallen, conflicting): (Vec<&Candidate>, Vec<_>) =
        related.iter().partition(|it| it.overturns());
    let bearings = Vec::from_iter(fallen.iter().filter_map(|it| it.bearing.as_ref()));
    let any_two = |test: fn(&Bearing, &Bearing) -> bool| {
        bearings.iter().any(|a| bearings.iter().any(|b| test(a, b)))
    };
    match fallen.first().or(conflicting.first()) {
        None => Vec::new(),
        Some(_)
            if any_two(are_a_series)
                || (fallen.is_empty() && conflicting.len() > CONFLICTS_LIMIT) =>
        {
            Vec::new()
        }
        Some(best) if fallen.is_empty() || any_two(are_of_two_things) => {
            vec![rival(&best.evidence, Relation::Conflicts)]
        }
        Some(_) => {
            let all = fallen.iter().flat_map(|it| {
                let copies = it.copies.iter().filter(|copy| claims.insert(copy.claim));
                Vec::from_iter(
                    [&it.evidence]
                        .into_iter()
                        .chain(copies)
                        .filter_map(|evidence| Some(rival(evidence, it.relation?))),
                )
            });
            all.collect()
        }
    }
}

/// Standing claims of one shape with different figures, such as a line in each day's log.
fn are_a_series(a: &Bearing, b: &Bearing) -> bool {
    a.figures != b.figures && !a.announces_a_change
}

/// "Backups are kept for 30 days" under two vendors, and a new statement that names neither.
fn are_of_two_things(a: &Bearing, b: &Bearing) -> bool {
    !a.is_named && !b.is_named && a.owner.clashes(&b.owner, &[])
}

/// The claims that the statement gives cause to doubt, whether or not it overturns them. One that
/// has overturned a claim for a clear reason says nothing against that claim's neighbours, unless it
/// has ended something that they may depend on.
pub fn doubted(candidates: &[Candidate]) -> impl Iterator<Item = ClaimId> {
    let ground = |it: &Candidate| it.bearing.as_ref().and_then(|it| it.exclusion.ground());
    let is_explained = candidates
        .iter()
        .any(|it| it.overturns() && ground(it).is_some_and(|it| it < Ground::Ending));
    let is_in_doubt = move |it: &&Candidate| !is_explained || ground(it).is_some();
    candidates.iter().filter(is_in_doubt).map(|it| it.evidence.claim)
}
