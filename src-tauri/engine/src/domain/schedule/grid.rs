//! A watch's shifts lie on a fixed grid, so a late run does not move later ones.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::Rhythm;
use crate::base::{Clock, Result, Time};
use crate::domain::{Outage, Schedule};

const MAX_STRIDE: u32 = 8;

/// Where a watch stands on its grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// Where an interval's grid starts, and when the first shift of any schedule is.
    anchor: Time,
    /// The last shift that was run or skipped.
    last: Option<Time>,
    /// How many points of the grid make one shift. More than one is back-off.
    stride: u32,
    /// Shifts before this fell in a pause, and were not missed.
    counts_from: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub at: Time,
    /// The earlier shifts that this one stands in for.
    pub missed: u32,
}

impl Grid {
    /// A grid whose first shift is due at once.
    pub fn starting(now: Time) -> Self {
        Self { anchor: now, last: None, stride: 1, counts_from: now }
    }

    /// When the next shift is, which is in the past if one is due.
    pub fn next(&self, schedule: &Schedule, clock: &Clock) -> Result<Option<Time>> {
        Ok(self.shifts(&schedule.rhythm()?, clock).next())
    }

    /// Since when a shift has been waiting, not counting a pause.
    pub fn overdue_since(&self, schedule: &Schedule, clock: &Clock) -> Result<Option<Time>> {
        let due = self.next(schedule, clock)?.filter(|&next| next <= clock.now());
        Ok(due.map(|due| due.max(self.counts_from)))
    }

    /// Takes the latest shift that is due. Sleeping through many leaves one to run.
    pub fn take(&mut self, schedule: &Schedule, clock: &Clock) -> Result<Option<Shift>> {
        let (rhythm, now) = (schedule.rhythm()?, clock.now());
        let (mut latest, mut counted) = (None, 0_u32);
        for at in self.shifts(&rhythm, clock).take_while(|&at| at <= now) {
            latest = Some(at);
            counted = counted.saturating_add(u32::from(at >= self.counts_from));
        }
        let Some(at) = latest else { return Ok(None) };
        self.last = Some(at);
        self.anchor = self.anchor.min(at);
        self.counts_from = self.counts_from.min(now);
        Ok(Some(Shift { at, missed: counted.saturating_sub(1) }))
    }

    pub fn resume(&mut self, now: Time) {
        self.counts_from = now;
    }

    pub fn back_off(&mut self) {
        self.stride = (self.stride * 2).min(MAX_STRIDE);
    }

    pub fn reset_back_off(&mut self) {
        self.stride = 1;
    }

    /// When to try a source again after its nth failure in a row: in 1, 2, 4, then 8 shifts.
    pub fn retry_at(&self, schedule: &Schedule, clock: &Clock, failures: u32) -> Result<Time> {
        let (rhythm, now) = (schedule.rhythm()?, clock.now());
        let shifts = 2_u32.saturating_pow(failures.saturating_sub(1)).min(MAX_STRIDE);
        let at = (0..shifts).try_fold(now, |at, _| self.point_after(&rhythm, clock, at));
        Ok(at.unwrap_or(now).min(now + Outage::LONGEST_REST))
    }

    fn shifts<'a>(
        &'a self,
        rhythm: &'a Rhythm,
        clock: &'a Clock,
    ) -> impl Iterator<Item = Time> + 'a {
        let step = move |&from: &Time| {
            (0..self.stride).try_fold(from, |at, _| self.point_after(rhythm, clock, at))
        };
        let now = clock.now();
        let first = match self.last {
            // The machine's clock was set back. Waiting for it to catch up would watch nothing.
            Some(last) if last > now + TimeDelta::minutes(5) => Some(now),
            Some(last) => step(&last),
            None => Some(self.anchor.min(now)),
        };
        std::iter::successors(first, step)
    }

    fn point_after(&self, rhythm: &Rhythm, clock: &Clock, after: Time) -> Option<Time> {
        let interval = match rhythm {
            Rhythm::Cron(cron) => return clock.next(cron, after),
            Rhythm::Every(interval) => interval.num_seconds(),
        };
        let point = |n: i64| match interval % 86_400 {
            // Whole days keep their time on the wall clock, though a day may have 23 or 25 hours.
            0 => clock.instant(clock.local(self.anchor) + TimeDelta::seconds(n * interval)),
            _ => self.anchor + TimeDelta::seconds(n * interval),
        };
        let passed = (after - self.anchor).num_seconds().div_euclid(interval);
        (passed..).map(point).find(|&at| at > after)
    }
}

#[cfg(test)]
mod tests {
    use chrono::TimeZone;
    use chrono_tz::Europe::Berlin;

    use super::*;

    fn at(local: &str) -> Time {
        let local = chrono::NaiveDateTime::parse_from_str(local, "%Y-%m-%d %H:%M").unwrap();
        Berlin.from_local_datetime(&local).earliest().unwrap().to_utc()
    }

    fn clock(now: Time) -> Clock {
        Clock::new(Berlin, move || now)
    }

    fn hourly() -> (Grid, Schedule) {
        let (mut grid, schedule) =
            (Grid::starting(at("2027-01-04 09:00")), Schedule::Every("1h".into()));
        grid.take(&schedule, &clock(at("2027-01-04 09:00"))).unwrap();
        (grid, schedule)
    }

    #[test]
    fn a_late_run_does_not_move_later_ones() {
        let (mut grid, schedule) = hourly();
        let late = clock(at("2027-01-04 10:40"));
        assert_eq!(
            grid.take(&schedule, &late).unwrap(),
            Some(Shift { at: at("2027-01-04 10:00"), missed: 0 })
        );
        assert_eq!(grid.take(&schedule, &late).unwrap(), None);
        assert_eq!(grid.next(&schedule, &late).unwrap(), Some(at("2027-01-04 11:00")));
    }

    #[test]
    fn sleep_leaves_one_shift_and_counts_the_others() {
        let (mut grid, schedule) = hourly();
        let shift = grid.take(&schedule, &clock(at("2027-01-04 15:30"))).unwrap();
        assert_eq!(shift, Some(Shift { at: at("2027-01-04 15:00"), missed: 5 }));
    }

    #[test]
    fn paused_is_not_missed() {
        let (mut grid, schedule) = hourly();
        grid.resume(at("2027-01-09 15:30"));
        assert_eq!(
            grid.take(&schedule, &clock(at("2027-01-09 15:30"))).unwrap().unwrap().missed,
            0
        );
    }

    #[test]
    fn back_off_doubles_up_to_eight_times() {
        let (mut grid, schedule) = hourly();
        let hours = [(); 4].map(|()| {
            grid.back_off();
            (grid.next(&schedule, &clock(grid.anchor)).unwrap().unwrap() - grid.anchor).num_hours()
        });
        assert_eq!(hours, [2, 4, 8, 8]);
    }

    #[test]
    fn a_clock_that_was_set_back_does_not_stop_the_watch() {
        let (mut grid, schedule) = hourly();
        let earlier = clock(at("2026-06-01 12:20"));
        assert_eq!(grid.take(&schedule, &earlier).unwrap().unwrap().missed, 0);
        assert_eq!(grid.next(&schedule, &earlier).unwrap(), Some(at("2026-06-01 13:20")));
    }

    #[test]
    fn a_daily_job_runs_once_on_each_day_around_both_clock_changes() {
        let schedules = [
            (Schedule::Every("1d".into()), 1),
            (Schedule::Cron("30 2 * * *".into()), 1),
            (Schedule::Cron("30 2,14 * * *".into()), 2),
        ];
        for (schedule, per_day) in schedules {
            for start in ["2027-03-26 02:30", "2027-10-29 02:30"].map(at) {
                let mut grid = Grid::starting(start);
                let mut runs = std::collections::BTreeMap::new();
                for now in (0..5 * 144 - 36).map(|n| start + TimeDelta::minutes(10 * n)) {
                    if grid.take(&schedule, &clock(now)).unwrap().is_some() {
                        *runs.entry(clock(now).local(now).date()).or_insert(0) += 1;
                    }
                }
                assert_eq!(
                    Vec::from_iter(runs.into_values()),
                    [per_day; 5],
                    "{schedule} from {start}"
                );
            }
        }
    }
}
