//! A brief as people see it: what matters first, and many like findings as one row.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::copies::Copies;
use super::{Brief, Elsewhere, Finding, Move, Opinion, line};
use crate::domain::{Cited, Level};
use crate::text::{Class, Date, tokens};

/// Statements that came or went together under one heading or record are one row from this many on.
const GROUP_SIZE: usize = 4;

/// The most rows in an outline and findings in a row. The ledger and `--json` have the rest.
const SIZE_LIMIT: usize = 200;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Outline {
    /// Those that have moved. They come first.
    pub answers: Vec<Move>,
    /// In the order of their best findings.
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
    /// For a correction of a fact that stood in several places.
    pub elsewhere: Option<Elsewhere>,
    /// At least one, and the best first.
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
        let copies = Copies::of(self);
        let groups = self.rows_of(|it| it.level != Level::None && !copies.hide(it));
        let mut ranked = Vec::from_iter(groups.into_iter().flat_map(with_majors_apart));
        ranked.sort_by_cached_key(|told| {
            let (_, lead) = told.lead();
            let is_major = lead.level == Level::Major;
            (lead.order(), Reverse(is_major.then(|| concreteness(&lead.cited.statement))))
        });
        let corrections = ranked.iter().map(|told| told.lead().1).filter(|it| it.was.is_some());
        let headlines_told: HashSet<&str> =
            corrections.filter(|it| it.headline.is_some()).map(|it| &*it.cited.item).collect();
        let row = |told: &Told| {
            let (kind, lead) = told.lead();
            let row = Row { elsewhere: copies.elsewhere(lead), ..told.row() };
            let is_the_rest = kind == SectionKind::New && headlines_told.contains(&*row.item);
            if is_the_rest { row.without_headline() } else { row }
        };
        let mut sections = Vec::<Section>::new();
        for (place, told) in ranked.iter().enumerate() {
            let kind = told.lead().0;
            let at = sections.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
                sections.push(Section { kind, rows: Vec::new(), total: 0 });
                sections.len() - 1
            });
            sections[at].rows.extend((place < SIZE_LIMIT).then(|| row(told)));
            sections[at].total += 1;
        }
        let (answers, holds) = (self.answers.clone(), self.holds.clone());
        Outline { answers, sections, holds, fallback: self.fallback.clone() }
    }
}

/// Of findings that rank alike, the one with the latest date makes the best title, since that is the
/// likeliest to lie ahead. Then comes one with a figure, and then one with a name.
fn concreteness(statement: &str) -> impl Ord + use<> {
    let tokens = tokens(statement);
    let dates = Date::all_in(&tokens).into_iter().filter(|it| it.month.is_some());
    let latest = dates.map(|it| (it.year.unwrap_or(u16::MAX), it.month, it.day)).max();
    let has_a_figure = statement.contains(char::is_numeric);
    let has_a_name = tokens.iter().skip(1).any(|it| it.class == Class::Word && it.capitalised);
    (latest, has_a_figure, !has_a_figure && has_a_name)
}

fn group<'a>(findings: impl Iterator<Item = (SectionKind, &'a Finding)>) -> Vec<Members<'a>> {
    let mut groups: Vec<Members> = Vec::new();
    let mut places = HashMap::new();
    for (kind, finding) in findings {
        let key = match (&finding.summary, kind) {
            _ if finding.restored => None,
            // Each has buttons of its own.
            (_, SectionKind::Conflicts) => None,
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

/// A row that has not been put into words yet, since most of a huge brief's never are.
enum Told<'a> {
    Alone(SectionKind, &'a Finding),
    Together(Members<'a>),
}

/// A major finding is not hidden in a group, unless the group as a whole is the news: a record, a
/// new name, or an entry that is mostly major.
fn with_majors_apart(mut members: Members) -> Vec<Told> {
    members.sort_by_key(|(_, it)| (it.order(), it.cited.is_technical(), it.opinion.is_none()));
    let majors = members.partition_point(|(_, it)| it.level == Level::Major);
    let first = members[0].1;
    let headline = first.headline.as_ref().filter(|_| first.summary.is_none());
    let is_whole = headline.is_some() && majors * 2 > members.len();
    // An entry's own line has room for its headline and one clause.
    let mut has_room = headline.is_some();
    let stays = |it: &Finding| {
        it.level != Level::Major
            || is_whole
            || it.is_renamed()
            || (it.is_of_a_record() && it.summary.is_none())
            || headline == Some(&it.cited.statement)
    };
    let (together, apart): (Members, Members) =
        members.into_iter().partition(|(_, it)| stays(it) || std::mem::take(&mut has_room));
    let apart = apart.into_iter().map(|(kind, finding)| Told::Alone(kind, finding));
    (!together.is_empty()).then_some(Told::Together(together)).into_iter().chain(apart).collect()
}

impl Told<'_> {
    fn lead(&self) -> (SectionKind, &Finding) {
        match self {
            Self::Alone(kind, finding) => (*kind, finding),
            Self::Together(members) => members[0],
        }
    }

    fn row(&self) -> Row {
        let (kind, lead) = self.lead();
        let is_plain = lead.summary.is_none() && lead.headline.is_none();
        match self {
            Self::Together(members) if members.len() > 1 || !is_plain => {
                let all = Vec::from_iter(members.iter().map(|(_, it)| *it));
                let findings = members.iter().take(SIZE_LIMIT);
                Row {
                    line: line::of_several(kind, lead, &all),
                    opinion: all.iter().find_map(|it| it.opinion.clone()),
                    findings: findings.map(|&(kind, it)| (kind, it.clone())).collect(),
                    ..Row::of(kind, lead)
                }
            }
            _ => Row::of(kind, lead),
        }
    }
}

impl Row {
    /// The row of one finding, apart from any group that it belongs to.
    pub(crate) fn of(kind: SectionKind, finding: &Finding) -> Self {
        let finding = Finding { summary: None, headline: None, ..finding.clone() };
        Self {
            item: finding.cited.item.clone(),
            link: finding.cited.link.clone(),
            line: line::of_one(kind, &finding),
            level: finding.level,
            opinion: finding.opinion.clone(),
            elsewhere: None,
            findings: vec![(kind, finding)],
        }
    }

    /// For the rest of an entry, when a correction in it has shown the headline.
    fn without_headline(mut self) -> Self {
        if self.lead().1.headline.is_some() {
            self.findings.iter_mut().for_each(|(_, it)| it.headline = Some(String::new()));
            let (kind, lead) = self.lead();
            let all = Vec::from_iter(self.findings.iter().map(|(_, it)| it));
            self.line = line::of_several(kind, lead, &all);
        }
        self
    }

    pub(crate) fn lead(&self) -> (SectionKind, &Finding) {
        let (kind, finding) = &self.findings[0];
        (*kind, finding)
    }
}
