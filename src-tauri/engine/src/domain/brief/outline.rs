//! A brief as people see it: what matters first, and many like findings as one row.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::{Brief, Finding, Opinion, line};
use crate::domain::{Cited, Level};

/// Statements that came or went together under one heading or record are one row from this many on.
const GROUP_SIZE: usize = 4;

/// The most rows in a section and findings in a row. The ledger and `--json` have the rest.
const SIZE_LIMIT: usize = 200;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Outline {
    pub sections: Vec<Section>,
    pub holds: Vec<Cited>,
    /// Why another analyst than the chosen one did the research.
    pub fallback: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Section {
    pub kind: SectionKind,
    pub rows: Vec<Row>,
    /// How many rows there are, including those left out of `rows`.
    pub total: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SectionKind {
    Corrected,
    Withdrawn,
    Conflicts,
    New,
}

/// One finding, or a summary with its findings behind it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Row {
    pub item: String,
    pub link: Option<String>,
    /// The row in one line.
    pub line: String,
    pub level: Level,
    pub opinion: Option<Opinion>,
    pub findings: Vec<(SectionKind, Finding)>,
}

const SECTIONS: [SectionKind; 4] =
    [SectionKind::Corrected, SectionKind::Withdrawn, SectionKind::Conflicts, SectionKind::New];

type Members<'a> = Vec<(SectionKind, &'a Finding)>;

impl Brief {
    /// The `wanted` findings in groups that are each read as one.
    pub(crate) fn rows_of(&self, wanted: impl Fn(&Finding) -> bool) -> Vec<Members<'_>> {
        let conflicting: HashSet<_> =
            self.conflicts.iter().map(|finding| finding.cited.claim).collect();
        let lists = SECTIONS.into_iter().zip([
            &self.corrected,
            &self.withdrawn,
            &self.conflicts,
            &self.new,
        ]);
        let findings =
            lists.flat_map(|(kind, list)| list.iter().map(move |finding| (kind, finding)));
        group(findings.filter(|(kind, finding)| {
            wanted(finding)
                && !(*kind == SectionKind::New && conflicting.contains(&finding.cited.claim))
        }))
    }

    /// The findings that are not muted, arranged for reading.
    pub fn outline(&self) -> Outline {
        let groups = self.rows_of(|finding| finding.level != Level::None);
        let section = |kind| {
            let mut members: Vec<&Members> =
                groups.iter().filter(|members| members[0].0 == kind).collect();
            members.sort_by_key(|members| std::cmp::Reverse(level(members)));
            let rows = members.iter().take(SIZE_LIMIT).map(|members| row(members)).collect();
            (!members.is_empty()).then_some(Section { kind, rows, total: members.len() })
        };
        Outline {
            sections: SECTIONS.into_iter().filter_map(section).collect(),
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
                let place = if finding.headline.is_some() {
                    ""
                } else {
                    line::record_of(&finding.cited.context)
                };
                Some((Some(kind), finding.cited.item.as_str(), place))
            }
            _ => None,
        };
        let place = key.map_or(groups.len(), |key| *places.entry(key).or_insert(groups.len()));
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push((kind, finding));
    }
    let size = |members: &Members| {
        let Finding { summary, headline, .. } = members[0].1;
        if summary.is_some() || headline.is_some() || members.len() >= GROUP_SIZE {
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
    let weightiest = members.iter().rev().max_by_key(|(_, it)| (it.level, it.opinion.is_some()));
    let (kind, lead) = weightiest.unwrap_or(&members[0]);
    let line = match members.len() {
        1 if lead.summary.is_none() && lead.headline.is_none() => line::of_one(*kind, lead),
        _ => line::of_several(*kind, lead, &Vec::from_iter(members.iter().map(|(_, it)| *it))),
    };
    let findings =
        members.iter().take(SIZE_LIMIT).map(|&(kind, finding)| (kind, finding.clone())).collect();
    let opinion =
        lead.opinion.clone().or_else(|| members.iter().find_map(|(_, it)| it.opinion.clone()));
    let Cited { item, link, .. } = lead.cited.clone();
    Row { item, link, line, level: lead.level, opinion, findings }
}
