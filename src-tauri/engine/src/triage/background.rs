//! What a watch's sources say, for reading its intent against.

use std::collections::BTreeSet;

use crate::base::{Result, WatchId};
use crate::domain::{Background, Evidence};
use crate::store::Db;
use crate::text::{terms, tokens};

const SAMPLE: usize = 200;

/// How many of an intent's terms are looked up, and how many statements are fetched for each.
const TERMS: usize = 60;
const EACH: usize = 6;

/// It is empty without an `intent`, which then costs nothing.
pub fn background(db: &Db, watch: WatchId, intent: &str) -> Result<Background> {
    if intent.trim().is_empty() {
        return Ok(Background::default());
    }
    let sample = db.random_evidence(watch, SAMPLE)?.iter().map(Evidence::cite).collect();
    let mut related = Vec::new();
    for term in BTreeSet::from_iter(terms(&tokens(intent)).into_iter().take(TERMS)) {
        related.extend(db.evidence_with(watch, term, EACH)?.iter().map(Evidence::cite));
    }
    Ok(Background { sample, related })
}
