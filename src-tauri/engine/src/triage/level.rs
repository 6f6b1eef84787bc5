//! A level, a reason and a rank for each finding.
//!
//! ```text
//!              relevant   beside the intent
//! weighty      major      minor
//! light        minor      minor
//! ```

use std::collections::HashMap;

use super::delta::{Delta, Extent, Shape};
use super::intent::{Bearing, Fit, Intent};
use super::keyword::by_keyword;
use super::weight::{is_a_signpost, weigh};
use crate::base::Result;
use crate::domain::{
    AnalystKind, Background, Brief, Cited, Finding, FindingId, Level, Mark, Reason, Relevance,
    SectionKind, Watch, WatchSpec, Weight,
};
use crate::store::Db;

/// Scores of the on-device model. Where no words cover a finding, it is relevant from `NEAR` on, and
/// from `VERY_NEAR` on that also gives it weight. Below `FAR`, words that cover it are a coincidence.
const VERY_NEAR: f32 = 2.5;
const NEAR: f32 = 1.0;
const FAR: f32 = -2.0;

/// A score is partly a place among the source's own statements. Among fewer than this, the last
/// place says too little to overrule the words.
const ENOUGH_TO_COMPARE: usize = 20;

/// For each finding, how near to the intent the on-device model finds it. Zero is what any of the
/// source's statements would get.
pub type Meanings = HashMap<FindingId, f32>;

pub struct Grader<'a> {
    watch: &'a WatchSpec,
    intent: Intent,
    /// Whether the model may call it a coincidence that words cover a finding.
    heeds_distance: bool,
}

impl<'a> Grader<'a> {
    pub fn new(watch: &'a WatchSpec, background: &Background) -> Self {
        let heeds_distance = background.sample.len() >= ENOUGH_TO_COMPARE;
        Self { watch, intent: Intent::new(&watch.intent, background), heeds_distance }
    }

    /// It reads the intent against the watch's ledger as that is now.
    pub fn of(db: &Db, watch: &'a Watch) -> Result<Self> {
        Ok(Self::new(&watch.spec, &super::background(db, watch.id, &watch.spec.intent)?))
    }

    /// Grades each finding, as `analyst` has found it.
    pub fn grade(&self, brief: &mut Brief, analyst: AnalystKind, meanings: &Meanings) {
        for (kind, finding) in brief.sections_mut() {
            finding.basis.meaning = meanings.get(&finding.id()).copied();
            let grade = self.grade_one(kind, finding);
            (finding.weight, finding.relevance, finding.rank) =
                (grade.weight, grade.relevance, grade.rank);
            finding.reason = match (by_keyword(finding, self.watch), &finding.reason) {
                (Some(reason), _) => reason,
                (None, damped @ (Reason::Backfill | Reason::Flip)) => damped.clone(),
                (None, _) => grade.reason,
            };
            (finding.level, finding.analyst) = (finding.reason.level(), analyst);
        }
    }

    /// Whether the rules can apply any part of the intent.
    pub fn applies(&self) -> bool {
        self.intent.applies()
    }

    /// Whether a change to a statement with this `meaning` could be relevant.
    pub fn covers(&self, cited: &Cited, meaning: Option<f32>) -> bool {
        let is_near = meaning.is_some_and(|it| it >= NEAR) && !self.intent.is_vague();
        (self.applies() && self.intent.is_about(cited))
            || (is_near && self.intent.has_as_a_subject(cited))
    }

    /// Lets the user's marks overrule the grades.
    pub fn heed(&self, marks: &[Mark], brief: &mut Brief) {
        super::marks::heed(marks, &self.intent, brief);
    }

    fn grade_one(&self, kind: SectionKind, finding: &Finding) -> Grade {
        let (delta, meaning) = (Delta::new(kind, finding), finding.basis.meaning);
        let (weight, cause) = weigh(&delta);
        let (relevance, fit) = self.relevance(&delta, meaning);
        let is_relevant = matches!(relevance, Relevance::Matches(_) | Relevance::Near(_));
        let has_weight = match weight {
            Weight::Heavy => true,
            Weight::Notable => is_relevant,
            Weight::Light => fit.by_name,
            Weight::None => false,
        };
        let is_alarm = weight == Weight::Heavy && cause == Reason::Alarming;
        let reason = match (has_weight, cause.level()) {
            _ if kind == SectionKind::Conflicts && is_relevant => Reason::Disputed,
            _ if kind == SectionKind::Conflicts => Reason::Conflict,
            _ if finding.basis.is_counter && !is_relevant => Reason::Counter,
            (_, Level::Major) if relevance == Relevance::Beside => Reason::Beside,
            (true, Level::Major) => cause,
            (true, _) => Reason::Asked,
            (false, Level::Major) => Reason::News,
            (false, _) => cause,
        };
        let nearness = f32::from(u8::from(is_relevant)) * 4.0
            + f32::from(fit.strength)
            + meaning.unwrap_or(0.0).max(0.0);
        let rank = nearness
            + f32::from(weight as u8 + u8::from(is_alarm && delta.wording.field.is_empty())) * 1.5
            - f32::from(u8::from(is_a_signpost(&delta))) * 2.0
            + match delta.shape {
                // A sentence that is mostly in other words may well say the same.
                Shape::Replaced if delta.is_rewrite() => -1.5,
                Shape::Replaced => 0.5,
                Shape::Added => 0.0,
                // What a source now says tells more than what it has stopped saying.
                Shape::Removed => -2.5,
            };
        Grade { weight, relevance, reason, rank }
    }

    fn relevance(&self, delta: &Delta, meaning: Option<f32>) -> (Relevance, Fit) {
        let is_at_least = |score| meaning.is_some_and(|it| it >= score);
        // The model makes little of a bare field of JSON.
        let is_far = meaning.is_some_and(|it| it < FAR) && !delta.is_data();
        match self.intent.bearing(delta) {
            Bearing::Covered(words, fit) if !(is_far && self.heeds_distance) || fit.is_sure => {
                (Relevance::Matches(words), fit)
            }
            Bearing::Open | Bearing::Beside if is_at_least(NEAR) && !self.intent.is_vague() => {
                let is_edit = delta.extent == Extent::Statement
                    && delta.shape != Shape::Removed
                    && !delta.is_rewrite();
                let fit = Fit { by_name: is_edit && is_at_least(VERY_NEAR), ..Fit::default() };
                (Relevance::Near(self.intent.text().into()), fit)
            }
            Bearing::Open if self.intent.text().is_empty() => (Relevance::Open, Fit::default()),
            Bearing::Open if !is_far || self.intent.is_vague() => {
                (Relevance::Undecided, Fit::default())
            }
            _ => (Relevance::Beside, Fit::default()),
        }
    }
}

struct Grade {
    weight: Weight,
    relevance: Relevance,
    reason: Reason,
    rank: f32,
}

/// A finding's reason once the language model has given it `level`. The user's keywords and marks
/// come first, and no model can silence a value that the rules saw overturned.
pub fn judged(before: &Finding, level: Level, reason: &str) -> Reason {
    match before.reason {
        Reason::Forced(_)
        | Reason::Muted(_)
        | Reason::MarkedImportant(_)
        | Reason::MarkedUnimportant(_)
        | Reason::Backfill => before.reason.clone(),
        _ if before.weight == Weight::Heavy => {
            Reason::Judged(level.max(Level::Minor), reason.into())
        }
        _ => Reason::Judged(level, reason.into()),
    }
}

/// The reason of the finding that comes first, unless an answer that has moved matters more.
pub fn overall(brief: &Brief) -> Reason {
    let first = brief.findings().min_by_key(|it| it.order());
    let reason = first.map_or(Reason::Nothing, |finding| finding.reason.clone());
    match brief.answers.iter().map(|it| it.level).max().filter(|&level| level > reason.level()) {
        Some(Level::Major) => Reason::Answered,
        Some(_) => Reason::News,
        None => reason,
    }
}
