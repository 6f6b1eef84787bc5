//! A window of entries, such as a feed's. Nothing in it is ever gone, and its ids are not trusted:
//! they may be missing, shared, positional or made afresh for each request.

mod pairing;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::{Sighting, compare};
use crate::base::http::link;
use crate::base::short_hash;
use crate::domain::{Content, Marks, Snapshot, Update};
use crate::source::{Item, Listing};
use crate::text::{Document, Margin, Region, clip, squeezed};

const KEY_LIMIT: usize = 500;

pub fn sight(snapshot: &Snapshot, listing: Listing) -> Sighting {
    let listed = entries(listing.items, snapshot);
    let mut known = Vec::from_iter(snapshot);
    known.sort_unstable_by_key(|(_, seen)| seen.id);
    let pairs = pairing::pair(&listed, &known);
    let taken = HashSet::<usize>::from_iter(pairs.iter().flatten().copied());

    let gap = !listed.is_empty() && !known.is_empty() && taken.is_empty();
    let (items, mut updates, mut keys) = (listed.len(), Vec::new(), HashSet::new());
    for (mut content, pair) in listed.into_iter().zip(pairs) {
        let Some((key, seen)) = pair.map(|at| known[at]) else {
            while snapshot.contains_key(&content.key) || !keys.insert(content.key.clone()) {
                content.key += &format!(" ({:04x})", content.marks.digest as u16);
            }
            updates.push(Update::New(content));
            continue;
        };
        if content.marks == seen.marks && seen.is_listed {
            continue;
        }
        content.key.clone_from(key);
        // While an entry was away, the filters or the reader may have changed. Its words have not.
        let has_returned = !seen.is_listed && content.marks.stamp == seen.marks.stamp;
        let has_grown = content.marks.link.as_ref().is_some_and(|it| listing.grown.contains(it));
        updates.push(match compare::update(content, seen) {
            Update::Changed(id, content) if has_returned || (listing.is_reworded && !has_grown) => {
                Update::Reformatted(id, content)
            }
            update => update,
        });
    }
    let left =
        known.iter().enumerate().filter(|(at, (_, seen))| seen.is_listed && !taken.contains(at));
    updates.extend(left.map(|(_, &(key, seen))| Update::RolledOff(seen.id, key.clone())));
    Sighting { updates, skipped: Vec::new(), items, gap }
}

/// Each entry once, under the best name that no other has: its id, its link or its title.
fn entries(items: Vec<Item>, snapshot: &Snapshot) -> Vec<Content> {
    let mut listed = Vec::new();
    for item in without_repeats(items) {
        let Some(mut content) = compare::content(item, None) else { continue };
        let claimed = Some(clip(&content.key, KEY_LIMIT)).filter(|id| !id.is_empty());
        let headline = Some(short_hash([squeezed(&content.document.title).as_str()]));
        content.marks = Marks { claimed, headline, ..content.marks };
        listed.push(content);
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    for Content { marks, .. } in &listed {
        for name in HashSet::<&String>::from_iter(marks.claimed.iter().chain(&marks.link)) {
            *uses.entry(name.clone()).or_default() += 1;
        }
    }
    for Content { key, marks, document, .. } in &mut listed {
        let is_free = |name: &&String| uses[*name] == 1 && !snapshot.contains_key(*name);
        let words = if document.title.is_empty() { &document.text } else { &document.title };
        *key = marks
            .claimed
            .iter()
            .chain(&marks.link)
            .find(is_free)
            .cloned()
            .unwrap_or_else(|| clip(words, 80));
    }
    listed
}

/// The same words at the same link are one entry, unless they have two dates and no one id. What a
/// repeat says beyond the first is kept in the margins of that.
fn without_repeats(items: Vec<Item>) -> Vec<Item> {
    let mut kept: Vec<(Item, Vec<Document>)> = Vec::new();
    let (mut dates, mut places) = (HashMap::new(), HashMap::new());
    for item in items {
        let words = (item.link.as_deref().map(link::identity), item.stamp);
        let date = match item.key.is_empty() || item.link.as_ref() == Some(&item.key) {
            true => item.published,
            false => *dates.entry((words.clone(), item.key.clone())).or_insert(item.published),
        };
        match places.entry((words, date)) {
            Entry::Vacant(place) => {
                place.insert(kept.len());
                kept.push((item, Vec::new()));
            }
            Entry::Occupied(place) => kept[*place.get()].1.extend(item.document),
        }
    }
    let join = |(mut item, repeats): (Item, Vec<Document>)| {
        if let Some(first) = item.document.as_mut().filter(|_| !repeats.is_empty()) {
            let mut seen = HashSet::<&str>::from_iter(first.lines());
            let lines = repeats.iter().flat_map(Document::lines).filter(|line| seen.insert(line));
            let further =
                Vec::from_iter(lines.map(|it| Margin::new(Region::Metadata, "repeat", it)));
            first.margins.extend(further);
        }
        item
    };
    kept.into_iter().map(join).collect()
}
