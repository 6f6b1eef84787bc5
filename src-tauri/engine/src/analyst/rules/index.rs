//! Finds the standing claims that share most with some words.

use std::collections::{BTreeSet, HashMap};

use super::subject::Said;
use crate::base::{EvidenceId, Result, WatchId};
use crate::domain::{Cited, Evidence, ItemRef};
use crate::store::Db;
use crate::text::terms;

/// The most claims fetched for one term. A term with more is too common to single any out.
const POSTING_LIMIT: usize = 32;

/// The claims that `cited` is most like in its words and its place, then its neighbours.
pub fn related(db: &Db, watch: WatchId, cited: &Cited) -> Result<Vec<Cited>> {
    let item = db.item_named(watch, &cited.item)?.unwrap_or_default();
    let said = Said::new(&item, &cited.context, &cited.statement);
    let mut found = Index::new(watch).search(db, &said, true, 10)?;
    found.extend(db.standing_under(item.id, &cited.context, 4)?);
    Ok(found.iter().map(Evidence::cite).collect())
}

pub fn matching(db: &Db, watch: WatchId, words: &str, limit: usize) -> Result<Vec<Evidence>> {
    Index::new(watch).search(db, &Said::new(&ItemRef::default(), "", words), false, limit)
}

/// Full-text search over a watch's standing claims, remembering what each query found.
pub struct Index {
    watch: WatchId,
    postings: HashMap<Vec<String>, Vec<EvidenceId>>,
}

impl Index {
    pub fn new(watch: WatchId) -> Self {
        Self { watch, postings: HashMap::new() }
    }

    /// The claims that share most with `said`, rare terms counting more, best first.
    pub fn search(
        &mut self,
        db: &Db,
        said: &Said,
        by_place: bool,
        limit: usize,
    ) -> Result<Vec<Evidence>> {
        let mut wanted: BTreeSet<String> = terms(&said.tokens).into_iter().take(40).collect();
        if by_place {
            wanted.extend(said.scope.terms().map(str::to_owned));
        }
        let mut scores: HashMap<EvidenceId, f32> = HashMap::new();
        let mut common = Vec::new();
        for term in wanted {
            let posting = self.posting(db, std::slice::from_ref(&term), POSTING_LIMIT)?;
            for &id in posting {
                *scores.entry(id).or_default() += 1.0 / (1.0 + posting.len() as f32).sqrt();
            }
            if posting.len() == POSTING_LIMIT && said.words.contains(&term) {
                common.push(term);
            }
        }
        // In a large ledger each word may be common while their combination is not.
        if common.len() > 1 {
            for &id in self.posting(db, &common, limit)? {
                *scores.entry(id).or_default() += common.len() as f32;
            }
        }
        let mut best = Vec::from_iter(scores);
        best.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        best.into_iter().take(limit).map(|(id, _)| db.evidence(id)).collect()
    }

    /// `limit` must be the same whenever the same `terms` are asked for.
    fn posting(&mut self, db: &Db, terms: &[String], limit: usize) -> Result<&[EvidenceId]> {
        if !self.postings.contains_key(terms) {
            self.postings.insert(terms.into(), db.standing_with(self.watch, terms, limit)?);
        }
        Ok(&self.postings[terms])
    }
}
