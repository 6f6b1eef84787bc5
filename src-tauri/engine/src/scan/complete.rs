//! A complete listing: items are known by their keys, and one that is missing is gone or renamed.

use std::collections::HashMap;

use super::{Sighting, compare, renumbered};
use crate::domain::{Seen, Snapshot, Update};
use crate::source::Listing;

pub fn sight(mut snapshot: Snapshot, listing: Listing) -> Sighting {
    let Listing { items, skipped, mut descriptions, .. } = listing;
    let (count, mut updates, mut arrivals) = (items.len(), Vec::new(), Vec::new());
    let mut moved = renumbered::take(&mut snapshot, &descriptions);
    for item in items {
        let has_moved = moved.contains_key(&item.key);
        let seen = moved.remove(&item.key).or_else(|| snapshot.remove(&item.key));
        let Some(mut content) = compare::content(item, seen.as_ref()) else { continue };
        content.marks.claimed = descriptions.remove(&content.key);
        match seen {
            None => arrivals.push(content),
            Some(seen) if has_moved || content.marks != seen.marks => {
                updates.push(compare::update(content, &seen))
            }
            Some(_) => {}
        }
    }

    let is_gone = |key: &str| !skipped.iter().any(|skipped| skipped.covers(key));
    let mut departed: HashMap<[u8; 32], Vec<(String, Seen)>> = HashMap::new();
    let mut missing: Vec<_> = snapshot.into_iter().filter(|(key, _)| is_gone(key)).collect();
    missing.sort_unstable_by(|a, b| b.0.cmp(&a.0));
    for (key, seen) in missing {
        departed.entry(seen.marks.fingerprint).or_default().push((key, seen));
    }
    for content in arrivals {
        updates.push(match departed.get_mut(&content.marks.fingerprint).and_then(Vec::pop) {
            Some((_, renamed)) => compare::update(content, &renamed),
            None => Update::New(content),
        });
    }
    let mut gone: Vec<_> = departed.into_values().flatten().collect();
    gone.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    updates.extend(gone.into_iter().map(|(key, seen)| Update::Gone(seen.id, key)));
    Sighting { updates, skipped, items: count, gap: false }
}
