//! A row or a list item that comes, goes or moves is one finding. The ledger has a claim for each cell.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Brief, Finding};
use crate::base::ClaimId;
use crate::domain::{Cited, Level};
use crate::text::{LEXICON, Row, SEPARATOR, in_context};

/// What stands between a row's name and its cells, and between those.
pub(super) const AFTER_NAME: &str = " — ";
const BETWEEN: &str = " · ";

impl Brief {
    /// Joins the graded findings of each such row. It has the level, rank and claim of its best part.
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
    let lead = parts.iter().min_by_key(|it| (it.order(), it.opinion.is_none()))?;
    // An item of one sentence reads best as that sentence.
    let is_whole = |row: &&Arc<Row>| parts.len() > 1 || above(&lead.cited.context, row).is_some();
    let Some(row) = lead.whole.as_ref().filter(is_whole) else { return parts.pop() };
    let earlier = Vec::from_iter(parts.iter().filter_map(|it| it.was.as_ref()));
    let cited = cite(row, &lead.cited, &Vec::from_iter(parts.iter().map(|it| &it.cited)));
    let said = cells(&parts).into_iter().map(|it| after_name(row, &it.cited, &cited.context));
    let mut basis = lead.basis.clone();
    if lead.is_renamed() {
        basis.extends = Some(cited.statement.clone());
    }
    Some(Finding {
        parts: said.filter(|it| !it.is_empty()).map(str::to_owned).collect(),
        opinion: lead.opinion.clone().or_else(|| parts.iter().find_map(|it| it.opinion.clone())),
        cited,
        basis,
        was: lead
            .was
            .as_ref()
            .map(|was| Cited { quote: was.quote.clone(), ..cite(row, was, &earlier) }),
        row: row.title().map(str::to_owned),
        ..lead.clone()
    })
}

/// The parts of a row or record that tell a reader something: by rank, and of like ones figures first.
pub(super) fn cells<'a>(parts: impl IntoIterator<Item = &'a Finding>) -> Vec<&'a Finding> {
    let mut cells = Vec::from_iter(parts.into_iter().filter(|it| !it.cited.is_technical()));
    cells.sort_by_cached_key(|it| {
        let value = it.cited.field.as_ref().map_or(&it.cited.statement, |field| &field.value);
        Reverse((it.level, it.rank.round() as i32, is_figure(value)))
    });
    cells
}

/// Whether a value is an amount or a date. "Linux 2" is a name.
pub(super) fn is_figure(value: &str) -> bool {
    value.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_numeric)
        || LEXICON.layout.dates.is_match(&value.to_lowercase())
}

/// What `part` says, without the row's name if it opens the row, which is in `context`.
fn after_name<'a>(row: &Row, part: &'a Cited, context: &str) -> &'a str {
    let rest = row.title().and_then(|name| part.statement.strip_prefix(name));
    rest.filter(|_| part.context == context).map_or(&part.statement, |it| {
        it.trim_start_matches([' ', '-', '–', '—', ':', '：', '.', '。'])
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
            said[0] = after_name(row, first, context);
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
