//! A row or a list item that comes, goes or moves is one finding. The ledger has a claim for each cell.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Brief, Finding};
use crate::base::ClaimId;
use crate::domain::{Cited, Level};
use crate::text::{Row, SEPARATOR, in_context};

/// What stands between a row's name and its cells, and between those.
pub(super) const AFTER_NAME: &str = " — ";
const BETWEEN: &str = " · ";

impl Brief {
    /// Joins the graded findings of each such row. It has the level and the claim of the weightiest.
    pub(crate) fn join_rows(&mut self) {
        let conflicting = HashSet::from_iter(self.conflicts.iter().map(|it| it.cited.claim));
        for findings in [&mut self.new, &mut self.corrected, &mut self.withdrawn] {
            let rows = by_row(std::mem::take(findings), &conflicting);
            findings.extend(rows.into_iter().filter_map(joined));
        }
    }
}

/// What is muted stays apart, and so does what is told beside a claim that it disagrees with.
fn by_row(findings: Vec<Finding>, conflicting: &HashSet<ClaimId>) -> Vec<Vec<Finding>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for mut finding in findings {
        let corrects =
            finding.was.as_ref().is_some_and(|was| was.statement != finding.cited.statement);
        // What comes or goes with an entry is told under the entry's headline.
        if corrects || finding.headline.is_some() || conflicting.contains(&finding.cited.claim) {
            finding.whole = None;
        }
        let key =
            finding.whole.as_ref().map(|row| (Arc::as_ptr(row), finding.level == Level::None));
        let place = key.map_or(groups.len(), |key| *places.entry(key).or_insert(groups.len()));
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(finding);
    }
    groups
}

fn joined(mut parts: Vec<Finding>) -> Option<Finding> {
    let lead = parts.iter().rev().max_by_key(|it| (it.level, it.opinion.is_some()))?;
    // An item of one sentence reads best as that sentence.
    let is_whole = |row: &&Arc<Row>| parts.len() > 1 || above(&lead.cited.context, row).is_some();
    let Some(row) = lead.whole.as_ref().filter(is_whole) else { return parts.pop() };
    let earlier = Vec::from_iter(parts.iter().filter_map(|it| it.was.as_ref()));
    Some(Finding {
        cited: cite(row, &lead.cited, &Vec::from_iter(parts.iter().map(|it| &it.cited))),
        was: lead
            .was
            .as_ref()
            .map(|was| Cited { quote: was.quote.clone(), ..cite(row, was, &earlier) }),
        row: row.title().map(str::to_owned),
        ..lead.clone()
    })
}

/// The context of the row itself, if `context` is that of something in it.
fn above<'a>(context: &'a str, row: &Row) -> Option<&'a str> {
    let rest = context.strip_suffix(row.title()?)?;
    rest.strip_suffix(SEPARATOR).or(rest.is_empty().then_some(rest))
}

fn cite(row: &Row, lead: &Cited, parts: &[&Cited]) -> Cited {
    let first = parts.first().copied().unwrap_or(lead);
    let context = above(&first.context, row).unwrap_or(&first.context);
    let mut said = Vec::from_iter(parts.iter().map(|it| it.statement.as_str()));
    let statement = match row.title() {
        Some(name) => {
            let rest = said[0].strip_prefix(name).filter(|_| first.context == context);
            said[0] = rest.map_or(said[0], |it| {
                it.trim_start_matches([' ', '-', '–', '—', ':', '：', '.', '。'])
            });
            said.retain(|it| !it.is_empty());
            format!("{name}{AFTER_NAME}{}", said.join(BETWEEN))
        }
        None => said.join(" "),
    };
    Cited {
        text: in_context(context, &statement),
        quote: if row.quote.is_empty() { &lead.quote } else { &row.quote }.clone(),
        context: context.into(),
        statement,
        field: None,
        ..lead.clone()
    }
}
