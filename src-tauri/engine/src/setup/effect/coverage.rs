//! Which of a source's statements an intent covers.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::{ClaimId, Result, WatchId};
use crate::domain::{Background, Cited, Content, Evidence, ItemRef};
use crate::store::Db;
use crate::text::Form;
use crate::triage::{Grader, Meanings};

/// The most statements that an intent is tried on, and the most items that are read for them.
const STATEMENT_LIMIT: usize = 1500;
const ITEM_LIMIT: usize = 300;

/// How many statements stand for all of a source when an intent is read against it.
const BACKGROUND: usize = 200;

/// How many covered statements are shown.
const SHOWN: usize = 8;

/// What a source says, or an even part of that.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Sample {
    statements: Vec<Cited>,
    is_whole: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Coverage {
    /// Whether the rules can apply any part of the intent to the source.
    pub applies: bool,
    pub covered: usize,
    pub examined: usize,
    /// Whether those are all the statements that there are.
    pub is_whole: bool,
    /// The first of the covered ones, each with its context.
    pub statements: Vec<String>,
}

impl Sample {
    pub fn of_items(items: &[&Content]) -> Self {
        let mut statements = Vec::new();
        for Content { key, document, .. } in spread(items, ITEM_LIMIT) {
            let item = ItemRef { key: key.clone(), ..ItemRef::default() };
            let mut said = document.statements();
            said.retain(|it| it.form != Form::Heading);
            statements.extend(said.iter().map(|it| Cited::new(ClaimId(0), &item, it)));
        }
        Self {
            is_whole: items.len() <= ITEM_LIMIT && statements.len() <= STATEMENT_LIMIT,
            statements: spread(&statements, STATEMENT_LIMIT).cloned().collect(),
        }
    }

    /// A sample of a large ledger would miss a rare subject, so it also has the statements of
    /// `background` that were found by the intent's words.
    pub(super) fn of_ledger(db: &Db, watch: WatchId, background: &Background) -> Result<Self> {
        if let Some(all) = db.all_evidence(watch, STATEMENT_LIMIT)? {
            return Ok(Self {
                statements: all.iter().map(Evidence::cite).collect(),
                is_whole: true,
            });
        }
        let mut statements = Vec::new();
        for cited in &background.related {
            statements.extend(db.holds(cited.claim)?.then(|| cited.clone()));
        }
        statements.extend(db.random_evidence(watch, STATEMENT_LIMIT)?.iter().map(Evidence::cite));
        let mut seen = HashSet::new();
        statements.retain(|it| seen.insert(it.claim));
        Ok(Self { statements, is_whole: false })
    }

    pub(super) fn background(&self) -> Background {
        let sample = spread(&self.statements, BACKGROUND).cloned().collect();
        Background { sample, related: self.statements.clone() }
    }

    /// At most `limit` statements that no words of the intent cover, though its meaning may.
    pub(super) fn uncovered(&self, grader: &Grader, limit: usize) -> Vec<&Cited> {
        let is_open =
            |it: &&Cited| !grader.covers(it, None) && grader.covers(it, Some(f32::INFINITY));
        let open = Vec::from_iter(self.statements.iter().filter(is_open));
        spread(&open, limit).copied().collect()
    }

    pub(super) fn coverage(&self, grader: &Grader, meanings: &Meanings) -> Coverage {
        let is_covered = |it: &&Cited| grader.covers(it, meanings.get(&it.id()).copied());
        let covered = Vec::from_iter(self.statements.iter().filter(is_covered));
        Coverage {
            applies: grader.applies(),
            covered: covered.len(),
            examined: self.statements.len(),
            is_whole: self.is_whole,
            statements: covered.iter().take(SHOWN).map(|it| it.text.clone()).collect(),
        }
    }
}

/// At most `limit` of `all`, from all over it and in its order.
fn spread<T>(all: &[T], limit: usize) -> impl Iterator<Item = &T> {
    let count = all.len().min(limit);
    (0..count).map(move |n| &all[n * all.len() / count])
}
