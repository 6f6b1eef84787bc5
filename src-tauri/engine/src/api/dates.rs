use super::{ComingDate, DateId, DatesQuery, Engine, Result};
use crate::answer::dates;

impl Engine {
    /// The dates in standing claims that are still to come, nearest first.
    pub fn upcoming(&self, query: &DatesQuery) -> Result<Vec<ComingDate>> {
        dates::upcoming(&self.cx, query)
    }

    /// Turns a date's reminders on or off, or with `None` leaves them to the intent. That holds
    /// when the date is postponed.
    pub fn set_reminders(&self, date: DateId, on: Option<bool>) -> Result<()> {
        dates::set_reminders(&self.cx, date, on)
    }
}
