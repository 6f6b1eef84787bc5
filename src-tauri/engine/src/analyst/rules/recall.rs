//! What a feed's entry used to say, when it comes back after its text has been pruned.

use std::collections::HashSet;

use crate::base::Result;
use crate::domain::{Change, Evidence};
use crate::store::Store;
use crate::text::{Document, ItemKind, Region, Statement};

/// The statements that the ledger has from the item, unless `change` has their text or the item is
/// new. Of what the ledger does not keep, such as headings, it takes that to be as it is `now`.
pub fn earlier(store: &Store, change: &Change, now: &Document) -> Result<Option<Vec<Statement>>> {
    if change.before.is_some() || change.item.kind != ItemKind::Entry {
        return Ok(None);
    }
    let evidence = store.read(|db| db.evidence_in(change.item.id))?;
    if evidence.is_empty() {
        return Ok(None);
    }
    let now = now.statements();
    let places = Statement::positions(&now);
    let known: HashSet<i64> = evidence.iter().map(|(it, _)| it.key).collect();
    let kept =
        now.into_iter().enumerate().filter(|(_, it)| !it.is_claim() || known.contains(&it.key()));
    let (mut statements, mut last) = (Vec::from_iter(kept), 0);
    for (Evidence { key, context, text, quote, region, .. }, _) in evidence {
        match places.get(&key) {
            Some(&place) => last = place,
            None if region == Region::Content => statements
                .extend(Statement::recalled(key, &context, &text, &quote).map(|it| (last, it))),
            None => {}
        }
    }
    statements.sort_by_key(|&(place, _)| place);
    Ok(Some(statements.into_iter().map(|(_, statement)| statement).collect()))
}
