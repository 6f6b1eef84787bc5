//! Watches that an assistant proposes. One is only words in the inbox until the user approves it:
//! no folder is looked at and no address is asked before then.

mod location;

use self::location::Location;
use super::{sources, watches};
use crate::action::decide::Decision;
use crate::base::{EntryId, Error, Result, Time};
use crate::context::Context;
use crate::domain::{
    AnalystKind, AuditEvent, AuditRecord, Channel, DraftState, EntryKind, EntryState, NewEntry,
    NewSource, ProposedWatch, Schedule, WatchSpec,
};
use crate::source::web;
use crate::store::Db;
use crate::text::{clip, inert};

const WAITING_LIMIT: usize = 10;
const SOURCE_LIMIT: usize = 20;
const INTENT_LIMIT: usize = 500;

/// Returns the entry that waits for the user, which is the same one if it was proposed before.
pub fn propose(cx: &Context, watch: ProposedWatch) -> Result<EntryId> {
    let (watch, locations) = checked(watch)?;
    cx.store().write(|db| {
        let waiting = db.waiting_proposals()?;
        if let Some((entry, _)) = waiting.iter().find(|(_, other)| *other == watch) {
            return Ok(*entry);
        }
        if waiting.len() >= WAITING_LIMIT {
            return Err(Error::conflict(t!(
                "{WAITING_LIMIT} proposed watches are waiting already. The user has to decide on those first.",
                WAITING_LIMIT
            )));
        }
        db.claim_name(&watch.name, None)?;
        let entry = db.file_decision(&entry(&watch, &locations), cx.clock().now(), false)?;
        db.add_proposal(entry, &watch).map(|()| entry)
    })
}

/// Each part on one line, so that none can pass for another part of the entry.
fn checked(watch: ProposedWatch) -> Result<(ProposedWatch, Vec<Location>)> {
    if !(1..=SOURCE_LIMIT).contains(&watch.sources.len())
        || watch.intent.chars().count() > INTENT_LIMIT
    {
        return Err(Error::invalid(t!(
            "A proposed watch has 1 to {SOURCE_LIMIT} sources, and an intent of up to {INTENT_LIMIT} characters.",
            SOURCE_LIMIT,
            INTENT_LIMIT
        )));
    }
    let locations: Vec<_> =
        watch.sources.iter().map(|it| Location::read(it)).collect::<Result<_>>()?;
    let watch = ProposedWatch {
        name: one_line(&watch.name),
        intent: one_line(&watch.intent),
        sources: locations.iter().map(Location::exactly).collect(),
        every: watch.every.as_deref().map(one_line),
    };
    watch.spec().checked().map(|_| (watch, locations))
}

fn one_line(text: &str) -> String {
    inert(&clip(text, usize::MAX))
}

fn entry(watch: &ProposedWatch, locations: &[Location]) -> NewEntry {
    let title = t!("Watch “{}”? An assistant proposes it", watch.name);
    let sources = String::from_iter(locations.iter().map(|it| format!("• {}\n", it.described())));
    let intent = if watch.intent.is_empty() { t!("none") } else { &watch.intent };
    let (Schedule::Every(interval) | Schedule::Cron(interval)) = watch.spec().schedule;
    let body = t!(
        "Sources:\n{}\nIntent: {}\nSchedule: every {}\n\nNothing is read until you approve. The assistant can then ask what these sources say. The watch has no actions.",
        sources,
        intent,
        interval
    );
    NewEntry::new(Channel::Proposal, EntryKind::ProposedWatch, None, title, body)
}

/// Adds the watch, under another `name` if one is given. `None` if the entry is about something else.
pub fn approve(cx: &Context, id: EntryId, name: Option<&str>) -> Result<Option<Decision>> {
    let Some(mut watch) = cx.store().read(|db| db.proposal(id))? else { return Ok(None) };
    watch.name = name.map_or(watch.name, str::to_owned);
    let is_approved = || cx.store().read(|db| Ok(db.entry(id)?.state == EntryState::Approved));
    let sources = Vec::from_iter(watch.sources.iter().map(NewSource::at));
    let added = sources::with_sources(cx, &sources, |db| {
        decide(db, cx.clock().now(), (id, &watch), EntryState::Approved, "")?;
        let analyst = own_analyst(db, &watch)?;
        watches::new_watch(cx, db, WatchSpec { analyst, ..watch.spec() })
    });
    let already_done = match added {
        Err(_) if is_approved()? => true,
        added => added.map(|_| false)?,
    };
    let what = t!("Added “{}”. Its first run learns what is there.", watch.name);
    Ok(Some(Decision::new(id, DraftState::Done, watch.name, already_done, what)))
}

/// `None` if the entry is about something else.
pub fn reject(cx: &Context, id: EntryId, note: &str) -> Result<Option<Decision>> {
    let Some(watch) = cx.store().read(|db| db.proposal(id))? else { return Ok(None) };
    let already_done = cx.store().write(|db| match db.entry(id)?.state {
        EntryState::Rejected => Ok(true),
        _ => decide(db, cx.clock().now(), (id, &watch), EntryState::Rejected, note).map(|()| false),
    })?;
    let what = t!("Rejected. Nothing is watched.").into();
    Ok(Some(Decision::new(id, DraftState::Rejected, watch.name, already_done, what)))
}

/// Fails unless the entry is still pending.
fn decide(
    db: &Db,
    now: Time,
    (id, watch): (EntryId, &ProposedWatch),
    state: EntryState,
    note: &str,
) -> Result<()> {
    let entry = db.entry(id)?;
    if entry.state != EntryState::Pending {
        return Err(Error::conflict(t!("Entry {id} is {} already.", id, entry.state)));
    }
    db.set_entry_state(id, state)?;
    let event =
        if state == EntryState::Approved { AuditEvent::Approved } else { AuditEvent::Rejected };
    let target = t!("the proposed watch “{}”", watch.name);
    let record = AuditRecord::of(now, event, None, &target, note.into());
    db.add_audit(&AuditRecord { entry: Some(id), ..record })
}

/// Approving a folder is no consent to send its notes to a language model on another machine.
fn own_analyst(db: &Db, watch: &ProposedWatch) -> Result<Option<AnalystKind>> {
    let settings = db.settings()?;
    let would_leave = settings.analyst == Some(AnalystKind::Llm)
        && settings.llm.remote_host().is_some()
        && !watch.sources.iter().all(|it| web::is_address(it));
    let local = if db.app()?.model.is_some() { AnalystKind::OnDevice } else { AnalystKind::Rules };
    Ok(would_leave.then_some(local))
}
