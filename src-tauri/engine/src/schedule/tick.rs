//! Whatever is due, once.

use chrono::TimeDelta;

use super::{heartbeat, pause};
use crate::api::Engine;
use crate::clock::{Clock, Later, Time, lies_ahead};
use crate::error::Result;
use crate::id::WatchId;
use crate::inbox::digest;
use crate::inbox::remind::remind;
use crate::run;
use crate::store::Db;

/// A tick waits this long for edits to settle, which covers the default time. Its next start may be
/// an hour away.
const LONGEST_WAIT: TimeDelta = TimeDelta::seconds(17);

/// The watches with a shift due or a run to resume. Also tidies up after a process that died, and
/// reminds of decisions.
pub fn due_watches(engine: &Engine) -> Result<Vec<WatchId>> {
    run::park_abandoned(engine)?;
    end_pause_and_snoozes(engine)?;
    remind(engine.store(), engine.clock())?;
    let (mut due, mut overdue) = (Vec::new(), Vec::new());
    engine.store().read(|db| {
        let (paused, unfinished) = (db.app()?.paused, run::unfinished(db, engine.clock().now())?);
        for watch in db.watches()?.into_iter().filter(|watch| !paused && !watch.paused) {
            let since = watch.grid.overdue_since(&watch.spec.schedule, engine.clock())?;
            if since.is_some() || unfinished.contains(&watch.id) {
                due.push(watch.id);
            }
            overdue.extend(since);
        }
        Ok(())
    })?;
    heartbeat::beat(engine.store(), engine.clock(), overdue.into_iter().min())?;
    Ok(due)
}

/// The watches whose edits have settled within moments, and how long that takes.
pub fn settling_soon(engine: &Engine) -> Result<(Vec<WatchId>, std::time::Duration)> {
    let (now, mut unsettled) = (engine.clock().now(), engine.store().read(|db| db.unsettled())?);
    unsettled.retain(|(_, it)| it.until - now <= LONGEST_WAIT);
    let wait = unsettled.iter().filter_map(|(_, it)| (it.until - now).to_std().ok()).max();
    Ok((unsettled.into_iter().map(|(watch, _)| watch).collect(), wait.unwrap_or_default()))
}

fn end_pause_and_snoozes(engine: &Engine) -> Result<()> {
    let now = engine.clock().now();
    let over = |db: &Db| -> Result<_> {
        Ok(db.app()?.paused_until.filter(|&until| !lies_ahead(until, now, Later::LONGEST)))
    };
    if !engine.store().read(|db| Ok(over(db)?.is_some() || db.has_woken(now)?))? {
        return Ok(());
    }
    engine.store().write(|db| {
        over(db)?.map(|until| pause::end(db, until.min(now))).transpose()?;
        db.wake(now)
    })
}

/// Makes the daily digest if its time has come round since the last one.
pub fn digest_if_due(engine: &Engine) -> Result<()> {
    let clock = engine.clock();
    let unserved = |db: &Db| -> Result<Option<Time>> {
        let latest = latest_digest_time(db, clock)?;
        // The first start counts from when there was something to watch.
        let served = db.app()?.digested_at.or(db.first_run_at()?);
        let set_back = |served| served > clock.now() + TimeDelta::days(1);
        Ok(served.filter(|&served| served < latest || set_back(served)).map(|_| latest))
    };
    if engine.store().read(unserved)?.is_none() {
        return Ok(());
    }
    engine.store().write(|db| {
        if let Some(time) = unserved(db)? {
            digest::compile(db, clock, digest::Occasion::Daily)?;
            db.set_digested_at(time)?;
            db.prune(time)?;
        }
        Ok(())
    })
}

fn latest_digest_time(db: &Db, clock: &Clock) -> Result<Time> {
    let now = clock.now();
    let today = clock.local(now).date().and_time(db.settings()?.digest_time);
    Ok(Some(clock.instant(today))
        .filter(|&time| time <= now)
        .unwrap_or(clock.instant(today - TimeDelta::days(1))))
}
