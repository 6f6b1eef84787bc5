//! The calendar of what standing claims say is to come.
//!
//! The ledger queues each statement that may have a date. [`catch_up`] reads those and files each
//! date under its event, so that listing and reminding read no text.

mod days;
mod file;
mod ics;
mod list;
mod read;
mod role;
mod subject;
#[cfg(test)]
mod tests;

pub use self::file::catch_up;
pub use self::ics::calendar;
pub use self::list::coming;
#[cfg(any(test, feature = "fuzz"))]
pub use self::read::Statement;
use crate::base::{DateId, Result};
use crate::context::Context;
use crate::domain::{ComingDate, DatesQuery};

/// Nearest first.
pub fn upcoming(cx: &Context, query: &DatesQuery) -> Result<Vec<ComingDate>> {
    catch_up(cx)?;
    let mut dates = Vec::new();
    cx.store().read(|db| {
        let watches = match &query.watch {
            Some(name) => vec![db.watch_named(name)?],
            None => db.watches()?,
        };
        for watch in watches {
            dates.extend(coming(db, &watch, cx.clock().today(), query.days, query.limit)?);
        }
        Ok(())
    })?;
    dates.sort_by_key(|it| it.date);
    dates.truncate(query.limit.map_or(usize::MAX, |it| it as usize));
    Ok(dates)
}

/// Turns a date's reminders on or off, or with `None` leaves them to the intent.
pub fn set_reminders(cx: &Context, date: DateId, on: Option<bool>) -> Result<()> {
    cx.store().write(|db| db.set_wanted(date, on)).map(drop)
}
