//! Coming dates and their reminders.

use std::collections::BTreeMap;

use tidings_engine::api::{DateId, DatesQuery, Engine, Export, Result};

use crate::args::{RemindersArgs, UpcomingArgs};
use crate::output::Output;
use crate::show;

pub fn upcoming(engine: &Engine, args: UpcomingArgs, out: Output) -> Result<()> {
    let query = DatesQuery { watch: args.watch, days: args.days, limit: args.limit };
    if args.ics && !out.json {
        out.verbatim(&engine.export(&Export::Calendar { query })?);
    } else {
        let dates = engine.upcoming(&query)?;
        out.print(&BTreeMap::from([("dates", &dates)]), || show::dates(&dates));
    }
    Ok(())
}

pub fn reminders(
    engine: &Engine,
    RemindersArgs { state, id }: RemindersArgs,
    out: Output,
) -> Result<()> {
    let on = (state != "auto").then_some(state == "on");
    engine.set_reminders(DateId(id), on)?;
    out.done(match on {
        Some(true) => t!("The reminders of date {id} are on.", id),
        Some(false) => t!("The reminders of date {id} are off.", id),
        None => t!("The intent decides on the reminders of date {id}.", id),
    });
    Ok(())
}
