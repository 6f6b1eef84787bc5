//! Reading and changing the settings.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::analyst::Choice;
use crate::base::{Result, Secret};
use crate::context::Context;
use crate::domain::AnalystKind;
use crate::domain::settings::{KEYS, is_secret, outdated_by, unusable};
use crate::store::Db;
use crate::text::narrow;

/// Watches whose notes would be sent to a language model on another machine.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Leaving {
    pub host: String,
    pub watches: Vec<String>,
}

pub fn settings(cx: &Context) -> Result<BTreeMap<String, String>> {
    let defaults = KEYS.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned()));
    let stored = cx.store().read(|db| db.stored_settings())?.into_iter();
    let shown =
        stored.filter(|it| unusable(it).is_none()).map(|(key, value)| {
            match Secret::parse(&value).filter(|_| is_secret(&key)) {
                Some(secret) => (key, t!("kept in {secret}", secret)),
                None => (key, value),
            }
        });
    Ok(defaults.chain(shown).collect())
}

pub fn set_settings(cx: &Context, mut changes: Vec<(String, String)>) -> Result<Vec<&'static str>> {
    check_changes(cx, &mut changes)?;
    for (_, value) in changes.iter_mut().filter(|(key, it)| is_secret(key) && !it.is_empty()) {
        *value = serde_json::json!(Secret::keep(cx.data_dir(), value)?).to_string();
    }
    let (outdated, before, after) = cx.store().write(|db| {
        let before = db.stored_settings()?;
        Ok((change(db, &changes)?, before, db.stored_settings()?))
    })?;
    let replaced = before.iter().filter(|it| is_secret(&it.0) && !after.contains(it));
    replaced.filter_map(|(_, it)| Secret::parse(it)).for_each(|it| it.forget(cx.data_dir()));
    cx.follow_language().map(|_| outdated)
}

/// A backup names its keys and does not have them, so they may be gone by the time it is restored.
pub fn unset_lost_keys(cx: &Context) -> Result<()> {
    let is_lost =
        |value: &str| Secret::parse(value).is_some_and(|it| it.reveal(cx.data_dir()).is_err());
    let mut lost = cx.store().read(|db| db.stored_settings())?;
    lost.retain(|(key, value)| is_secret(key) && is_lost(value));
    cx.store().write(|db| lost.iter().try_for_each(|(key, _)| db.remove_setting(key)))
}

pub fn notes_leaving(cx: &Context, mut changes: Vec<(String, String)>) -> Result<Option<Leaving>> {
    check_changes(cx, &mut changes)?;
    changes.retain(|(key, _)| !is_secret(key));
    cx.store().rehearse(|db| {
        let before = leaving(db)?;
        change(db, &changes)?;
        let Some(mut after) = leaving(db)? else { return Ok(None) };
        let known = before.filter(|before| before.host == after.host);
        after.watches.retain(|it| !known.iter().any(|known| known.watches.contains(it)));
        Ok(Some(after).filter(|after| !after.watches.is_empty()))
    })
}

/// An empty value also removes what is stored under a key that this version does not know.
fn check_changes(cx: &Context, changes: &mut [(String, String)]) -> Result<()> {
    let stored = cx.store().read(|db| db.stored_settings())?;
    changes.iter_mut().try_for_each(|change| {
        change.1 = match is_secret(&change.0) || change.0 == "pages.browser" {
            true => change.1.trim().to_owned(),
            false => narrow(change.1.trim()),
        };
        let is_stray = stored.iter().any(|it| it.0 == change.0 && unusable(it).is_some());
        let refusal = unusable(change).filter(|_| !(is_stray && change.1.is_empty()));
        refusal.map_or(Ok(()), |error| Err(error.of_setting(&change.0)))
    })
}

fn change(db: &Db, changes: &[(String, String)]) -> Result<Vec<&'static str>> {
    let outdated = outdated_by(&db.stored_settings()?, changes);
    outdated.iter().try_for_each(|key| db.remove_setting(key))?;
    for change @ (key, value) in changes {
        match unusable(change) {
            Some(_) => db.remove_setting(key)?,
            None => db.set_setting(key, value)?,
        }
    }
    Ok(outdated)
}

fn leaving(db: &Db) -> Result<Option<Leaving>> {
    let Some(host) = db.settings()?.llm.remote_host() else { return Ok(None) };
    let mut watches = Vec::new();
    for watch in db.watches()? {
        if db.has_notes(watch.id)? && Choice::load(db, Some(&watch))?.analyst == AnalystKind::Llm {
            watches.push(watch.spec.name);
        }
    }
    Ok(Some(Leaving { host, watches }))
}
