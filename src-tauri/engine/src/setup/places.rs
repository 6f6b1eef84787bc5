//! The user's word on what is content. It holds from the next run on.

use crate::base::{ClaimId, Error, PlaceId, Result, SetAsideId};
use crate::context::Context;
use crate::domain::{ChosenPlace, Place};

/// Makes content of the place where a difference was set aside.
pub fn matters(cx: &Context, id: SetAsideId) -> Result<ChosenPlace> {
    cx.store().write(|db| match db.place_of(id)? {
        Some((source, Some(place))) => db.choose_place(source, &place, true, cx.clock().now()),
        Some((_, None)) => Err(Error::conflict(t!(
            "Difference {id} is in the content already. It was set aside for what it says, not for its place.",
            id
        ))),
        None => Err(Error::not_found(t!("There is no difference {id} among those that were set aside.", id))),
    })
}

/// Has all that changes in a finding's place set aside. A claim that several items make is taken
/// where `item` makes it.
pub fn set_aside(cx: &Context, claim: ClaimId, item: Option<&str>) -> Result<ChosenPlace> {
    cx.store().write(|db| {
        db.claim(claim)?;
        let there = item.map(|item| db.evidence_at(claim, item)).transpose()?.flatten();
        let evidence = there.map_or_else(|| db.last_evidence(claim), Ok)?;
        let (item, now) = (&evidence.item, evidence.cite());
        let was = db.predecessors(claim)?.first().map(|&it| db.claim(it)).transpose()?;
        // A line that was said to matter would outrank its section.
        let place = match Place::line_of_claim(item, &now) {
            line if db.has_place(item.source, &line)? => line,
            _ => Place::of_finding(item, &now, was.as_ref().map(|it| &it.cited)),
        };
        db.choose_place(item.source, &place, false, cx.clock().now())
    })
}

/// Leaves a place to the filters again.
pub fn clear(cx: &Context, id: PlaceId) -> Result<()> {
    match cx.store().write(|db| db.clear_place(id))? {
        true => Ok(()),
        false => Err(Error::not_found(t!("There is no place {id}.", id))),
    }
}
