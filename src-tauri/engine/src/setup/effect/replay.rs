//! Which of a watch's recent findings would have interrupted under other settings.
//!
//! Quiet hours and the quota are left out on both sides, since no setting of the watch moves them.

use chrono::TimeDelta;
use serde::Serialize;
use ts_rs::TS;

use crate::base::{ClaimId, Result, Time};
use crate::domain::{
    Brief, Cited, Delivery, Finding, Level, Mark, Policy, Reason, SectionKind, Triage, Watch,
    WatchSpec,
};
use crate::store::Db;
use crate::text::Stake;
use crate::triage::{self, Attention, Grader, Meanings};

const SPAN: TimeDelta = TimeDelta::days(30);

/// The most findings that are graded again, and the most that are listed.
const FINDING_LIMIT: usize = 2000;
const LISTED: usize = 50;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Replay {
    pub examined: usize,
    /// Whether those are all the findings of the last 30 days, and not only the newest.
    pub is_whole: bool,
    /// How many would have interrupted, and how many of those did not.
    pub interrupting: usize,
    pub gained: usize,
    /// How many interrupted, and would not have.
    pub lost: usize,
    /// The first of those that did or would: those that differ before the others, the newest first.
    pub findings: Vec<Replayed>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Replayed {
    pub claim: ClaimId,
    pub at: Time,
    pub kind: SectionKind,
    pub text: String,
    /// In a correction, the statement that was overturned.
    pub was: Option<String>,
    pub interrupted: bool,
    pub would_interrupt: bool,
    /// Why it would or would not.
    pub reason: String,
}

/// What a watch has lately found, and what that was judged by.
pub(super) struct Past {
    saved: WatchSpec,
    marks: Vec<Mark>,
    /// Newest first.
    briefs: Vec<(Time, Brief, Triage)>,
    is_whole: bool,
}

impl Past {
    pub fn load(db: &Db, watch: &Watch, now: Time) -> Result<Self> {
        let (mut briefs, mut room, mut is_whole) = (Vec::new(), FINDING_LIMIT, true);
        for id in db.briefs_since(watch.id, now - SPAN)? {
            let (mut brief, triage) = db.brief(id)?;
            // Each of these is among the new ones too.
            brief.conflicts.clear();
            for findings in [&mut brief.corrected, &mut brief.withdrawn, &mut brief.new] {
                is_whole &= findings.len() <= room;
                findings.truncate(room);
                findings.iter_mut().for_each(recall_basis);
                room -= findings.len();
            }
            briefs.push((db.brief_time(id)?, brief, triage));
            if !is_whole {
                break;
            }
        }
        Ok(Self { saved: watch.spec.clone(), marks: db.marks(watch.id)?, briefs, is_whole })
    }

    /// The findings whose nearness to the intent of `spec` is not on record.
    pub fn unmeasured(&self, spec: &WatchSpec) -> impl Iterator<Item = &Cited> {
        let is_new = spec.intent != self.saved.intent;
        self.findings().filter(move |it| is_new || it.basis.meaning.is_none()).map(|it| &it.cited)
    }

    pub fn replay(&self, spec: &WatchSpec, grader: &Grader, mut meanings: Meanings) -> Replay {
        // What a model has said of a finding holds for as long as the intent is the same.
        let keeps_intent = spec.intent == self.saved.intent;
        if keeps_intent {
            meanings.extend(self.findings().filter_map(|it| Some((it.id(), it.basis.meaning?))));
        }
        let mut all = Vec::new();
        for (at, told, triage) in &self.briefs {
            let mut brief = told.clone();
            grader.grade(&mut brief, told.analyst, &meanings);
            grader.heed(&self.marks, &mut brief);
            for ((kind, now), then) in brief.sections_mut().zip(told.findings()) {
                let reason = match &then.reason {
                    Reason::Judged(level, why) if keeps_intent => triage::judged(now, *level, why),
                    _ => now.reason.clone(),
                };
                let unbounded = Attention { quiet: false, quota_spent: false };
                all.push(Replayed {
                    claim: then.cited.claim,
                    at: *at,
                    kind,
                    text: then.cited.text.clone(),
                    was: then.was.as_ref().map(|it| it.statement.clone()),
                    interrupted: self.interrupted(then, triage),
                    would_interrupt: triage::route(&reason, spec, unbounded).delivery()
                        == Delivery::Notify,
                    reason: reason.to_string(),
                });
            }
        }
        Replay::of(all, self.is_whole)
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.briefs.iter().flat_map(|(_, brief, _)| brief.findings())
    }

    /// Whether its brief interrupted, and would have for this finding alone.
    fn interrupted(&self, finding: &Finding, triage: &Triage) -> bool {
        let tells_all = self.saved.policy == Policy::All || triage.level == Level::Minor;
        let is_enough = match finding.level {
            Level::Major => true,
            Level::Minor => tells_all && finding.reason != Reason::Backfill,
            Level::None => false,
        };
        is_enough && (triage.route.delivery() == Delivery::Notify || triage.route.is_held_back())
    }
}

impl Replay {
    fn of(mut findings: Vec<Replayed>, is_whole: bool) -> Self {
        let count = |did, would| {
            findings
                .iter()
                .filter(|it| (it.interrupted, it.would_interrupt) == (did, would))
                .count()
        };
        let (examined, kept, gained, lost) =
            (findings.len(), count(true, true), count(false, true), count(true, false));
        findings.retain(|it| it.interrupted || it.would_interrupt);
        findings.sort_by_key(|it| it.interrupted == it.would_interrupt);
        findings.truncate(LISTED);
        Self { examined, is_whole, interrupting: kept + gained, gained, lost, findings }
    }
}

/// A finding that was stored without a basis has only its reason to say what was at stake.
fn recall_basis(finding: &mut Finding) {
    match finding.reason {
        Reason::ValueCorrected | Reason::ValueWithdrawn => finding.basis.stake = Stake::Value,
        Reason::Counter => (finding.basis.stake, finding.basis.is_counter) = (Stake::Value, true),
        _ => {}
    }
}
