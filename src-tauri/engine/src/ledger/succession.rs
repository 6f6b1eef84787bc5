//! Follows a claim through the corrections that it went through.

use std::collections::{HashSet, VecDeque};

use crate::base::{ClaimId, Result};
use crate::store::Db;

/// The nearest claim that is `wanted` among those that corrected `claim`, those that corrected
/// them, and so on.
pub(super) fn find_corrector(
    claim: ClaimId,
    correctors: impl Fn(ClaimId) -> Result<Vec<ClaimId>>,
    wanted: impl Fn(ClaimId) -> Result<bool>,
) -> Result<Option<ClaimId>> {
    let (mut open, mut seen) = (VecDeque::from([claim]), HashSet::from([claim]));
    while let Some(claim) = open.pop_front() {
        for corrector in correctors(claim)?.into_iter().filter(|&it| seen.insert(it)) {
            if wanted(corrector)? {
                return Ok(Some(corrector));
            }
            open.push_back(corrector);
        }
    }
    Ok(None)
}

/// The standing claim at the end of the corrections that `claim` went through.
pub fn standing_corrector(db: &Db, claim: ClaimId) -> Result<Option<ClaimId>> {
    find_corrector(claim, |it| db.correctors(it), |it| db.holds(it))
}

/// Whether a claim that holds has taken the place of `claim`.
pub fn is_overturned(db: &Db, claim: ClaimId) -> Result<bool> {
    Ok(standing_corrector(db, claim)?.is_some())
}
