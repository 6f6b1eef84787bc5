//! After an upgrade that reads the same text into other statements, brings the ledger in line. Each
//! claim keeps its id and its history, and nothing is news.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::record;
use crate::base::{Result, Time, VersionId};
use crate::domain::{ChangeKind, Edit, Evidence, Heading, ItemRef, Observation, Watch, Worded};
use crate::store::Db;
use crate::text::{Statement, squeezed};

/// `version` is the item's text as the ledger last took it in.
pub fn refile(db: &Db, watch: &Watch, now: Time, item: &ItemRef, version: VersionId) -> Result<()> {
    let document = db.version(version)?;
    let (statements, marginalia) = (document.statements(), document.marginalia());
    let evidence = Vec::from_iter(db.evidence_in(item.id)?.into_iter().map(|(it, _)| it));
    let heirs = heirs(&evidence, &Vec::from_iter(statements.iter().chain(&marginalia)));

    let (mut edits, mut headings, text) = (Vec::new(), HashMap::new(), document.squeezed());
    for evidence in evidence {
        if let Some(heir) = heirs.get(&evidence.key) {
            let heading = headings
                .entry(heir.context())
                .or_insert_with_key(|it| Heading::new(item, it.clone()));
            db.refile(
                watch.id,
                evidence.id,
                &Worded::filed(item, heir, Some(&heading.file(heir))),
            )?;
        } else if text.contains(&squeezed(&evidence.quote)) {
            edits.push(Edit::Lapsed { evidence, is_news: false });
        }
    }
    let taken: HashSet<i64> = heirs.values().map(|it| it.key()).collect();
    let unknown = statements.iter().filter(|it| it.is_claim() && !taken.contains(&it.key()));
    edits.extend(unknown.cloned().map(Edit::Learned));

    let item = Arc::new(item.clone());
    let observe = |edit| Observation::new(&item, edit, ChangeKind::Quiet);
    record(db, watch, now, &Vec::from_iter(edits.into_iter().map(observe))).map(drop)
}

/// For each key of the evidence, the statement that has that key, or else those words in that quote.
fn heirs<'a>(evidence: &[Evidence], statements: &[&'a Statement]) -> HashMap<i64, &'a Statement> {
    let keys: HashSet<i64> = evidence.iter().map(|it| it.key).collect();
    let (mut heirs, mut open) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    for &statement in statements.iter().rev() {
        match statement.key() {
            key if keys.contains(&key) => _ = heirs.insert(key, statement),
            _ => open
                .entry((squeezed(&statement.text), statement.quote()))
                .or_default()
                .push(statement),
        }
    }
    for Evidence { key, text, quote, .. } in evidence {
        if !heirs.contains_key(key) {
            let heir = open.get_mut(&(squeezed(text), quote.as_str())).and_then(Vec::pop);
            heirs.extend(heir.map(|heir| (*key, heir)));
        }
    }
    heirs
}
