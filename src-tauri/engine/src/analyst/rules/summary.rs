//! Sweeping changes are told as one finding, with the detail behind it.

use std::collections::HashMap;
use std::sync::Arc;

use super::edit::renamed_row;
use crate::domain::Edit;
use crate::text::{Row, Stake, Statement, Verdict};

/// A document with fewer changed statements than this can be read change by change.
const REWRITE_SIZE: usize = 10;

/// A key that comes or goes in this many places at once is one change.
const THROUGHOUT: usize = 4;

/// A list item with more statements under it than this is a section, whose items are told one by one.
const ROW_LIMIT: usize = 24;

/// For each edit, the row or list item that came, went or moved as a whole with it, if any.
pub fn whole_rows(old: &[Statement], new: &[Statement], edits: &[Edit]) -> Vec<Option<Arc<Row>>> {
    let whole = |edit| match edit {
        &Edit::Added(ref it) | &Edit::Removed(ref it) => Some(it),
        Edit::Revised { old, new, verdict, .. } => {
            (*verdict != Verdict::Same && old.text == new.text).then_some(new)
        }
        _ => None,
    };
    let (sizes, edited) = (sizes(old.iter().chain(new)), sizes(edits.iter().filter_map(whole)));
    let row = |edit| {
        let own = whole(edit)?.row.as_ref()?;
        let fits = |row: &&Arc<Row>| {
            let [size, edited] = [&sizes, &edited].map(|it| it.get(&Arc::as_ptr(row)).copied());
            size == edited && (size <= Some(ROW_LIMIT) || whole(edit).is_some_and(is_cell))
        };
        own.lineage().take_while(fits).last().cloned()
    };
    edits.iter().map(row).collect()
}

fn is_cell(statement: &Statement) -> bool {
    statement.name().is_some()
}

/// How many of `statements` each row has, with those of the items under it.
fn sizes<'a>(statements: impl Iterator<Item = &'a Statement>) -> HashMap<*const Row, usize> {
    let mut sizes = HashMap::new();
    for row in statements.filter_map(|it| it.row.as_ref()).flat_map(Row::lineage) {
        *sizes.entry(Arc::as_ptr(row)).or_default() += 1;
    }
    sizes
}

/// For each edit, the summary that it belongs to, if any.
pub fn summaries(
    item: &str,
    old: &[Statement],
    new: &[Statement],
    edits: &[Edit],
) -> Vec<Option<String>> {
    let rewrite = is_rewrite(old.len(), new.len(), edits).then(|| t!("{item} was rewritten", item));
    let (old_keys, new_keys) = (keys(old), keys(new));
    let only_in = |one: &HashMap<&str, usize>, other: &HashMap<&str, usize>, key| {
        !other.is_empty() && !other.contains_key(key) && one[key] >= THROUGHOUT
    };
    let summary = |edit| match edit {
        _ if rewrite.is_some() => rewrite.clone(),
        &Edit::Revised { ref old, ref new, verdict: Verdict::Extends, .. }
            if old.value() == new.value() =>
        {
            let (was, now) = renamed_row(old, new).or(old.name().zip(new.name()))?;
            Some(t!("“{}” is now called “{}”", was, now))
        }
        Edit::Removed(old) => old
            .name()
            .filter(|key| only_in(&old_keys, &new_keys, *key))
            .map(|key| t!("“{key}” was removed throughout", key)),
        Edit::Added(new) => new
            .name()
            .filter(|key| only_in(&new_keys, &old_keys, *key))
            .map(|key| t!("“{key}” was added throughout", key)),
        _ => None,
    };
    edits.iter().map(summary).collect()
}

/// Whether most of what a document said is gone, and most of what it says is new.
fn is_rewrite(old: usize, new: usize, edits: &[Edit]) -> bool {
    let (mut lost, mut gained) = (0, 0);
    for edit in edits {
        let reworded =
            matches!(edit, Edit::Revised { verdict: Verdict::Overturns(Stake::Wording), .. });
        lost += usize::from(reworded || matches!(edit, Edit::Removed(_)));
        gained += usize::from(reworded || matches!(edit, Edit::Added(_)));
    }
    lost + gained >= REWRITE_SIZE && lost * 2 > old && gained * 2 > new
}

/// How often each field name occurs.
fn keys(statements: &[Statement]) -> HashMap<&str, usize> {
    let mut keys = HashMap::new();
    for key in statements.iter().filter_map(Statement::name) {
        *keys.entry(key).or_default() += 1;
    }
    keys
}
