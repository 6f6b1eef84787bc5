//! Picks the few standing claims that a reader of a brief would wonder about.

use std::collections::{HashMap, HashSet};

use crate::base::{ClaimId, ItemId, Result, WatchId};
use crate::domain::{Brief, Cited, Evidence};
use crate::store::Db;
use crate::text::{Stake, gist, tokens, words};

const SHOWN: usize = 3;

/// How many findings are searched around, and how many claims each search fetches.
const FINDINGS: usize = 8;
const NEIGHBOURS: usize = 24;

/// Claims up to `newest` that are related to the brief's findings, were not touched by them, and
/// stand in a source that has just been seen.
pub fn still_holding(
    db: &Db,
    watch: WatchId,
    brief: &Brief,
    newest: ClaimId,
) -> Result<Vec<Cited>> {
    let touched: HashSet<ClaimId> = brief.citations().map(|cited| cited.claim).collect();
    let mut scored: HashMap<ClaimId, (usize, Evidence)> = HashMap::new();
    let overturned: HashSet<i64> =
        brief.citations().map(|cited| gist(&tokens(&cited.statement))).collect();
    for cited in brief.citations().take(FINDINGS) {
        let is_correction = brief.corrected.iter().take(FINDINGS).any(|it| {
            it.cited.claim == cited.claim
                && (it.basis.stake == Stake::Value || it.cited.link.is_none())
        });
        let ours = words(&tokens(&cited.statement));
        let mut found = db.standing_beside(cited.claim, &cited.context, NEIGHBOURS)?;
        let items: HashSet<ItemId> =
            found.iter().filter(|e| e.item.key == cited.item).map(|e| e.item.id).collect();
        for term in ours.iter().take(8) {
            for id in db.standing_with(watch, std::slice::from_ref(term), NEIGHBOURS)? {
                found.push(db.evidence(id)?);
            }
        }
        for evidence in
            found.into_iter().filter(|e| e.claim <= newest && !touched.contains(&e.claim))
        {
            let theirs = words(&tokens(&evidence.text));
            let shared = ours.iter().filter(|word| theirs.contains(word)).count().min(4);
            let score = match items.contains(&evidence.item.id) {
                true if evidence.context == cited.context && is_correction => shared + 12,
                // Entries and records stand by themselves: only a correction raises a doubt in one.
                _ if evidence.item.kind.has_title() => continue,
                true if evidence.context == cited.context => shared + 6,
                true => shared + 1,
                false if shared >= 2 => shared,
                false => continue,
            };
            let best = scored.entry(evidence.claim).or_insert((0, evidence));
            best.0 = best.0.max(score);
        }
    }

    let mut ranked = Vec::from_iter(scored.into_values());
    ranked.sort_by_key(|(score, evidence)| (std::cmp::Reverse(*score), evidence.id));
    let mut holds = Vec::new();
    for (_, evidence) in ranked {
        // The same words elsewhere may be another claim, but would read as the overturned one.
        let misleads = || overturned.contains(&gist(&tokens(&evidence.text)));
        let cited = evidence.cite();
        if holds.len() < SHOWN
            && !cited.is_technical()
            && !misleads()
            && db.is_current(&evidence.item)?
        {
            holds.push(cited);
        }
    }
    Ok(holds)
}
