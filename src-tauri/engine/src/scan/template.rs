//! A change to what all the pages of a site share is told on one of them. The others take it in quietly.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::compare;
use crate::base::{ItemId, Result, count, short_hash};
use crate::domain::{Content, Seen, Update};
use crate::source::Item;
use crate::store::Db;
use crate::text::{Document, Margin};

/// Fewer pages than this show no template.
const FEWEST_PAGES: usize = 3;

#[derive(Default)]
pub struct Template {
    /// The updates that only bring the template's change to further pages.
    pub quiet: Vec<Update>,
}

impl Template {
    /// Leaves in `updates` only what is each page's own, and each shared difference once. That is one which
    /// more than half of the site's `pages` have, or one that is among those `told` before.
    pub fn take_out(
        db: &Db,
        updates: &mut Vec<Update>,
        pages: usize,
        told: &mut BTreeSet<i64>,
    ) -> Result<Self> {
        let (mut counts, mut edited) = (HashMap::<i64, usize>::new(), Vec::new());
        let is_an_edit =
            |it: &mut Update| matches!(it, Update::Changed(..) | Update::Reformatted(..));
        for update in Vec::from_iter(updates.extract_if(.., is_an_edit)) {
            let (Update::Changed(id, new) | Update::Reformatted(id, new)) = &update else {
                continue;
            };
            let differences = differences(&last_version(db, *id)?, &new.document);
            differences.iter().for_each(|it| *counts.entry(*it).or_default() += 1);
            edited.push((update, differences));
        }
        let is_shared =
            |difference: &i64| counts[difference] >= FEWEST_PAGES && counts[difference] * 2 > pages;
        // The page that tells it is the nearest to the root, which is usually the site's own.
        edited.sort_by_cached_key(|(update, _)| (update.key().len(), update.key().to_owned()));
        let mut quiet = Vec::new();
        for (update, differences) in edited {
            let known = differences.iter().filter(|it| told.contains(it)).count();
            match update {
                Update::Changed(id, new) | Update::Reformatted(id, new)
                    if 0 < known && known < differences.len() =>
                {
                    let between = with_only(told, &last_version(db, id)?, &new.document);
                    let Content { key, marks, .. } = &new;
                    let item = Item {
                        key: key.clone(),
                        link: marks.link.clone(),
                        document: Some(between),
                        ..Item::default()
                    };
                    let Some(between) = compare::content(item, None) else { continue };
                    updates.push(compare::update(
                        new,
                        &Seen { id, marks: between.marks.clone(), is_listed: true },
                    ));
                    quiet.push(Update::Changed(id, between));
                }
                update if known > 0 => quiet.push(update),
                update => updates.push(update),
            }
            told.extend(differences.into_iter().filter(is_shared));
        }
        Ok(Self { quiet })
    }

    pub fn note(&self) -> Option<String> {
        let pages = count(self.quiet.len(), "page");
        (!self.quiet.is_empty()).then(|| {
            t!("A change to the site's template is listed once. It is also on {pages}.", pages)
        })
    }
}

fn last_version(db: &Db, item: ItemId) -> Result<Document> {
    db.version_of(item)?.map_or(Ok(Document::default()), |it| db.version(it))
}

const LOST: &str = "-";
const GAINED: &str = "+";

fn of_line(side: &str, line: &str) -> i64 {
    short_hash([side, line])
}

fn of_margin(side: &str, Margin { region, place, text }: &Margin) -> i64 {
    short_hash([side, region.into(), place, text])
}

/// A hash for each line and each margin that only one of the two has.
fn differences(old: &Document, new: &Document) -> HashSet<i64> {
    let all = |document: &Document, side| {
        let margins = document.margins.iter().map(|it| of_margin(side, it));
        HashSet::<i64>::from_iter(document.text.lines().map(|it| of_line(side, it)).chain(margins))
    };
    let only = |own, other, side| &all(own, side) - &all(other, side);
    &only(old, new, LOST) | &only(new, old, GAINED)
}

/// `old` with those of its differences from `new` that are `shared`.
fn with_only(shared: &BTreeSet<i64>, old: &Document, new: &Document) -> Document {
    let own = differences(old, new);
    let is_shared = |difference| shared.contains(&difference) && own.contains(&difference);
    let mut lines = Vec::from_iter(old.text.lines().filter(|it| !is_shared(of_line(LOST, it))));
    let mut at = 0;
    for line in new.text.lines() {
        if is_shared(of_line(GAINED, line)) {
            lines.insert(at, line);
        }
        at += lines[at..].iter().position(|&it| it == line).map_or(0, |found| found + 1);
    }
    let kept = old.margins.iter().filter(|it| !is_shared(of_margin(LOST, it)));
    let margins = kept
        .chain(new.margins.iter().filter(|it| is_shared(of_margin(GAINED, it))))
        .cloned()
        .collect();
    Document { text: lines.into_iter().flat_map(|it| [it, "\n"]).collect(), margins, ..old.clone() }
}
