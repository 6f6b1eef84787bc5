//! Checks the standing claims against an item's whole text, where a run only sees what changed.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::{Result, VersionId};
use crate::domain::{ChangeKind, Edit, Evidence, ItemRef, Observation};
use crate::ledger;
use crate::store::Db;
use crate::text::{Statement, squeezed};

/// Where the ledger and the item differ. Words that are only cut into other statements than they
/// were are put right without being news.
pub fn differences(db: &Db, item: ItemRef, version: VersionId) -> Result<Vec<Observation>> {
    let document = db.version(version)?;
    let (statements, evidence) = (document.statements(), db.evidence_in(item.id)?);
    let said: HashSet<i64> =
        statements.iter().chain(&document.marginalia()).map(Statement::key).collect();
    let (kept, lapsed): (Vec<_>, Vec<_>) =
        evidence.into_iter().partition(|(it, _)| said.contains(&it.key));

    let known: HashSet<i64> = kept.iter().map(|(it, _)| it.key).collect();
    let recut = Vec::from_iter(lapsed.iter().map(|(it, _)| squeezed(&it.quote)));
    let mut edits = Vec::new();
    for (evidence, holds) in kept {
        if !holds && !ledger::is_overturned(db, evidence.claim)? {
            edits.push(Edit::Restored(evidence));
        }
    }
    for statement in statements.into_iter().filter(Statement::is_claim) {
        if !known.contains(&statement.key()) {
            let quote = squeezed(statement.quote());
            let was_there = recut.iter().any(|old| old.contains(&quote) || quote.contains(old));
            edits.push(if was_there { Edit::Learned(statement) } else { Edit::Added(statement) });
        }
    }
    if !lapsed.is_empty() {
        let text = document.squeezed();
        let lapse = |((evidence, _), quote): ((Evidence, bool), String)| Edit::Lapsed {
            evidence,
            is_news: !text.contains(&quote),
        };
        edits.extend(lapsed.into_iter().zip(recut).map(lapse));
    }

    let item = Arc::new(item);
    let observe = |edit| Observation::new(&item, edit, ChangeKind::News);
    Ok(edits.into_iter().map(observe).collect())
}
