//! A complete listing: items are known by their keys, and one that is missing is gone or renamed.

use std::collections::HashMap;

use super::{Sighting, compare};
use crate::domain::{Seen, Snapshot, Update};
use crate::source::Listing;

pub fn sight(mut snapshot: Snapshot, Listing { items, skipped, .. }: Listing) -> Sighting {
    let (count, mut updates, mut arrivals) = (items.len(), Vec::new(), Vec::new());
    for item in items {
        let seen = snapshot.remove(&item.key);
        match (compare::content(item, seen.as_ref()), seen) {
            (Some(content), None) => arrivals.push(content),
            (Some(content), Some(seen)) if content.marks != seen.marks => {
                updates.push(compare::update(content, &seen))
            }
            _ => {}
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
