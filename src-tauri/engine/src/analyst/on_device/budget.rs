//! Bounds the models' work, and spends it on the findings that the user will see first.

use std::collections::HashMap;

use crate::analyst::{Case, Verdicts};
use crate::base::{ItemId, Result};
use crate::domain::Observation;

/// The most statements of one run that are embedded. The rules alone judge the others' relevance.
const EMBEDDED_LIMIT: usize = 300;

/// What one item may cost in one run, counted in embeddings. That is about eight seconds on two cores.
const ITEM_LIMIT: usize = 360;
/// A question to the entailment model takes as long as this many embeddings.
const QUESTION: usize = 10;

pub struct Budget {
    /// The positions of the observations, the most important first.
    order: Vec<usize>,
    spent: HashMap<ItemId, usize>,
}

impl Budget {
    pub fn new(verdicts: &Verdicts) -> Self {
        Self { order: (0..verdicts.observations.len()).collect(), spent: HashMap::new() }
    }

    /// Puts the observations in the order of the brief that they would now make.
    pub fn rank(&mut self, case: &Case, verdicts: &Verdicts) -> Result<()> {
        let observations = &verdicts.observations;
        if observations.len() * QUESTION <= ITEM_LIMIT / 2 {
            return Ok(());
        }
        let brief = case.cx.store().read(|db| verdicts.foreseen(db, case))?;
        let places: HashMap<_, _> = brief.findings().map(|it| (it.id(), it.order())).collect();
        self.order.sort_by_cached_key(|&at| {
            let place = observations[at].finding().and_then(|id| places.get(&id).copied());
            (place.is_none(), place)
        });
        Ok(())
    }

    pub fn order(&self) -> Vec<usize> {
        self.order.clone()
    }

    /// Pays for the observations that are to be embedded, and returns them.
    pub fn embed<'a>(&mut self, observations: &'a [Observation]) -> Vec<&'a Observation> {
        let news = self.order.iter().map(|&at| &observations[at]).filter(|it| it.edit.is_news());
        let chosen = Vec::from_iter(news.take(EMBEDDED_LIMIT));
        chosen.iter().for_each(|seen| *self.spent.entry(seen.to.id).or_default() += 1);
        chosen
    }

    /// Pays for `count` questions on an observation, if its item can afford them.
    pub fn ask(&mut self, seen: &Observation, count: usize) -> bool {
        let spent = self.spent.entry(seen.to.id).or_default();
        let is_affordable = *spent + count * QUESTION <= ITEM_LIMIT;
        *spent += if is_affordable { count * QUESTION } else { 0 };
        is_affordable
    }
}
