//! Notices, after the fact, that nothing was keeping the schedule.

use chrono::TimeDelta;

use crate::base::{Clock, Result, Time};
use crate::domain::notice;
use crate::store::Store;

const BEAT: TimeDelta = TimeDelta::minutes(1);

/// A shift must have waited this long for downtime to be worth an alert. A night's sleep is not.
const DOWNTIME: TimeDelta = TimeDelta::days(1);

/// Records that the schedule is being kept. `overdue_since` is when the oldest waiting shift was due.
pub fn beat(store: &Store, clock: &Clock, overdue_since: Option<Time>) -> Result<()> {
    let now = clock.now();
    if store.read(|db| db.app())?.heartbeat.is_some_and(|last| (now - last).abs() < BEAT) {
        return Ok(());
    }
    store.write(|db| {
        if let Some((last, due)) = db.app()?.heartbeat.zip(overdue_since)
            && now - last.max(due) >= DOWNTIME
        {
            let last = last.max(db.last_run_at()?.unwrap_or(last));
            db.file(&notice::downtime(&clock.show(last), &clock.show(now)), now)?;
        }
        db.set_heartbeat(now)
    })
}
