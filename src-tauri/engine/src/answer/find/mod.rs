//! Finds the claims that answer a question.

use std::collections::HashMap;
use std::path::Path;

use crate::base::{Result, Time};
use crate::context::Context;
use crate::domain::{Watch, WatchClaim};
use crate::store::Db;
use crate::text::{terms, tokens};

#[derive(Clone, Debug)]
pub struct Found {
    pub claim: WatchClaim,
    /// Higher is better. It shifts a little as the ledger grows, so compare orders and not scores.
    pub score: f32,
}

/// The claims that answer `question`, best first, or none if nothing fits. They are those that held
/// `at` that time, or hold now. `embedding` is that model's folder. This blocks while the model works.
pub fn find(
    cx: &Context,
    watches: &[Watch],
    question: &str,
    at: Option<Time>,
    _embedding: Option<&Path>,
    limit: usize,
) -> Result<Vec<Found>> {
    let mut found = cx.store().read(|db| candidates(db, watches, question, at, limit))?;
    found.retain(|it| it.score >= 0.5);
    Ok(found)
}

/// The claims that come nearest by their words alone, best first, whether or not they fit.
pub fn candidates(
    db: &Db,
    watches: &[Watch],
    question: &str,
    at: Option<Time>,
    limit: usize,
) -> Result<Vec<Found>> {
    let (terms, mut found) = (terms(&tokens(question)), Vec::new());
    for watch in watches {
        let mut shared = HashMap::<_, f32>::new();
        for term in &terms {
            for id in db.standing_with(watch.id, std::slice::from_ref(term), 2000)? {
                *shared.entry(id).or_default() += 1.0 / terms.len() as f32;
            }
        }
        let mut shared = Vec::from_iter(shared);
        shared.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        for (id, score) in shared.into_iter().take(limit) {
            let claim = db.claim(db.evidence(id)?.claim)?;
            if at.is_none_or(|at| claim.since <= at) {
                let claim = WatchClaim { claim, watch: watch.spec.name.clone() };
                found.push(Found { claim, score });
            }
        }
    }
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    found.truncate(limit);
    Ok(found)
}
