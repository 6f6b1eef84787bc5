//! Finds the standing claims that share most with some words.

use std::collections::{BTreeSet, HashMap};

use crate::base::{EvidenceId, Result, WatchId};
use crate::domain::{Cited, Evidence};
use crate::store::Db;
use crate::text::{terms, tokens, words};

/// The most claims fetched for one term. A term with more is too common to single any out.
const POSTING_LIMIT: usize = 32;

/// The most terms of a text that are searched for.
const TERMS_LIMIT: usize = 40;

/// The claims that `cited` is most like in its words and its place, then its neighbours.
pub fn related(db: &Db, watch: WatchId, cited: &Cited) -> Result<Vec<Cited>> {
    let item = db.item_named(watch, &cited.item)?.unwrap_or_default();
    let mut query = Query::new(&cited.statement);
    query.add(item.scope(&cited.context).terms().map(str::to_owned));
    let mut found = Index::new(watch).search(db, &query, 10)?;
    found.extend(db.standing_under(item.id, &cited.context, 4)?);
    Ok(found.iter().map(Evidence::cite).collect())
}

pub struct Query {
    terms: BTreeSet<String>,
    /// Those of its terms that say what it is about, without its values.
    words: Vec<String>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let tokens = tokens(text);
        Self {
            terms: terms(&tokens).into_iter().take(TERMS_LIMIT).collect(),
            words: words(&tokens),
        }
    }

    pub fn add(&mut self, terms: impl IntoIterator<Item = String>) {
        self.terms.extend(terms.into_iter().take(TERMS_LIMIT));
    }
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

    /// The claims that share most with `query`, rare terms counting more, best first.
    pub fn search(&mut self, db: &Db, query: &Query, limit: usize) -> Result<Vec<Evidence>> {
        let mut scores: HashMap<EvidenceId, f32> = HashMap::new();
        let mut common = Vec::new();
        for term in &query.terms {
            let posting = self.posting(db, std::slice::from_ref(term), POSTING_LIMIT)?;
            for &id in posting {
                *scores.entry(id).or_default() += 1.0 / (1.0 + posting.len() as f32).sqrt();
            }
            if posting.len() == POSTING_LIMIT && query.words.contains(term) {
                common.push(term.clone());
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
