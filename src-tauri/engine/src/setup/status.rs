//! What is set up, and how it is faring.

use chrono::TimeDelta;
use serde::Serialize;
use ts_rs::TS;

use crate::action::{Action, with_recipients};
use crate::analyst::Choice;
use crate::base::{Guarded, Language, Result, Time};
use crate::context::Context;
use crate::domain::{AnalystKind, Fallback, Watch, WatchSpec, WatchedSource};
use crate::store::Db;

/// How late a shift may be before its watch counts as overdue.
const GRACE: TimeDelta = TimeDelta::minutes(15);

/// A run that has lasted this long is taken to hang, also if no shift has had to wait for it yet.
const LONGEST_RUN: TimeDelta = TimeDelta::hours(2);

#[derive(Clone, Debug, Serialize, TS)]
pub struct Status {
    /// No watch that should be running is overdue or failing, or has an unseen source.
    pub healthy: bool,
    pub paused: bool,
    /// When the pause ends by itself, if it does.
    pub paused_until: Option<Time>,
    /// Whether an app or a daemon is keeping the schedule.
    pub scheduling: bool,
    /// When the schedule was last kept, to the minute.
    pub heartbeat: Option<Time>,
    /// Unread `notify` and `alert` entries, pending decisions, and one for an unread digest.
    pub badge: usize,
    pub sources_unseen: usize,
    /// Set while no web source can be reached.
    pub offline_since: Option<Time>,
    /// How much of the daily quota is spent.
    pub interruptions_today: u32,
    /// The analysts that cannot work, and why.
    pub fallbacks: Vec<Fallback>,
    pub tokens_today: usize,
    /// Where entries are forwarded to.
    pub forwards: Vec<Action>,
    pub language: Language,
    pub watches: Vec<WatchStatus>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct WatchStatus {
    #[serde(flatten)]
    pub spec: WatchSpec,
    pub paused: bool,
    /// `None` during a pause.
    pub next_run: Option<Time>,
    pub overdue: bool,
    pub running: bool,
    /// Why the last run failed, if it did.
    pub error: Option<String>,
    pub pending: usize,
    /// How many of its conflicts are open.
    pub conflicts: usize,
    /// Its own choice, or else the one that the settings make.
    pub analyst_in_use: AnalystKind,
    /// The other machines that its changed text is sent to: by its analyst, its actions or forwarding.
    pub sends_to: Vec<String>,
    pub sources: Vec<WatchedSource>,
    pub actions: Vec<Action>,
}

impl WatchStatus {
    pub(crate) fn is_healthy(&self) -> bool {
        let is_unseen = self.sources.iter().any(|source| source.outage.is_some());
        self.paused || !(is_unseen || self.overdue || self.error.is_some())
    }
}

pub fn status(cx: &Context) -> Result<Status> {
    let scheduling = Guarded::Scheduler.is_held(cx.data_dir())?;
    let language = cx.follow_language()?;
    cx.store().read(|db| {
        let app = db.app()?;
        let watches = db.watches()?.into_iter().map(|watch| status_of(cx, db, watch, app.paused));
        let watches = watches.collect::<Result<Vec<_>>>()?;
        let active = watches.iter().filter(|watch| !watch.paused);
        let sources_unseen = active
            .flat_map(|watch| &watch.sources)
            .filter(|source| source.outage.is_some())
            .count();
        Ok(Status {
            healthy: watches.iter().all(WatchStatus::is_healthy),
            paused: app.paused,
            paused_until: app.paused_until,
            scheduling,
            heartbeat: app.heartbeat,
            badge: db.badge()?.count(),
            sources_unseen,
            offline_since: db.offline_since()?,
            interruptions_today: db.interruptions_on(cx.clock().today())?,
            fallbacks: db
                .fallbacks()?
                .into_iter()
                .filter(|fallback| {
                    watches.iter().any(|it| {
                        it.analyst_in_use == fallback.analyst
                            || fallback.analyst == AnalystKind::OnDevice
                    })
                })
                .collect(),
            forwards: db.actions(None)?.into_iter().map(Action::from).collect(),
            tokens_today: db.spent_on(cx.clock().today())?,
            language,
            watches,
        })
    })
}

pub fn watch(cx: &Context, name: &str) -> Result<WatchStatus> {
    cx.store().read(|db| status_of(cx, db, db.watch_named(name)?, db.app()?.paused))
}

fn status_of(cx: &Context, db: &Db, watch: Watch, all_paused: bool) -> Result<WatchStatus> {
    let (clock, active) = (cx.clock(), !all_paused && !watch.paused);
    let overdue_since = watch.grid.overdue_since(&watch.spec.schedule, clock)?;
    let (choice, actions) = (Choice::load(db, Some(&watch))?, db.actions(Some(watch.id))?);
    let (running_since, skipped_since) = db.running_since(watch.id)?.unzip();
    let exceeds = |since: Option<Time>, limit| since.is_some_and(|it| clock.now() - it > limit);
    Ok(WatchStatus {
        analyst_in_use: choice.in_effect(),
        sends_to: with_recipients(choice.recipients(), actions.iter().chain(&db.actions(None)?)),
        paused: watch.paused,
        next_run: watch.grid.next(&watch.spec.schedule, clock)?.filter(|_| active),
        overdue: active
            && (exceeds(skipped_since.flatten().or(overdue_since), GRACE)
                || exceeds(running_since, LONGEST_RUN)),
        running: running_since.is_some(),
        error: db.last_error(watch.id)?,
        pending: db.pending(watch.id)?,
        conflicts: db.count_open_conflicts(watch.id)?,
        sources: db.sources(watch.id)?,
        actions: actions.into_iter().map(Action::from).collect(),
        spec: watch.spec,
    })
}
