//! One run's findings: all of them for programs, and an [`Outline`] of them for people.

mod afterwards;
mod copies;
mod excerpt;
mod gist;
mod join;
mod line;
mod moves;
mod outline;
mod phrase;
mod render;
mod subject;
mod title;

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    AnalystKind, Basis, ChangeKind, Citation, Cited, Evidence, Importance, Level, Observation,
    Reason, Relevance, Weight,
};
use crate::base::{ClaimId, ConflictId, Time, short_hash};
use crate::text::{self, ItemKind, Stake};

pub use afterwards::{Afterwards, Fate};
pub use copies::Elsewhere;
pub use moves::Move;
pub use outline::{Outline, Row, Section, SectionKind};

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Brief {
    /// Those that have moved.
    #[serde(default)]
    pub answers: Vec<Move>,
    pub new: Vec<Finding>,
    pub corrected: Vec<Finding>,
    pub withdrawn: Vec<Finding>,
    /// New claims that disagree with standing ones, perhaps about something else. Also in `new`.
    pub conflicts: Vec<Finding>,
    pub holds: Vec<Cited>,
    pub analyst: AnalystKind,
    /// Why that is not the analyst that the user chose.
    pub fallback: Option<String>,
}

/// A brief that the ledger has recorded, before it is told.
pub struct Untold {
    pub brief: Brief,
    /// How many of its changes wait for the language model.
    pub waiting: usize,
    /// The newest claim from before it.
    pub newest: ClaimId,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Finding {
    #[serde(flatten)]
    pub cited: Cited,
    /// In a correction, the claim that it overturns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub was: Option<Cited>,
    /// In a possible conflict, the claim that it disagrees with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub rival: Option<Cited>,
    /// A new finding whose claim holds again, since what corrected it is gone.
    #[serde(default)]
    pub restored: bool,
    /// Findings that tell of one correction have the same claim here, and people see them as one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub fact: Option<ClaimId>,
    /// When a value flips back: what it has been since it last was this, oldest first.
    pub history: Vec<Earlier>,
    /// People see findings with the same summary as one.
    pub summary: Option<String>,
    /// The title of the entry or record, if that came or went as a whole. Its findings are seen as one.
    pub headline: Option<String>,
    /// The name of the row or list item, if the finding is all of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub row: Option<String>,
    /// What such a row says besides its name, most telling first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(skip)]
    pub(crate) parts: Vec<String>,
    pub level: Level,
    pub reason: Reason,
    /// How the user has marked it. Only an entry that is opened says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub mark: Option<Importance>,
    /// What has become of it since. Only an entry that is opened says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub afterwards: Option<Afterwards>,
    /// Likewise, the id of a conflict that is still open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub conflict: Option<ConflictId>,
    /// Who judged it.
    pub analyst: AnalystKind,
    /// What the language model says that it means.
    pub opinion: Option<Opinion>,
    #[serde(default)]
    pub weight: Weight,
    #[serde(default)]
    pub relevance: Relevance,
    /// Of two findings at one level, the one with more comes first.
    #[serde(default)]
    pub rank: f32,
    #[serde(default)]
    pub(crate) basis: Basis,
    /// The user has said that its place matters.
    #[serde(skip)]
    pub(crate) is_wanted: bool,
    /// The row that it came, went or moved with.
    #[serde(skip)]
    pub(crate) whole: Option<Arc<text::Row>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Earlier {
    pub statement: String,
    pub since: Time,
}

/// A model's own words. Only the quotes in `citations` have been checked against anything.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Opinion {
    pub finding: String,
    pub impact: String,
    /// From the linked article, and from the search for background.
    pub citations: Vec<Citation>,
    /// The look-ups that failed.
    pub gaps: Vec<String>,
}

/// Names a finding before its claim has an id: a hash of its item and its words there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FindingId(i64);

impl FindingId {
    pub fn of(item: &str, text: &str) -> Self {
        Self(short_hash([item, text]))
    }
}

impl Finding {
    pub(crate) fn id(&self) -> FindingId {
        self.cited.id()
    }

    /// What every list of findings is sorted by: the level, then news before old entries, then the rank.
    pub(crate) fn order(&self) -> impl Ord + Copy + use<> {
        (Reverse(self.level), self.reason == Reason::Backfill, Reverse((self.rank * 1e3) as i32))
    }

    pub(crate) fn is_relevant(&self) -> bool {
        matches!(self.relevance, Relevance::Matches(_) | Relevance::Near(_))
    }

    fn is_of_a_record(&self) -> bool {
        let is_data =
            |field: &text::Field| field.quoted || self.basis.item_kind == ItemKind::Record;
        self.cited.field.as_ref().is_some_and(is_data)
    }

    /// Whether only its row or its key has another name, which its summary says.
    fn is_renamed(&self) -> bool {
        let value = |text| str::split_once(text, ": ").map_or(text, |(_, value)| value);
        let is_same = |old: &str| old.ends_with(value(&self.cited.statement));
        self.summary.is_some() && self.basis.extends.as_deref().is_some_and(is_same)
    }

    /// Whether its own words tell the reader more than its summary does.
    fn leads_its_summary(&self) -> bool {
        self.is_relevant() && !self.is_renamed()
    }

    pub(crate) fn at_stake(self, stake: Stake) -> Self {
        Self { basis: Basis { stake, ..self.basis }, ..self }
    }

    /// The same statement as a correction of `was`, which is never silent.
    pub(crate) fn correcting(&self, was: Cited) -> Self {
        let reason = match &self.reason {
            Reason::Judged(Level::None, reason) => Reason::Judged(Level::Minor, reason.clone()),
            reason => reason.clone(),
        };
        Self {
            was: Some(was),
            restored: false,
            summary: None,
            headline: None,
            whole: None,
            history: vec![],
            level: reason.level(),
            reason,
            ..self.clone()
        }
    }

    /// A finding before triage, with the reason that its change gives it.
    pub(crate) fn new(cited: Cited, seen: &Observation) -> Self {
        let list = seen.row.as_ref().filter(|row| !row.name.is_empty()).map(|row| {
            let steps = cited.context.split(text::SEPARATOR).take_while(|step| *step != row.label);
            Vec::from_iter(steps).join(text::SEPARATOR)
        });
        Self {
            summary: seen.summary.clone(),
            headline: seen.headline.as_deref().map(str::to_owned),
            reason: match seen.kind {
                ChangeKind::Backfill => Reason::Backfill,
                ChangeKind::Flip if !seen.is_wanted => Reason::Flip,
                _ => Reason::News,
            },
            basis: Basis {
                item_kind: seen.to.kind,
                list,
                with_item: seen.with_item,
                ..Basis::default()
            },
            is_wanted: seen.is_wanted,
            whole: seen.row.clone(),
            ..Self::of(cited)
        }
    }

    /// A claim that holds again because of `seen`.
    pub(crate) fn restored(evidence: &Evidence, seen: &Observation) -> Self {
        let Self { cited, reason, .. } = Self::new(evidence.cite(), seen);
        let basis = Basis { item_kind: evidence.item.kind, ..Basis::default() };
        Self { restored: true, reason, basis, ..Self::of(cited) }
    }

    /// A finding of which nothing is known but its words.
    pub(crate) fn of(cited: Cited) -> Self {
        Self {
            cited,
            was: None,
            rival: None,
            restored: false,
            fact: None,
            history: Vec::new(),
            summary: None,
            headline: None,
            row: None,
            parts: Vec::new(),
            level: Level::Minor,
            reason: Reason::News,
            mark: None,
            afterwards: None,
            conflict: None,
            analyst: AnalystKind::Rules,
            opinion: None,
            weight: Weight::default(),
            relevance: Relevance::default(),
            rank: 0.0,
            basis: Basis::default(),
            is_wanted: false,
            whole: None,
        }
    }
}

impl Brief {
    /// Every finding, corrections first.
    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> {
        [&self.corrected, &self.withdrawn, &self.conflicts, &self.new].into_iter().flatten()
    }

    /// Every finding with its section.
    pub(crate) fn sections_mut(&mut self) -> impl Iterator<Item = (SectionKind, &mut Finding)> {
        let lists = [
            (SectionKind::Corrected, &mut self.corrected),
            (SectionKind::Withdrawn, &mut self.withdrawn),
            (SectionKind::Conflicts, &mut self.conflicts),
            (SectionKind::New, &mut self.new),
        ];
        lists.into_iter().flat_map(|(kind, list)| list.iter_mut().map(move |it| (kind, it)))
    }

    /// The findings that were damped.
    pub(crate) fn flips(&self) -> impl Iterator<Item = &Finding> {
        self.findings().filter(|finding| finding.reason == Reason::Flip)
    }

    /// Every claim that a finding names.
    pub(crate) fn citations(&self) -> impl Iterator<Item = &Cited> {
        self.findings().flat_map(|finding| {
            [&finding.cited].into_iter().chain(&finding.was).chain(&finding.rival)
        })
    }

    /// Takes in findings that have turned out to be corrections.
    pub(crate) fn correct(&mut self, corrections: Vec<Finding>) {
        self.new.retain(|finding| corrections.iter().all(|it| it.id() != finding.id()));
        self.corrected.extend(corrections);
    }

    /// Adds a later brief of the same run.
    pub(crate) fn append(&mut self, later: Self) {
        self.answers.extend(later.answers);
        self.new.extend(later.new);
        self.corrected.extend(later.corrected);
        self.withdrawn.extend(later.withdrawn);
        self.conflicts.extend(later.conflicts);
        (self.holds, self.analyst) = (later.holds, later.analyst);
        self.fallback = later.fallback.or(self.fallback.take());
    }
}
