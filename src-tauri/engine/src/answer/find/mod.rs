//! Finds the claims that answer a question.
//!
//! The index gives candidates, and each is read for the question's names, its other words and the kind
//! of value that it asks for. The embedding model widens the words and reorders the best, unless the
//! ledger has the very field that is asked for: it cannot tell one date of a record from the next.

mod gather;
mod line;
mod meaning;
mod names;
mod part;
mod question;
mod rank;
mod reading;
mod thesaurus;
mod value;

use std::path::Path;

use self::question::Question;
use self::rank::Ranked;
use crate::base::{Result, SourceId, Time};
use crate::context::Context;
use crate::domain::{Claim, Watch, WatchClaim};
use crate::store::Db;

/// The least [`Ranked::fit`] that one of the first claims must have.
const FIT: f32 = 0.38;
const FIRST: usize = 3;

/// A claim that is farther behind the best is left out. Beside an exact one, only its equals count.
const MARGIN: f32 = 0.35;
const EXACT_MARGIN: f32 = 0.02;

#[derive(Clone, Debug)]
pub struct Found {
    pub claim: WatchClaim,
    /// The source that its item is in.
    pub source: SourceId,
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
    embedding: Option<&Path>,
    limit: usize,
) -> Result<Vec<Found>> {
    let mut question = Question::read(question);
    let by_words = |question: &Question| cx.store().read(|db| ranked(db, watches, question, at));
    let mut ranked = by_words(&question)?;
    let is_exact = ranked.first().is_some_and(|it| it.is_exact);
    // Without a claim on what the question names, no other word for the rest can help.
    if let Some(folder) = embedding.filter(|_| !is_exact && !ranked.is_empty()) {
        meaning::widen(cx, folder, &mut question)?;
        ranked = meaning::rerank(cx, folder, &question, by_words(&question)?)?;
    }
    let fits = ranked.iter().take(FIRST).any(|it| it.fit >= FIT);
    let margin = if is_exact { EXACT_MARGIN } else { MARGIN };
    let least = ranked.first().map_or(0.0, |best| best.score - margin);
    ranked.retain(|it| fits && it.score >= least);
    cx.store().read(|db| found(db, watches, ranked, at, limit))
}

/// The claims that come nearest by their words alone, best first, whether or not they fit.
pub fn candidates(
    db: &Db,
    watches: &[Watch],
    question: &str,
    at: Option<Time>,
    limit: usize,
) -> Result<Vec<Found>> {
    found(db, watches, ranked(db, watches, &Question::read(question), at)?, at, limit)
}

fn ranked(
    db: &Db,
    watches: &[Watch],
    question: &Question,
    at: Option<Time>,
) -> Result<Vec<Ranked>> {
    Ok(rank::rank(question, &gather::gather(db, watches, question, at)?))
}

fn found(
    db: &Db,
    watches: &[Watch],
    ranked: Vec<Ranked>,
    at: Option<Time>,
    limit: usize,
) -> Result<Vec<Found>> {
    let found = |Ranked { watch, evidence, score, .. }| {
        // Several items may make the claim, and it is cited in the one that fits.
        let claim = Claim { cited: evidence.cite(), ..db.claim_as_of(evidence.claim, at)? };
        let claim = WatchClaim { claim, watch: watches[watch].spec.name.clone() };
        Ok(Found { claim, source: evidence.item.source, score })
    };
    ranked.into_iter().take(limit).map(found).collect()
}

/// The kind of value that `question` asks for.
pub fn sought(question: &str) -> Option<crate::text::Sought> {
    Question::read(question).sought
}
