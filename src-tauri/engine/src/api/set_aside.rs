use super::{ChosenPlace, ClaimId, Engine, PlaceId, Result, SetAsideId, SetAsideList};
use crate::setup::places;

impl Engine {
    /// What a watch has lately set aside, with at most `limit` differences for each reason.
    pub fn set_aside(&self, watch: &str, limit: u32) -> Result<SetAsideList> {
        self.cx.store().read(|db| db.set_aside_of(db.watch_named(watch)?.id, limit))
    }

    /// Says that the place where a difference was set aside is content.
    pub fn place_matters(&self, id: SetAsideId) -> Result<ChosenPlace> {
        places::matters(&self.cx, id)
    }

    /// Says that whatever changes in a finding's place is to be set aside.
    pub fn set_place_aside(&self, claim: ClaimId, item: Option<&str>) -> Result<ChosenPlace> {
        places::set_aside(&self.cx, claim, item)
    }

    /// Takes either of those back.
    pub fn clear_place(&self, id: PlaceId) -> Result<()> {
        places::clear(&self.cx, id)
    }
}
