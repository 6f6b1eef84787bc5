//! The time and the time zone, injected so that a year can pass in a test.

use std::sync::Arc;

use chrono::{
    DateTime, Local, NaiveDate, NaiveDateTime, NaiveTime, SubsecRound, TimeDelta, TimeZone, Utc,
};
use croner::Cron;

/// An instant. The engine counts whole seconds.
pub type Time = DateTime<Utc>;

/// Clocks are put right by this much all the time.
const DRIFT: TimeDelta = TimeDelta::minutes(5);

/// Whether a wait of at most `longest` that ends at `end` still lasts. One that ends later than it
/// could was set while the clock was ahead, and is over.
pub fn lies_ahead(end: Time, now: Time, longest: TimeDelta) -> bool {
    now < end && end <= latest_end(now, longest)
}

pub fn latest_end(now: Time, longest: TimeDelta) -> Time {
    now + longest + DRIFT
}

/// How long a snooze or a pause lasts. A later day begins at the digest's time.
#[derive(Clone, Copy, Debug, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Later {
    Hour,
    Tomorrow,
    Week,
}

impl Later {
    pub(crate) const LONGEST: TimeDelta = TimeDelta::days(8);
}

#[derive(Clone)]
pub struct Clock {
    now: Arc<dyn Fn() -> Time + Send + Sync>,
    zone: Arc<dyn Zone>,
}

impl Clock {
    /// The machine's clock, in whichever zone the machine is set to at each moment.
    pub fn system() -> Self {
        Self::new(Local, Utc::now)
    }

    pub fn new(
        zone: impl TimeZone + Send + Sync + 'static,
        now: impl Fn() -> Time + Send + Sync + 'static,
    ) -> Self {
        Self { now: Arc::new(now), zone: Arc::new(zone) }
    }

    pub(crate) fn now(&self) -> Time {
        (self.now)().trunc_subsecs(0)
    }

    pub(crate) fn today(&self) -> NaiveDate {
        self.local(self.now()).date()
    }

    pub(crate) fn local(&self, time: Time) -> NaiveDateTime {
        self.zone.local(time)
    }

    /// When the wall clock first shows `local`, or an hour later if a clock change skips it.
    pub(crate) fn instant(&self, local: NaiveDateTime) -> Time {
        let later = || self.zone.instant(local + TimeDelta::hours(1));
        self.zone.instant(local).or_else(later).unwrap_or(local.and_utc())
    }

    /// The last second of a local day.
    pub(crate) fn end_of(&self, day: NaiveDate) -> Time {
        self.instant(day.and_time(NaiveTime::from_hms_opt(23, 59, 59).unwrap_or_default()))
    }

    pub(crate) fn later(&self, later: Later, morning: NaiveTime) -> Time {
        let in_days = |days| self.instant(self.today().and_time(morning) + TimeDelta::days(days));
        match later {
            Later::Hour => self.now() + TimeDelta::hours(1),
            Later::Tomorrow => in_days(1),
            Later::Week => in_days(7),
        }
    }

    pub(crate) fn next(&self, cron: &Cron, after: Time) -> Option<Time> {
        self.zone.next(cron, after)
    }

    /// `time` as people read it.
    pub(crate) fn show(&self, time: Time) -> String {
        self.local(time).format("%Y-%m-%d %H:%M").to_string()
    }
}

/// The part of [`TimeZone`] that the engine needs, in a form that can be boxed.
trait Zone: Send + Sync {
    fn local(&self, time: Time) -> NaiveDateTime;
    fn instant(&self, local: NaiveDateTime) -> Option<Time>;
    fn next(&self, cron: &Cron, after: Time) -> Option<Time>;
}

impl<Z: TimeZone + Send + Sync> Zone for Z {
    fn local(&self, time: Time) -> NaiveDateTime {
        time.with_timezone(self).naive_local()
    }

    fn instant(&self, local: NaiveDateTime) -> Option<Time> {
        Some(self.from_local_datetime(&local).earliest()?.to_utc())
    }

    fn next(&self, cron: &Cron, after: Time) -> Option<Time> {
        Some(cron.find_next_occurrence(&after.with_timezone(self), false).ok()?.to_utc())
    }
}
