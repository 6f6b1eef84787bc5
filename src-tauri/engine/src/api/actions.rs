use serde::Serialize;
use ts_rs::TS;

use super::{
    Action, ActionId, Agency, Approval, AuditEvent, AuditRecord, Cause, Decision, DraftState,
    Engine, EntryId, Error, ErrorCode, Leave, Level, NewAction, Payload, Result, Secret, Target,
};
use crate::action::target::{Access, Attempt, Courier, file_name};
use crate::action::{self, decide, ladder};
use crate::id::WatchId;
use crate::store::Db;

/// What an action would send or, after a test, has sent.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Trial {
    pub destination: String,
    /// The very characters.
    pub wire: String,
    pub sent: bool,
}

impl Engine {
    /// Adds an action, or sets the leave of the one that has this target.
    pub fn add_action(&self, watch: &str, action: &NewAction) -> Result<Action> {
        self.set_action(Some(self.store().read(|db| db.watch_named(watch))?.id), action)
    }

    /// Forwards notices, alerts and digests to a webhook from now on. The leave in `to` is not used.
    pub fn add_forward(&self, to: &NewAction) -> Result<Action> {
        if Target::recognise(&to.target, to.kind)?.0.kind.can_be_undone() {
            return Err(Error::invalid(t!(
                "Entries can be forwarded to a webhook, Slack, Discord, Feishu or ntfy."
            )));
        }
        let leave = Leave { agency: Agency::Act, waive_approval: true, ..Leave::default() };
        self.set_action(None, &NewAction { leave, ..to.clone() })
    }

    /// The action of `watch`, or without one the forward, that `target` names: as it was typed, as it
    /// is shown, or by its id.
    pub fn action(&self, watch: Option<&str>, target: &str) -> Result<Action> {
        let typed = Target::recognise(target, None).ok().map(|(target, _)| target.location);
        let is_it = |it: &Action| {
            [&it.target.location, &it.id.to_string()]
                .iter()
                .any(|&name| name == target || Some(name) == typed.as_ref())
        };
        let actions = self.store().read(|db| {
            db.actions(watch.map(|name| db.watch_named(name)).transpose()?.map(|it| it.id))
        })?;
        actions.into_iter().find(is_it).ok_or_else(|| {
            Error::not_found(t!("There is no such target. `tidings action list` shows them."))
        })
    }

    /// A step down also covers the drafts that are queued.
    pub fn set_leave(&self, id: ActionId, leave: &Leave) -> Result<Action> {
        self.store().write(|db| {
            let action = db.action(id)?;
            action.watch.ok_or_else(|| {
                Error::conflict(t!("Forwarding has no agency. Remove it to stop it."))
            })?;
            db.save_action(id, &action.target, leave)?;
            self.note_leave(db, id)
        })
    }

    /// Also for a forward. What it has queued is cancelled.
    pub fn remove_action(&self, id: ActionId) -> Result<()> {
        let action = self.store().write(|db| {
            let action = db.action(id)?;
            ladder::cover_queue(db, self.clock().now(), &action, true)?;
            db.add_audit(&self.record_of(db, &action, AuditEvent::Removed, String::new())?)?;
            db.remove_action(id).map(|()| action)
        })?;
        action.target.secret.inspect(|secret| secret.forget(self.data_dir()));
        Ok(())
    }

    /// A dry run shows what the watch's latest brief would send. Otherwise a test message is sent.
    pub async fn try_action(&self, id: ActionId, dry_run: bool) -> Result<Trial> {
        self.blocking(move |engine| {
            let (action, payload) = engine.store().read(|db| {
                let action = db.action(id)?;
                engine.sample(db, &action, dry_run).map(|payload| (action, payload))
            })?;
            let trial = Trial {
                destination: action.target.destination(&payload),
                wire: action.target.wire(&payload),
                sent: !dry_run,
            };
            if dry_run {
                return Ok(trial);
            }
            let failure = match Courier::new(&action.target, engine.http(), engine.data_dir())?
                .send(&payload)
            {
                Attempt::Arrived(_) => None,
                Attempt::Failed(cause) | Attempt::Unknown(cause) => Some(cause),
            };
            engine.store().write(|db| {
                let record = engine.record_of(
                    db,
                    &action,
                    AuditEvent::Tested,
                    failure.clone().unwrap_or("sent".into()),
                )?;
                db.add_audit(&AuditRecord { payload: Some(trial.wire.clone()), ..record })
            })?;
            failure.map_or(Ok(trial), |cause| Err(Error::new(ErrorCode::Action, cause)))
        })
        .await
    }

    /// Carries out a proposal or an approval, once however often it is asked.
    pub async fn approve(&self, id: EntryId, approval: Approval) -> Result<Decision> {
        let Some((watch, decision)) = self.decide_gate(id, DraftState::Done, "")? else {
            return self.blocking(move |engine| decide::approve(engine, id, &approval)).await;
        };
        if !decision.already_done {
            self.run_each(vec![watch], Cause::User).await?;
        }
        Ok(decision)
    }

    /// The note goes into the audit record.
    pub async fn reject(&self, id: EntryId, note: String) -> Result<Decision> {
        match self.decide_gate(id, DraftState::Rejected, &note)? {
            Some((_, decision)) => Ok(decision),
            None => self.blocking(move |engine| decide::reject(engine, id, &note)).await,
        }
    }

    /// Takes back the action that the entry recorded or was approved for.
    pub async fn undo(&self, id: EntryId) -> Result<Decision> {
        self.blocking(move |engine| decide::undo(engine, id)).await
    }

    /// The newest records, of one watch or of all, oldest first. A removed watch's are found by the
    /// name that it had, while no other has that.
    pub fn audit(&self, watch: Option<&str>, limit: Option<u32>) -> Result<Vec<AuditRecord>> {
        self.store().read(|db| db.audit_records(watch, limit))
    }

    fn decide_gate(
        &self,
        id: EntryId,
        wanted: DraftState,
        note: &str,
    ) -> Result<Option<(WatchId, Decision)>> {
        self.store().write(|db| crate::run::decide_gate(db, self.clock().now(), id, wanted, note))
    }

    pub(super) fn set_action(&self, watch: Option<WatchId>, new: &NewAction) -> Result<Action> {
        let (mut target, url) = Target::recognise(&new.target, new.kind)?;
        let existing = |db: &Db, location: &str| {
            Ok(db.actions(watch)?.into_iter().find(|it| it.target.location == location))
        };
        if let Some(url) = url {
            let old: Option<Action> = self.store().read(|db| existing(db, &target.location))?;
            target.kind =
                new.kind.or(old.as_ref().map(|old| old.target.kind)).unwrap_or(target.kind);
            let kept = || Access::of(&old?.target, self.data_dir()).ok()?.token;
            let token = new
                .token
                .as_deref()
                .map(|it| it.trim().to_owned())
                .or_else(kept)
                .filter(|it| !it.is_empty());
            target.secret = Some(Secret::keep(
                self.data_dir(),
                &serde_json::json!(Access { url, token }).to_string(),
            )?);
        }
        let saved = self.store().write(|db| {
            let old = existing(db, &target.location)?;
            let id = match &old {
                Some(old) => db.save_action(old.id, &target, &new.leave).map(|()| old.id)?,
                None => db.add_action(watch, &target, &new.leave)?,
            };
            Ok((self.note_leave(db, id)?, old))
        });
        let unused =
            saved.as_ref().map_or(Some(&target), |(_, old)| old.as_ref().map(|old| &old.target));
        unused
            .and_then(|target| target.secret.as_ref())
            .inspect(|secret| secret.forget(self.data_dir()));
        saved.map(|(action, _)| action)
    }

    fn note_leave(&self, db: &Db, id: ActionId) -> Result<Action> {
        let action = db.action(id)?;
        let Leave { levels, waive_approval, .. } = &action.leave;
        if levels.is_empty() || levels.contains(&Level::None) {
            return Err(Error::invalid(t!(
                "An action is triggered by major briefs, minor ones or both."
            )));
        }
        let levels = Vec::from_iter(levels.iter().map(Level::to_string)).join(t!(" and "));
        let said = t!(
            "for {levels} briefs{}",
            levels,
            if *waive_approval { t!(", approval waived") } else { "" }
        );
        db.add_audit(&self.record_of(db, &action, AuditEvent::Set, said)?)?;
        ladder::cover_queue(db, self.clock().now(), &action, false).map(|()| action)
    }

    fn record_of(
        &self,
        db: &Db,
        action: &Action,
        event: AuditEvent,
        result: String,
    ) -> Result<AuditRecord> {
        let watch = action.watch.map(|watch| db.watch(watch)).transpose()?;
        let record = AuditRecord::of(
            self.clock().now(),
            event,
            watch.as_ref(),
            &action.target.location,
            result,
        );
        Ok(AuditRecord { agency: Some(action.leave.agency), ..record })
    }

    fn sample(
        &self,
        db: &Db,
        Action { target, watch, .. }: &Action,
        real: bool,
    ) -> Result<Payload> {
        if let Some(watch) = watch.filter(|_| real)
            && let Some(id) = db.latest_told_brief(watch)?
        {
            let (watch, (brief, _)) = (db.watch(watch)?, db.brief(id)?);
            return action::payload_for(db, target, self.clock(), &watch, id, &brief);
        }
        let name = match target.kind {
            super::TargetKind::Folder => file_name(self.clock().today(), "test", <_>::default()),
            _ => t!("A test from Tidings").into(),
        };
        Ok(Payload::new(
            target,
            ("test", self.clock().now()),
            &name,
            t!("If you can read this, Tidings can reach you here.\n").into(),
            <_>::default(),
        ))
    }
}
