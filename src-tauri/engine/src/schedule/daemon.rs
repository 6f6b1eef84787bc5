//! Keeps the schedule until the engine is stopped.

use std::collections::HashMap;
use std::time::Duration;

use tokio::task::JoinHandle;

use super::events::Events;
use super::tick;
use crate::action::outbox;
use crate::base::{Error, ErrorCode, Guarded, Language, Lock, Result, WatchId};
use crate::context::Context;
use crate::domain::Cause;
use crate::inbox::dates;
use crate::run::{self, RunReport, survey};

/// Timers stand still while a laptop sleeps, so the wall clock is asked again and again instead.
const PULSE: Duration = Duration::from_secs(1);

/// The wait after a fault that could not even be recorded, such as a full disk.
const AFTER_FAULT: Duration = Duration::from_secs(30);

/// The wait after a survey has failed, which may well fail again at the same place.
const AFTER_SURVEY_FAULT: Duration = Duration::from_hours(6);

type Task = JoinHandle<Result<Option<RunReport>>>;

pub async fn serve(cx: &Context, on_run: impl Fn(RunReport)) -> Result<()> {
    let mut daemon = Daemon {
        cx: cx.clone(),
        lead: None,
        events: Events::default(),
        tasks: HashMap::new(),
        sending: None,
        surveying: None,
    };
    while !cx.is_stopping() {
        let pulsed;
        (daemon, pulsed) = tokio::task::spawn_blocking(move || {
            let pulsed = daemon.pulse();
            (daemon, pulsed)
        })
        .await?;
        let finished =
            daemon.tasks.extract_if(|_, task| task.is_finished()).map(|(_, task)| task).collect();
        let wait = match collect(finished, &on_run).await.and(pulsed) {
            Ok(()) => PULSE,
            // All that it did from here on would be written to a file that nobody can open.
            Err(error) if error.code() == ErrorCode::DatabaseGone => {
                tracing::error!("{error}");
                cx.stop();
                return Err(error);
            }
            Err(error) => {
                tracing::error!("{error}");
                AFTER_FAULT
            }
        };
        tokio::select! {
            () = tokio::time::sleep(wait) => {}
            () = cx.stopped() => {}
        }
    }
    for task in [daemon.sending, daemon.surveying].into_iter().flatten() {
        task.await?;
    }
    collect(daemon.tasks.into_values().collect(), &on_run).await
}

async fn collect(tasks: Vec<Task>, on_run: &impl Fn(RunReport)) -> Result<()> {
    let mut outcome = Ok(());
    for task in tasks {
        outcome = outcome.and(task.await?.map(|report| report.into_iter().for_each(on_run)));
    }
    outcome
}

struct Daemon {
    cx: Context,
    /// Held by the one process that schedules. The others wait to take over.
    lead: Option<Lock>,
    events: Events,
    tasks: HashMap<WatchId, Task>,
    /// Apart from the pulse, which a slow target must not hold up.
    sending: Option<JoinHandle<()>>,
    /// It begins only while no watch is running.
    surveying: Option<JoinHandle<()>>,
}

impl Daemon {
    fn pulse(&mut self) -> Result<()> {
        let cx = self.cx.clone();
        cx.store().check_in_place()?;
        if self.lead.is_none() {
            self.lead = Guarded::Scheduler.try_lock(cx.data_dir())?;
        }
        if self.lead.is_none() {
            return Ok(());
        }

        for watch in tick::due_watches(&cx)? {
            if self.tasks.contains_key(&watch) {
                run::skip_shift(&cx, watch)?;
            } else {
                self.start(watch, Cause::Schedule);
            }
        }
        let (sources, settings) =
            cx.store().read(|db| Ok((db.active_folders()?, db.settings()?)))?;
        Language::of(settings.language).adopt();
        self.events.follow(&sources);
        for watch in self.events.settled(settings.settle, |watch| !self.tasks.contains_key(&watch))
        {
            self.start(watch, Cause::Edit);
        }
        // The morning's catch-up runs belong in the morning's digest, and may move a date.
        if self.tasks.values().all(Task::is_finished) {
            dates::remind(&cx)?;
            tick::digest_if_due(&cx)?;
            self.survey()?;
        }
        if self.sending.as_ref().is_none_or(JoinHandle::is_finished) && outbox::has_work(&cx)? {
            let send =
                move || outbox::flush(&cx).unwrap_or_else(|error| tracing::error!("{error}"));
            self.sending = Some(tokio::task::spawn_blocking(send));
        }
        Ok(())
    }

    fn survey(&mut self) -> Result<()> {
        let cx = self.cx.clone();
        let is_idle = self.surveying.as_ref().is_none_or(JoinHandle::is_finished);
        if is_idle && cx.store().read(survey::unsurveyed)?.is_some() {
            self.surveying = Some(tokio::spawn(async move {
                let done = cx.blocking(|cx| Error::contain(|| survey::go_on(cx))).await;
                if let Some(error) = done.err().filter(|it| it.code() != ErrorCode::Stopped) {
                    tracing::error!("{error}");
                    _ = tokio::time::timeout(AFTER_SURVEY_FAULT, cx.stopped()).await;
                }
            }));
        }
        Ok(())
    }

    fn start(&mut self, watch: WatchId, cause: Cause) {
        self.tasks
            .insert(watch, tokio::spawn(run::supervise(self.cx.clone(), watch, cause.into())));
    }
}
