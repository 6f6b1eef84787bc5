//! Whatever is due, once.

use chrono::{NaiveTime, TimeDelta};

use super::{heartbeat, pause, tick};
use crate::action::outbox;
use crate::base::{Clock, Later, Result, Time, WatchId, lies_ahead};
use crate::context::Context;
use crate::domain::Cause;
use crate::inbox::digest::{self, Occasion};
use crate::inbox::remind::remind;
use crate::inbox::{dates, is_quiet};
use crate::run::{self, RunReport, order};
use crate::store::Db;

/// A tick waits this long for edits to settle, which covers the default time. Its next start may be
/// an hour away.
const LONGEST_WAIT: TimeDelta = TimeDelta::seconds(17);

/// The watches with a shift due or a run to resume. Also tidies up after a process that died, and
/// reminds of decisions.
pub fn due_watches(cx: &Context) -> Result<Vec<WatchId>> {
    run::park_abandoned(cx)?;
    end_pause_and_snoozes(cx)?;
    remind(cx.store(), cx.clock())?;
    let (mut due, mut overdue) = (Vec::new(), Vec::new());
    cx.store().read(|db| {
        let (paused, unfinished) = (db.app()?.paused, run::unfinished(db, cx.clock().now())?);
        for watch in db.watches()?.into_iter().filter(|watch| !paused && !watch.paused) {
            let since = watch.grid.overdue_since(&watch.spec.schedule, cx.clock())?;
            if since.is_some() || unfinished.contains(&watch.id) {
                due.push(watch.id);
            }
            overdue.extend(since);
        }
        Ok(())
    })?;
    heartbeat::beat(cx.store(), cx.clock(), overdue.into_iter().min())?;
    Ok(due)
}

/// The watches whose edits have settled within moments, and how long that takes.
pub fn settling_soon(cx: &Context) -> Result<(Vec<WatchId>, std::time::Duration)> {
    let (now, mut unsettled) = (cx.clock().now(), cx.store().read(|db| db.unsettled())?);
    unsettled.retain(|(_, it)| it.until - now <= LONGEST_WAIT);
    let wait = unsettled.iter().filter_map(|(_, it)| (it.until - now).to_std().ok()).max();
    Ok((unsettled.into_iter().map(|(watch, _)| watch).collect(), wait.unwrap_or_default()))
}

fn end_pause_and_snoozes(cx: &Context) -> Result<()> {
    let now = cx.clock().now();
    let over = |db: &Db| -> Result<_> {
        Ok(db.app()?.paused_until.filter(|&until| !lies_ahead(until, now, Later::LONGEST)))
    };
    if !cx.store().read(|db| Ok(over(db)?.is_some() || db.has_woken(now)?))? {
        return Ok(());
    }
    cx.store().write(|db| {
        over(db)?.map(|until| pause::end(db, until.min(now))).transpose()?;
        db.wake(now)
    })
}

/// Makes a digest if one of its times has come round since the last one.
pub fn digest_if_due(cx: &Context) -> Result<()> {
    let clock = cx.clock();
    if cx.store().read(|db| unserved_digest(db, clock))?.is_none() {
        return Ok(());
    }
    cx.store().write(|db| {
        if let Some((occasion, time)) = unserved_digest(db, clock)? {
            digest::compile(db, clock, occasion)?;
            db.set_digested_at(time)?;
            db.prune(time)?;
        }
        Ok(())
    })
}

/// The digest that is due, and the latest time that it serves. The second waits out quiet hours.
fn unserved_digest(db: &Db, clock: &Clock) -> Result<Option<(Occasion, Time)>> {
    // The first start counts from when there was something to watch.
    let Some(served) = db.app()?.digested_at.or(db.first_run_at()?) else { return Ok(None) };
    let settings = db.settings()?;
    let daily = latest(clock, settings.digest_time);
    let second = settings.second_digest_time.map(|time| latest(clock, time));
    let is_set_back = served > clock.now() + TimeDelta::days(1);
    Ok(match second {
        _ if served < daily || is_set_back => {
            Some((Occasion::Daily, daily.max(second.unwrap_or(daily))))
        }
        Some(second) if served < second && !is_quiet(db, clock)? => {
            Some((Occasion::Second, second))
        }
        _ => None,
    })
}

/// When it was last this time of day.
fn latest(clock: &Clock, time: NaiveTime) -> Time {
    let now = clock.now();
    let today = clock.local(now).date().and_time(time);
    Some(clock.instant(today))
        .filter(|&time| time <= now)
        .unwrap_or(clock.instant(today - TimeDelta::days(1)))
}

pub async fn tick(cx: &Context) -> Result<Vec<RunReport>> {
    let due = cx.blocking(tick::due_watches).await?;
    let mut reports = order::run_each(cx, due, Cause::Schedule).await?;
    if reports.iter().any(RunReport::is_put_off) {
        let (watches, wait) = cx.blocking(tick::settling_soon).await?;
        _ = tokio::time::timeout(wait, cx.stopped()).await;
        for later in order::run_each(cx, watches, Cause::Schedule).await? {
            match reports.iter_mut().find(|report| report.watch == later.watch) {
                Some(report) => report.follow_with(later),
                None => reports.push(later),
            }
        }
    }
    cx.blocking(dates::remind).await?;
    cx.blocking(tick::digest_if_due).await?;
    cx.blocking(outbox::flush).await?;
    cx.blocking(run::survey::go_on).await?;
    Ok(reports)
}
