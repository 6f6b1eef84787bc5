//! Taking Tidings elsewhere: everything as a backup, or the watches as a file for people to read.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::sources::Imported;
use super::status::{self, WatchStatus};
use super::watches;
use crate::answer::standing::questions;
use crate::base::{Error, Guarded, Result};
use crate::context::Context;
use crate::domain::{Agency, Level, NewAction, NewSource, Origin, WatchSpec};
use crate::store::Backup;
use crate::target::FOLDER;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct PortableWatch {
    #[serde(flatten)]
    spec: WatchSpec,
    paused: bool,
    /// Apart from those of the intent.
    questions: Vec<String>,
    sources: Vec<NewSource>,
    actions: Vec<PortableAction>,
}

/// Only a folder can be one: any other target's address is a secret.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PortableAction {
    folder: String,
    agency: Agency,
    levels: Vec<Level>,
}

pub async fn restore_backup(cx: &Context, path: &Path) -> Result<PathBuf> {
    let path = path.to_owned();
    cx.blocking(move |cx| {
        let backup = Backup::open(&path, cx.data_dir())?;
        let watches = cx.store().read(|db| db.watches())?;
        let guarded = watches.iter().map(|it| Guarded::Watch(it.id)).chain(Guarded::drafts());
        let _turns: Vec<_> = guarded.map(|it| it.lock(cx.data_dir())).collect::<Result<_>>()?;
        let before = cx.store().restore(backup)?;
        super::settings::unset_lost_keys(cx).map(|()| before)
    })
    .await
}

pub fn import_watches(cx: &Context, path: &Path) -> Result<Imported> {
    let unusable = |cause: String| {
        Error::invalid(t!("{} is not a file of watches: {cause}.", path.display(), cause))
    };
    let file: Value = serde_json::from_str(&crate::base::file::read_text(path)?)
        .map_err(|cause| unusable(t!("it is not valid JSON at line {}", cause.line())))?;
    let watches = file["watches"].as_array();
    let watches = watches.ok_or_else(|| unusable(t!("it has no list named “watches”").into()))?;

    let mut imported = Imported::default();
    for (watch, number) in watches.iter().zip(1..) {
        match read(watch).and_then(|watch| import(cx, watch, &mut imported)) {
            Ok(Some(name)) => imported.watches.push(name),
            Ok(None) => imported.known += 1,
            Err(error) => imported.refused.push(t!("Watch {number}: {error}", number, error)),
        }
    }
    Ok(Imported { added: imported.watches.len(), ..imported })
}

fn import(cx: &Context, watch: PortableWatch, imported: &mut Imported) -> Result<Option<String>> {
    let PortableWatch { spec, paused, questions, sources, actions } = watch;
    let name = spec.name.trim().to_owned();
    if status::watch(cx, &name).is_ok() {
        return Ok(None);
    }
    let actions = actions.into_iter().map(|it| {
        let mut action = NewAction::new(it.folder, it.agency.min(Agency::Propose));
        (action.kind, action.permission.levels) = (Some(FOLDER.into()), it.levels);
        action
    });
    questions.iter().try_for_each(|text| questions::checked(text).map(drop))?;
    watches::add_watch(cx, spec, &sources, &Vec::from_iter(actions))?;
    let added = cx.store().read(|db| db.watch_named(&name))?;
    questions.iter().try_for_each(|text| questions::add(cx, &added, text).map(drop))?;
    imported.note_secrets(&sources);
    watches::set_paused(cx, Some(&name), paused).map(|()| Some(name))
}

pub fn watches_as_text(cx: &Context) -> Result<String> {
    let watches = status::status(cx)?.watches.into_iter().map(|watch| portable(cx, watch));
    let mut watches = json!(watches.collect::<Result<Vec<_>>>()?);
    drop_blanks(&mut watches);
    Ok(format!("{:#}\n", json!({"watches": watches})))
}

fn portable(cx: &Context, watch: WatchStatus) -> Result<PortableWatch> {
    let questions = cx.store().read(|db| db.questions(db.watch_named(&watch.spec.name)?.id))?;
    let questions = questions.into_iter().filter(|it| it.origin != Origin::Intent);
    let sources = watch.sources.iter().map(|source| NewSource {
        headers: source.spec.web().map(|web| web.headers_left_out()),
        ..source.settings()
    });
    let actions = watch.actions.into_iter().filter(|it| it.target.kind.as_str() == FOLDER);
    let actions = actions.map(|it| PortableAction {
        folder: it.target.location,
        agency: it.permission.agency,
        levels: it.permission.levels,
    });
    let (sources, actions) = (sources.collect(), actions.collect());
    let questions = questions.map(|it| it.text).collect();
    Ok(PortableWatch { spec: watch.spec, paused: watch.paused, questions, sources, actions })
}

/// A misspelt field would quietly be left at its default, and serde cannot refuse one beside `flatten`.
fn read(watch: &Value) -> Result<PortableWatch> {
    let stray = |given: &Value, blank: Value| {
        given.as_object()?.keys().find(|key| blank.get(key).is_none()).cloned()
    };
    let mut sources = watch["sources"].as_array().into_iter().flatten();
    match stray(watch, json!(PortableWatch::default()))
        .or_else(|| sources.find_map(|source| stray(source, json!(NewSource::default()))))
    {
        Some(field) => Err(Error::invalid(t!("There is no field “{field}”.", field))),
        None => PortableWatch::deserialize(watch).map_err(|it| Error::invalid(format!("{it}."))),
    }
}

/// Leaves out what is the default anyway.
fn drop_blanks(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(drop_blanks),
        Value::Object(fields) => fields.retain(|_, value| {
            drop_blanks(value);
            ![json!(null), json!(false), json!(""), json!([])].contains(value)
        }),
        _ => {}
    }
}
