//! Reminders of coming dates. Each is noted in the transaction that files its entry.

use chrono::{Days, NaiveDate, NaiveTime};
use serde_json::json;

use super::is_quiet;
use crate::answer::dates;
use crate::base::{Clock, Result, count, short_hash};
use crate::context::Context;
use crate::domain::{
    Channel, ComingDate, Delivery, EntryKind, NewEntry, Reason, Reminders, Route, Watch,
};
use crate::store::Db;
use crate::triage::{self, Attention};

/// How many days before a date its reminders are due. Only the nearest may interrupt.
const AHEAD: [i64; 3] = [1, 7, 30];

/// A day's reminders come just before its digest, and no later than this.
const MORNING: NaiveTime = NaiveTime::from_hms_opt(9, 0, 0).expect("it is a time");

/// How many of a watch's dates get a line of their own in one digest.
const NAMED: usize = 8;

/// The most dates in an entry's body.
const LISTED: usize = 50;

/// Gives the reminders that are due. Of those that a date has missed, it gives only the latest.
pub fn remind(cx: &Context) -> Result<()> {
    dates::catch_up(cx)?;
    if cx.store().read(|db| Moment::now(db, cx.clock())?.to_look_over(db))?.is_empty() {
        return Ok(());
    }
    cx.store().write(|db| {
        let moment = Moment::now(db, cx.clock())?;
        for (watch, circumstances) in moment.to_look_over(db)? {
            moment.remind_of(db, &watch)?;
            db.set_reminded_in(watch.id, Some(circumstances))?;
        }
        Ok(())
    })
}

struct Moment<'a> {
    clock: &'a Clock,
    today: NaiveDate,
    /// It is still before the morning, so yesterday's reminders are the latest that are due.
    is_early: bool,
    is_quiet: bool,
}

impl<'a> Moment<'a> {
    fn now(db: &Db, clock: &'a Clock) -> Result<Self> {
        let now = clock.local(clock.now());
        let is_early = now.time() < db.settings()?.digest_time.min(MORNING);
        Ok(Self { clock, today: now.date(), is_early, is_quiet: is_quiet(db, clock)? })
    }

    /// The watches for which something may have become due, each with a hash of all that this
    /// depends on besides its dates. That keeps the daemon from listing them every second.
    fn to_look_over(&self, db: &Db) -> Result<Vec<(Watch, i64)>> {
        let (mut watches, is_paused) = (Vec::new(), db.app()?.paused);
        let span = [self.today, self.today + Days::new(AHEAD[2] as u64)];
        for (watch, before) in db.watches_with_days(span)?.into_iter().filter(|_| !is_paused) {
            let watch = db.watch(watch)?;
            let all = json!([self.today, self.is_early, self.is_quiet, watch.spec]).to_string();
            let circumstances = short_hash([all.as_str()]);
            watches.extend((before != Some(circumstances)).then_some((watch, circumstances)));
        }
        Ok(watches)
    }

    /// The date's latest reminder whose time has come, unless it has been given.
    fn due(&self, date: &ComingDate) -> Option<i64> {
        let is_new = self.clock.local(date.filed.since).date() == self.today;
        let left = date.days_left + i64::from(self.is_early && !is_new);
        let ahead = AHEAD.into_iter().find(|ahead| left <= *ahead)?;
        let gets_any = matches!(date.reminders, Reminders::All | Reminders::Digest);
        let is_owed = date.filed.reminded.is_none_or(|given| ahead < given);
        (gets_any && is_owed && date.date == date.filed.day).then_some(ahead)
    }

    fn remind_of(&self, db: &Db, watch: &Watch) -> Result<()> {
        let quota_spent = db.interruptions_on(self.today)? >= db.settings()?.daily_quota;
        let route = triage::route(
            &Reason::Asked,
            &watch.spec,
            Attention { quiet: self.is_quiet, quota_spent },
        );
        let (mut urgent, mut others) = (Vec::new(), Vec::new());
        for date in dates::coming(db, watch, self.today, Some(AHEAD[2] as u32), None)? {
            let Some(ahead) = self.due(&date) else { continue };
            let is_urgent = ahead == AHEAD[0] && date.reminders == Reminders::All;
            // It waits out quiet hours, since the digest that would have it may come too late.
            if !(is_urgent && route == Route::QuietHours) {
                db.note_reminder(&date.filed, ahead)?;
                if is_urgent { urgent.push(date) } else { others.push(date) }
            }
        }

        let mut entries = Vec::new();
        if !urgent.is_empty() {
            if route.spends_quota() {
                db.count_interruption(self.today)?;
            }
            let pops_up = route.delivery() == Delivery::Notify;
            let channel = if pops_up { Channel::Notify } else { Channel::Digest };
            entries.push(NewEntry {
                pops_up,
                held_back: route.is_held_back(),
                ..entry(channel, watch, &urgent)
            });
        }
        let (named, rest) = others.split_at(others.len().min(NAMED));
        let groups = named.chunks(1).chain(Some(rest).filter(|it| !it.is_empty()));
        entries.extend(groups.map(|dates| entry(Channel::Digest, watch, dates)));
        entries.iter().try_for_each(|entry| db.file(entry, self.clock.now()).map(drop))
    }
}

/// One entry for `dates`, of which there is at least one.
fn entry(channel: Channel, watch: &Watch, dates: &[ComingDate]) -> NewEntry {
    // The digest may be made on the next day, when "tomorrow" is no longer true.
    let first = match channel {
        Channel::Notify => t!("{}: {}", dates[0].distance(), dates[0].title()),
        _ => t!("Coming ({}): {}", dates[0].when(), dates[0].title()),
    };
    let title = match dates.len() - 1 {
        0 => first,
        more => t!("{first} (and {} besides)", first, count(more, "date")),
    };
    let line = |it: &ComingDate| {
        let place = it.cited.link.as_ref().unwrap_or(&it.cited.item);
        t!("{}: {}\nFrom {place}. Its id is {}.\n\n", it.when(), it.cited.text, place, it.id)
    };
    let body = t!(
        "{}To turn off the reminders of a date, open Dates in the window. `tidings reminders off ID` turns them off too.",
        String::from_iter(dates.iter().take(LISTED).map(line))
    );
    NewEntry::new(channel, EntryKind::Date, Some(watch.id), title, body)
}
