//! The user's word on findings. It holds from the next brief on.

use crate::base::{ClaimId, Error, Result, WatchId};
use crate::context::Context;
use crate::domain::{ClaimState, Finding, Importance, Mark, MarkView, SectionKind};
use crate::store::Db;

/// Marks the latest finding about `claim`. With `withdrawn`, it must be its withdrawal, or not be.
pub fn mark(
    cx: &Context,
    claim: ClaimId,
    withdrawn: Option<bool>,
    importance: Importance,
) -> Result<MarkView> {
    let (watch, (kind, finding)) = cx.store().read(|db| {
        db.claim(claim)?;
        let watch = db.watch_of(claim)?.id;
        let told = told(db, watch, claim, withdrawn)?;
        Ok((watch, told.map_or_else(|| as_the_ledger_has_it(db, claim), Ok)?))
    })?;
    let mark = Mark { importance, since: cx.clock().now(), kind, finding };
    cx.store().write(|db| db.set_mark(watch, &mark))?;
    Ok(mark.into())
}

pub fn clear(cx: &Context, claim: ClaimId, withdrawn: Option<bool>) -> Result<()> {
    match cx.store().write(|db| db.clear_marks(claim, withdrawn))? {
        true => Ok(()),
        false => Err(Error::not_found(t!(
            "Claim {claim} is not marked. `tidings marks WATCH` lists the marks.",
            claim
        ))),
    }
}

pub fn list(cx: &Context, watch: &str) -> Result<Vec<MarkView>> {
    let marks = cx.store().read(|db| db.marks(db.watch_named(watch)?.id))?;
    Ok(marks.into_iter().map(MarkView::from).collect())
}

fn told(
    db: &Db,
    watch: WatchId,
    claim: ClaimId,
    withdrawn: Option<bool>,
) -> Result<Option<(SectionKind, Finding)>> {
    for id in db.briefs_citing(watch, claim)? {
        let (mut brief, _) = db.brief(id)?;
        let found = brief.sections_mut().find(|(kind, finding)| {
            finding.cited.claim == claim
                && withdrawn.is_none_or(|it| it == (*kind == SectionKind::Withdrawn))
        });
        if let Some((kind, finding)) = found {
            return Ok(Some((kind, finding.clone())));
        }
    }
    Ok(None)
}

/// For a claim that no brief has: one of a baseline, or a cell of a row that was told as a whole.
fn as_the_ledger_has_it(db: &Db, claim: ClaimId) -> Result<(SectionKind, Finding)> {
    let known = db.claim(claim)?;
    let mut finding = Finding::of(known.cited);
    finding.basis.item_kind = db.last_evidence(claim)?.item.kind;
    if known.state == ClaimState::Withdrawn {
        return Ok((SectionKind::Withdrawn, finding));
    }
    finding.was =
        db.predecessors(claim)?.first().map(|&it| db.claim(it)).transpose()?.map(|it| it.cited);
    Ok((if finding.was.is_some() { SectionKind::Corrected } else { SectionKind::New }, finding))
}
