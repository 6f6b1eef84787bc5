//! Files what the user is told, and keeps it until they have dealt with it.

pub mod dates;
pub mod digest;
pub mod remind;
pub mod shelf;
mod story;
pub mod urgent;

use crate::base::{BriefId, Clock, EntryId, Result, RunId};
use crate::domain::{Brief, Channel, Delivery, EntryKind, NewEntry, Reason, Triage, Watch};
use crate::store::Db;
use crate::text::inert;
use crate::triage::{self, Attention};

/// A brief that has been triaged and stored.
pub struct Told {
    pub id: BriefId,
    pub triage: Triage,
    pub entry: Option<EntryId>,
}

/// Routes a graded brief, stores it, and files its entry unless it is silent.
pub fn tell(db: &Db, clock: &Clock, watch: &Watch, run: RunId, brief: &Brief) -> Result<Told> {
    let now = clock.now();
    let today = clock.today();
    let quota_spent = db.interruptions_on(today)? >= db.settings()?.daily_quota;
    let reason = triage::overall(brief);
    let route =
        triage::route(&reason, &watch.spec, Attention { quiet: is_quiet(db, clock)?, quota_spent });
    if route.spends_quota() {
        db.count_interruption(today)?;
    }

    let triage = Triage { level: reason.level(), reason, route };
    let id = db.add_brief(run, brief, &triage)?;
    let channel = match route.delivery() {
        Delivery::Silent => return Ok(Told { id, triage, entry: None }),
        Delivery::Digest => Channel::Digest,
        Delivery::Notify => Channel::Notify,
    };
    let outline = brief.outline();
    let entry = NewEntry {
        brief: Some(id),
        held_back: route.is_held_back(),
        pops_up: channel == Channel::Notify,
        ..NewEntry::new(channel, EntryKind::Brief, Some(watch.id), outline.title(), outline.plain())
    };
    Ok(Told { id, triage, entry: Some(db.file(&entry, now)?) })
}

/// Stores what a baseline disputes or moves, which its own entry tells. That never interrupts.
pub fn keep(db: &Db, watch: &Watch, run: RunId, brief: &Brief) -> Result<Told> {
    let reason = if brief.conflicts.is_empty() { Reason::News } else { Reason::Conflict };
    let route = triage::route(&reason, &watch.spec, Attention { quiet: true, quota_spent: true });
    let triage = Triage { level: reason.level(), reason, route };
    Ok(Told { id: db.add_brief(run, brief, &triage)?, triage, entry: None })
}

/// Puts a later version of a brief in the place of the one that was told, and tells nothing.
pub fn enrich(db: &Db, id: BriefId, brief: &Brief) -> Result<()> {
    let outline = brief.outline();
    db.set_brief(id, brief)?;
    db.set_entry_text(id, &inert(&outline.title()), &inert(&outline.plain()))
}

pub fn is_quiet(db: &Db, clock: &Clock) -> Result<bool> {
    Ok(db
        .settings()?
        .quiet_hours
        .is_some_and(|hours| hours.contain(clock.local(clock.now()).time())))
}
