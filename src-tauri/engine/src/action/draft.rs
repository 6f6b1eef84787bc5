//! Drafts: exactly what would go where.

use super::{audit, ladder, payload};
use crate::base::{BriefId, Clock, DraftId, Result};
use crate::domain::{
    Actor, Agency, AuditEvent, Brief, Finding, Level, NewDraft, StoredAction, Watch,
};
use crate::store::Db;
use crate::text::inert;
use crate::triage;

/// Drafts what the watch's actions would do with `brief`.
pub fn draft(
    db: &Db,
    clock: &Clock,
    watch: &Watch,
    id: BriefId,
    brief: &Brief,
) -> Result<Vec<DraftId>> {
    let mut drafts = Vec::new();
    let (level, now) = (triage::overall(brief).level(), clock.now());
    let is_triggered = |action: &&StoredAction| {
        action.permission.agency != Agency::Notify && action.permission.levels.contains(&level)
    };
    for action in db.actions(Some(watch.id))?.iter().filter(is_triggered) {
        let is_told = |finding: &&Finding| finding.level != Level::None;
        let affirmed = brief.corrected.iter().chain(&brief.new).filter(is_told).map(|it| &it.cited);
        let affirmed = affirmed.chain(brief.answers.iter().flat_map(|it| &it.claims));
        let retired = brief.corrected.iter().chain(&brief.withdrawn).filter(is_told);
        let new = NewDraft {
            action,
            payload: payload::of_brief(db, &action.target, clock, watch, id, brief)?,
            title: inert(&brief.outline().title()),
            is_urgent: level == Level::Major,
            claims: affirmed.chain(&brief.holds).map(|cited| cited.claim).collect(),
            retired: retired.map(|it| it.was.as_ref().unwrap_or(&it.cited).claim).collect(),
            about: Some(watch.id),
        };
        let draft = db.add_draft(&new, now)?;
        audit::record(db, now, Actor::Policy, AuditEvent::Drafted, &draft, "")?;
        if !ladder::goes_alone(action) {
            ladder::ask(db, now, &draft, action.permission.agency)?;
        }
        drafts.push(draft.id);
    }
    Ok(drafts)
}
