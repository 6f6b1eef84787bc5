//! What has become of a brief's findings since it was written.

use super::conflicts::both_hold;
use crate::base::{ClaimId, Result, Time};
use crate::domain::{Afterwards, Finding, Outline, SectionKind};
use crate::store::Db;

/// Notes on each finding what has happened to it, or the conflict that is still open.
pub fn add_hindsight(db: &Db, outline: &mut Outline) -> Result<()> {
    let rows = outline.sections.iter_mut().flat_map(|section| &mut section.rows);
    let findings = rows.flat_map(|row| &mut row.findings);
    // A withdrawal is final.
    for (_, finding) in findings.filter(|(kind, _)| *kind != SectionKind::Withdrawn) {
        match finding.rival.as_ref().map(|rival| rival.claim) {
            Some(rival) => follow_conflict(db, finding, rival)?,
            None => finding.afterwards = after_telling(db, finding)?,
        }
    }
    Ok(())
}

fn after_telling(db: &Db, Finding { cited, was, .. }: &Finding) -> Result<Option<Afterwards>> {
    if let Some(was) = was
        && let Some(at) = reversed_at(db, was.claim, cited.claim)?
    {
        return Ok(Some(Afterwards::reversed(at)));
    }
    ending(db, cited.claim)
}

fn follow_conflict(db: &Db, finding: &mut Finding, rival: ClaimId) -> Result<()> {
    let own = finding.cited.claim;
    let conflict = db.conflict_between([rival, own])?;
    finding.afterwards = match conflict.and_then(|it| Some((it.settled_at?, it.kept))) {
        Some((at, None)) => Some(Afterwards::dismissed(at)),
        Some((at, Some(kept))) => {
            Some(match reversed_at(db, if kept == own { rival } else { own }, kept)? {
                Some(at) => Afterwards::dismissed(at),
                None => Afterwards::confirmed(at, &db.claim(kept)?.cited),
            })
        }
        None if both_hold(db, [rival, own])? => {
            finding.conflict = conflict.map(|it| it.id);
            None
        }
        None => {
            let ended = db.claim(if db.holds(own)? { rival } else { own })?;
            ended.until.map(|at| Afterwards::resolved(at, &ended.cited))
        }
    };
    Ok(())
}

/// When the user reversed the correction of `claim` by `corrector`, unless they have undone that.
fn reversed_at(db: &Db, claim: ClaimId, corrector: ClaimId) -> Result<Option<Time>> {
    let mut restorations = db.restorations(claim)?.into_iter();
    let reversal = restorations
        .find(|it| it.by_user && it.undone_at.is_none() && it.corrected_by == Some(corrector));
    Ok(reversal.map(|it| it.restored_at))
}

fn ending(db: &Db, id: ClaimId) -> Result<Option<Afterwards>> {
    let claim = db.claim(id)?;
    let Some(at) = claim.until else { return Ok(None) };
    Ok(Some(match claim.corrected_by {
        Some(successor) => Afterwards::corrected(at, &db.claim(successor)?.cited),
        None => Afterwards::withdrawn(at),
    }))
}
