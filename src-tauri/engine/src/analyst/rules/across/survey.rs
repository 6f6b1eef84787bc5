//! Reads claims that are already in the ledger against each other. Nothing says which of two came
//! later, so all that this can find is conflicts.

use super::choose;
use super::reader::{Arrival, Reader};
use super::surroundings::{Items, is_code};
use crate::base::{Result, WatchId};
use crate::domain::{Evidence, Relation};
use crate::store::Store;
use crate::text::{Form, Gloss, LEXICON, glossed};

/// The pairs in which one of `claims` disagrees with another standing claim, each with the one that
/// looks older first.
pub fn survey(
    store: &Store,
    watch: WatchId,
    claims: &[Evidence],
    step: impl Fn(usize) -> Result<()>,
) -> Result<Vec<[Evidence; 2]>> {
    let (mut reader, mut pairs) = (Reader::new(watch, Items::new(store)), Vec::new());
    for (done, own) in claims.iter().enumerate().filter(|(_, it)| could_disagree(it)) {
        step(done)?;
        let Some(form) = reader.form(own)?.filter(|it| *it != Form::Line) else { continue };
        let Evidence { item, context, text, key, .. } = own;
        let arrival = Arrival { item, context: context.clone(), text, key: *key, form, row: None };
        let candidates = reader.standing(&arrival, |it| it.claim != own.claim)?;
        for rival in
            choose(&candidates).into_iter().take(1).filter(|it| it.relation != Relation::Repeats)
        {
            // Two items may share both claims, and then each has them side by side.
            if store.read(|db| db.evidence_at(rival.evidence.claim, &item.key))?.is_some() {
                continue;
            }
            let found = candidates.iter().find(|it| it.evidence.id == rival.evidence.id);
            let is_later = found.and_then(|it| it.bearing.as_ref()?.is_later);
            pairs.push(match is_later.unwrap_or(own.claim > rival.evidence.claim) {
                true => [rival.evidence, own.clone()],
                false => [own.clone(), rival.evidence],
            });
        }
    }
    Ok(pairs)
}

/// Of two claims that the words set against each other, at least one has a value, a denial or a word
/// of change. Most have none, and need no search.
fn could_disagree(claim: &Evidence) -> bool {
    if claim.text.ends_with([':', '：']) || is_code(&claim.quote) || claim.cite().is_technical() {
        return false;
    }
    let words = glossed(&claim.text);
    let names_a_value =
        words.windows(2).any(|it| it[0].is_among(&LEXICON.positions.linking) && it[1].is_proper());
    names_a_value
        || words.iter().any(|it| it.is_a_turn() || it.is_value() || it.gloss == Gloss::Opposite)
}
