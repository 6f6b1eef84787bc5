//! Adding, changing, trying and removing actions and forwards.

use serde::Serialize;
use ts_rs::TS;

use crate::action::{Action, ladder, payload};
use crate::base::{ActionId, Error, ErrorCode, Result, Secret, WatchId};
use crate::context::Context;
use crate::domain::{
    Agency, AuditEvent, AuditRecord, Level, NewAction, Payload, Permission, StoredAction,
};
use crate::store::Db;
use crate::target::{self, Access, Courier, Form, recognise};

/// What an action would send or, after a test, has sent.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Trial {
    pub destination: String,
    /// The very characters.
    pub wire: String,
    pub sent: bool,
}

pub fn add_action(cx: &Context, watch: &str, action: &NewAction) -> Result<Action> {
    set_action(cx, Some(cx.store().read(|db| db.watch_named(watch))?.id), action)
}

pub fn add_forward(cx: &Context, to: &NewAction) -> Result<Action> {
    let (spec, _) = recognise(&to.target, to.kind.as_ref())?;
    if !matches!(target::form(&spec)?, Form::Message | Form::Data) {
        return Err(Error::invalid(t!(
            "Entries can be forwarded only by mail, to a webhook or to a messaging service, such as Slack or ntfy."
        )));
    }
    let permission =
        Permission { agency: Agency::Act, waive_approval: true, ..Permission::default() };
    set_action(cx, None, &NewAction { permission, ..to.clone() })
}

pub fn action(cx: &Context, watch: Option<&str>, target: &str) -> Result<Action> {
    let typed = recognise(target, None).ok().map(|(target, _)| target.location);
    let is_it = |it: &StoredAction| {
        [&it.target.location, &it.id.to_string()]
            .iter()
            .any(|&name| name == target || Some(name) == typed.as_ref())
    };
    let actions = cx.store().read(|db| {
        db.actions(watch.map(|name| db.watch_named(name)).transpose()?.map(|it| it.id))
    })?;
    actions.into_iter().find(is_it).map(Action::from).ok_or_else(|| {
        Error::not_found(t!("There is no such target. `tidings action list` shows them."))
    })
}

pub fn set_permission(cx: &Context, id: ActionId, permission: &Permission) -> Result<Action> {
    cx.store().write(|db| {
        let action = db.action(id)?;
        action.watch.ok_or_else(|| {
            Error::conflict(t!("Forwarding has no agency. Remove it to stop it."))
        })?;
        // A later step up must not send anything on the strength of an old waiver.
        let waive_approval =
            permission.waive_approval && permission.agency >= action.permission.agency;
        db.save_action(id, &action.target, &Permission { waive_approval, ..permission.clone() })?;
        note_permission(cx, db, id)
    })
}

pub fn remove_action(cx: &Context, id: ActionId) -> Result<()> {
    let action = cx.store().write(|db| {
        let action = db.action(id)?;
        ladder::cover_queue(db, cx.clock().now(), &action, true)?;
        db.add_audit(&record_of(cx, db, &action, AuditEvent::Removed, String::new())?)?;
        db.remove_action(id).map(|()| action)
    })?;
    action.target.secret.inspect(|secret| secret.forget(cx.data_dir()));
    Ok(())
}

pub async fn try_action(cx: &Context, id: ActionId, dry_run: bool) -> Result<Trial> {
    cx.blocking(move |cx| {
        let (action, payload) = cx.store().read(|db| {
            let action = db.action(id)?;
            sample(cx, db, &action, dry_run).map(|payload| (action, payload))
        })?;
        let trial = Trial {
            destination: target::destination(&action.target, &payload)?,
            wire: target::wire(&action.target, &payload)?,
            sent: !dry_run,
        };
        if dry_run {
            return Ok(trial);
        }
        let courier = Courier::new(&action.target, cx.http(), cx.data_dir())?;
        let failure = courier.send(&payload).err().map(|cause| cause.to_string());
        cx.store().write(|db| {
            let record = record_of(
                cx,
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

pub fn set_action(cx: &Context, watch: Option<WatchId>, new: &NewAction) -> Result<Action> {
    let (mut target, url) = recognise(&new.target, new.kind.as_ref())?;
    let existing = |db: &Db, location: &str| {
        Ok(db.actions(watch)?.into_iter().find(|it| it.target.location == location))
    };
    if let Some(url) = url {
        let old: Option<StoredAction> = cx.store().read(|db| existing(db, &target.location))?;
        if let (None, Some(old)) = (&new.kind, &old) {
            target.kind = old.target.kind.clone();
        }
        let kept = || Access::of(&old?.target, cx.data_dir()).ok()?.token;
        let token = new
            .token
            .as_deref()
            .map(|it| it.trim().to_owned())
            .or_else(kept)
            .filter(|it| !it.is_empty());
        target.secret = Some(Secret::keep(
            cx.data_dir(),
            &serde_json::json!(Access { url, token }).to_string(),
        )?);
    }
    let saved = cx.store().write(|db| {
        let old = existing(db, &target.location)?;
        let id = match &old {
            Some(old) => {
                let permission =
                    if new.keeps_permission { &old.permission } else { &new.permission };
                db.save_action(old.id, &target, permission).map(|()| old.id)?
            }
            None => db.add_action(watch, &target, &new.permission)?,
        };
        Ok((note_permission(cx, db, id)?, old))
    });
    let unused =
        saved.as_ref().map_or(Some(&target), |(_, old)| old.as_ref().map(|old| &old.target));
    unused.and_then(|target| target.secret.as_ref()).inspect(|secret| secret.forget(cx.data_dir()));
    saved.map(|(action, _)| action)
}

fn note_permission(cx: &Context, db: &Db, id: ActionId) -> Result<Action> {
    let action = db.action(id)?;
    let Permission { levels, waive_approval, .. } = &action.permission;
    if levels.is_empty() || levels.contains(&Level::None) {
        return Err(Error::invalid(t!(
            "An action is triggered by major briefs, minor ones or both."
        )));
    }
    let levels = Vec::from_iter(levels.iter().map(|it| it.name())).join(t!(" and "));
    let said = t!(
        "for {levels} briefs{}",
        levels,
        if *waive_approval { t!(", approval waived") } else { "" }
    );
    db.add_audit(&record_of(cx, db, &action, AuditEvent::Set, said)?)?;
    ladder::cover_queue(db, cx.clock().now(), &action, false).map(|()| action.into())
}

fn record_of(
    cx: &Context,
    db: &Db,
    action: &StoredAction,
    event: AuditEvent,
    result: String,
) -> Result<AuditRecord> {
    let watch = action.watch.map(|watch| db.watch(watch)).transpose()?;
    let record =
        AuditRecord::of(cx.clock().now(), event, watch.as_ref(), &action.target.location, result);
    Ok(AuditRecord { agency: Some(action.permission.agency), ..record })
}

fn sample(
    cx: &Context,
    db: &Db,
    StoredAction { target, watch, .. }: &StoredAction,
    of_latest_brief: bool,
) -> Result<Payload> {
    if let Some(watch) = watch.filter(|_| of_latest_brief)
        && let Some(id) = db.latest_told_brief(watch)?
    {
        let (watch, (brief, _)) = (db.watch(watch)?, db.brief(id)?);
        return payload::of_brief(db, target, cx.clock(), &watch, id, &brief);
    }
    payload::test(target, cx.clock())
}
