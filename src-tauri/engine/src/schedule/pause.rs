//! Pauses. A shift that falls into one is not missed.

use crate::base::{Result, Time};
use crate::domain::Watch;
use crate::store::Db;

pub fn set_for(db: &Db, mut watch: Watch, paused: bool, now: Time) -> Result<()> {
    if watch.paused && !paused {
        watch.grid.resume(now);
    }
    db.save_watch(&Watch { paused, ..watch })
}

/// Ends the pause of the whole schedule, if there is one, as of `at`.
pub fn end(db: &Db, at: Time) -> Result<()> {
    if db.app()?.paused {
        for mut watch in db.watches()? {
            watch.grid.resume(at);
            db.save_watch(&watch)?;
        }
    }
    db.set_paused(false, None)
}
