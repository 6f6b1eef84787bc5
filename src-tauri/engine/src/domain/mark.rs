//! The user's word on a finding, which holds for findings like it in the same watch.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Brief, Finding, Reason, SectionKind};
use crate::base::{ClaimId, Time};
use crate::text::{SEPARATOR, clip, in_context};

/// The most characters of the marked finding that a reason quotes.
const QUOTED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Importance {
    Important,
    Unimportant,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub importance: Importance,
    pub since: Time,
    pub kind: SectionKind,
    pub finding: Finding,
}

/// A mark as it is listed.
#[derive(Clone, Debug, Serialize, TS)]
pub struct MarkView {
    pub claim: ClaimId,
    pub importance: Importance,
    pub since: Time,
    pub kind: SectionKind,
    pub item: String,
    pub text: String,
    /// In a correction, the statement that was overturned.
    pub was: Option<String>,
}

impl Mark {
    /// What it makes the reason of a finding like it.
    pub fn reason(&self) -> Reason {
        let cited = &self.finding.cited;
        let heading = cited.context.rsplit(SEPARATOR).next().unwrap_or_default();
        let quoted = clip(&in_context(&clip(heading, QUOTED / 2), &cited.statement), QUOTED);
        match self.importance {
            Importance::Important => Reason::MarkedImportant(quoted),
            Importance::Unimportant => Reason::MarkedUnimportant(quoted),
        }
    }

    fn is_on(&self, kind: SectionKind, finding: &Finding) -> bool {
        self.finding.cited.claim == finding.cited.claim
            && (self.kind == SectionKind::Withdrawn) == (kind == SectionKind::Withdrawn)
    }
}

impl From<Mark> for MarkView {
    fn from(Mark { importance, since, kind, finding }: Mark) -> Self {
        let (cited, was) = (finding.cited, finding.was.map(|it| it.statement));
        Self {
            claim: cited.claim,
            importance,
            since,
            kind,
            item: cited.item,
            text: cited.text,
            was,
        }
    }
}

impl Brief {
    /// Notes on each finding how the user has marked that very one.
    pub(crate) fn show_marks(&mut self, marks: &[Mark]) {
        for (kind, finding) in self.sections_mut() {
            finding.mark = marks.iter().find(|it| it.is_on(kind, finding)).map(|it| it.importance);
        }
    }
}
