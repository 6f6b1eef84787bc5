//! Recognises records whose keys have changed while they stayed, as when ids are only positions, or
//! are made afresh with each export.

use std::collections::HashMap;

use crate::domain::{Seen, Snapshot};
/// Takes out of the snapshot each record that is now listed under another key, and gives it by that.
pub fn take(
    snapshot: &mut Snapshot,
    descriptions: &HashMap<String, String>,
) -> HashMap<String, Seen> {
    let listed = HashMap::from_iter(descriptions.iter().map(|(key, it)| (&**key, &**it)));
    let known = HashMap::from_iter(
        snapshot.iter().filter_map(|(key, it)| Some((key.as_str(), it.marks.claimed.as_deref()?))),
    );
    let (old, new) = (displaced(&known, &listed), displaced(&listed, &known));
    let pairs = Vec::from_iter(old.iter().filter_map(|(description, &from)| {
        Some((from?.to_owned(), (*new.get(description)?)?.to_owned()))
    }));
    // A few likenesses among many edits are chance, and the keys hold.
    if pairs.len() * 2 <= old.len().min(new.len()) {
        return HashMap::new();
    }
    pairs.into_iter().filter_map(|(from, to)| Some((to, snapshot.remove(&from)?))).collect()
}

/// The descriptions that the `other` side does not have under the same key, each with its key
/// unless it has several.
fn displaced<'a>(
    own: &HashMap<&'a str, &'a str>,
    other: &HashMap<&str, &str>,
) -> HashMap<&'a str, Option<&'a str>> {
    let mut keys = HashMap::new();
    for (&key, &description) in own.iter().filter(|(key, it)| other.get(*key) != Some(it)) {
        keys.entry(description).and_modify(|key| *key = None).or_insert(Some(key));
    }
    keys
}
