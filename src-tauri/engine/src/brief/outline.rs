//! A brief as people see it: what matters first, and many like findings as one row.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::{Brief, Finding};
use crate::ledger::Cited;
use crate::text::{clip, count, in_context, is_cjk};
use crate::triage::Level;

/// Statements that came or went together under one heading or record are one row from this many on.
const GROUP_SIZE: usize = 4;

/// The most rows in a section and findings in a row. The ledger and `--json` have the rest.
const SIZE_LIMIT: usize = 200;

/// The most characters of a statement in a row's line.
const LINE_LIMIT: usize = 240;

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Outline {
    pub sections: Vec<Section>,
    pub holds: Vec<Cited>,
    /// Why a lesser analyst than the chosen one did the research.
    pub fallback: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Section {
    pub kind: SectionKind,
    pub rows: Vec<Row>,
    /// How many rows there are, including those left out of `rows`.
    pub total: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SectionKind {
    Corrected,
    Withdrawn,
    Conflicts,
    New,
}

/// One finding, or a summary with its findings behind it.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Row {
    pub item: String,
    /// The row in one line.
    pub line: String,
    pub level: Level,
    pub findings: Vec<(SectionKind, Finding)>,
}

type Members<'a> = Vec<(SectionKind, &'a Finding)>;

impl Brief {
    /// The findings that are not muted, arranged for reading.
    pub fn outline(&self) -> Outline {
        let conflicting: HashSet<_> =
            self.conflicts.iter().map(|finding| finding.cited.claim).collect();
        let lists = [
            (SectionKind::Corrected, &self.corrected),
            (SectionKind::Withdrawn, &self.withdrawn),
            (SectionKind::Conflicts, &self.conflicts),
            (SectionKind::New, &self.new),
        ];
        let findings =
            lists.iter().flat_map(|&(kind, list)| list.iter().map(move |finding| (kind, finding)));
        let groups = group(findings.filter(|(kind, finding)| {
            finding.level != Level::None
                && !(*kind == SectionKind::New && conflicting.contains(&finding.cited.claim))
        }));

        let section = |kind| {
            let mut members: Vec<&Members> =
                groups.iter().filter(|members| members[0].0 == kind).collect();
            members.sort_by_key(|members| std::cmp::Reverse(level(members)));
            let rows = members.iter().take(SIZE_LIMIT).map(|members| row(members)).collect();
            (!members.is_empty()).then_some(Section { kind, rows, total: members.len() })
        };
        Outline {
            sections: lists.iter().filter_map(|&(kind, _)| section(kind)).collect(),
            holds: self.holds.clone(),
            fallback: self.fallback.clone(),
        }
    }
}

fn group<'a>(findings: impl Iterator<Item = (SectionKind, &'a Finding)>) -> Vec<Members<'a>> {
    let mut groups: Vec<Members> = Vec::new();
    let mut places = HashMap::new();
    for (kind, finding) in findings {
        let key = match (&finding.summary, kind) {
            (Some(summary), _) => Some((None, "", summary.as_str())),
            (None, SectionKind::New | SectionKind::Withdrawn) => {
                Some((Some(kind), finding.cited.item.as_str(), finding.cited.context.as_str()))
            }
            _ => None,
        };
        let place = key.map_or(groups.len(), |key| *places.entry(key).or_insert(groups.len()));
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push((kind, finding));
    }
    let size = |members: &Members| {
        if members[0].1.summary.is_some() || members.len() >= GROUP_SIZE {
            members.len()
        } else {
            1
        }
    };
    groups.iter().flat_map(|members| members.chunks(size(members)).map(<[_]>::to_vec)).collect()
}

fn level(members: &Members) -> Level {
    members.iter().map(|(_, finding)| finding.level).max().unwrap_or(Level::None)
}

fn row(members: &Members) -> Row {
    // The finding that made the row major is the one to show.
    let (_, lead) =
        members.iter().find(|(_, finding)| finding.level == level(members)).unwrap_or(&members[0]);
    let line = match (&lead.summary, members.len()) {
        (Some(summary), size) => format!("{summary} ({})", count(size, "statement")),
        (None, 1) => lead.line(),
        (None, size) => {
            let others = members
                .iter()
                .map(|(_, finding)| *finding)
                .filter(|other| other.cited != lead.cited);
            let telling = [*lead]
                .into_iter()
                .chain(others)
                .take(20)
                .filter(|finding| !finding.cited.is_redundant());
            let said =
                Vec::from_iter(telling.map(|finding| finding.cited.statement.as_str())).join(" · ");
            format!(
                "{} ({})",
                in_context(&lead.cited.context, &clip(&said, LINE_LIMIT / 2)),
                count(size, "statement")
            )
        }
    };
    let findings =
        members.iter().take(SIZE_LIMIT).map(|&(kind, finding)| (kind, finding.clone())).collect();
    Row { item: lead.cited.item.clone(), line, level: lead.level, findings }
}

impl Finding {
    /// The finding in one line, such as "Node.js › release 16 › eol: 2024-04-30 → 2023-09-11".
    pub fn line(&self) -> String {
        let now = &self.cited;
        let full = |cited: &Cited| in_context(&cited.context, &clip(&cited.statement, LINE_LIMIT));
        match (&self.was, &self.rival) {
            (Some(was), _) if was.text == now.text => {
                format!("{} ({} → {})", full(now), was.item, now.item)
            }
            (Some(was), _) if was.context == now.context => {
                in_context(&now.context, &change(&was.statement, &now.statement))
            }
            (Some(was), _) => format!("{} → {}", full(was), full(now)),
            (_, Some(rival)) => format!("{} ≠ {}", full(now), clip(&rival.statement, LINE_LIMIT)),
            _ => full(now),
        }
    }
}

/// "old → new", without repeating a field's name or the words around a single changed figure.
fn change(old: &str, new: &str) -> String {
    let (old, new) = where_they_differ(old, new);
    if let Some(value) =
        old.split_once(": ").and_then(|(name, _)| new.strip_prefix(name)?.strip_prefix(": "))
    {
        return format!("{old} → {value}");
    }
    let (before, after): (Vec<&str>, Vec<&str>) =
        (old.split(' ').collect(), new.split(' ').collect());
    let differing =
        Vec::from_iter((0..before.len()).filter(|&at| after.get(at) != Some(&before[at])));
    let is_figure = |word: &str| word.contains(char::is_numeric) && !word.contains(is_cjk);
    match differing[..] {
        [at] if before.len() == after.len() && is_figure(before[at]) && is_figure(after[at]) => {
            format!(
                "{} → {}",
                before[..=at].join(" ").trim_end_matches(['.', ',']),
                after[at..].join(" ")
            )
        }
        _ => format!("{old} → {new}"),
    }
}

/// Both statements, cut to length so that the first difference stays in view.
fn where_they_differ(old: &str, new: &str) -> (String, String) {
    let same = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let skip = if same > LINE_LIMIT * 3 / 4 { same - LINE_LIMIT / 4 } else { 0 };
    let cut = |text: &str| {
        let rest: String =
            (skip > 0).then_some('…').into_iter().chain(text.chars().skip(skip)).collect();
        clip(&rest, LINE_LIMIT)
    };
    (cut(old), cut(new))
}
