//! Taking Tidings elsewhere: everything as a backup, or the watches as a file for people to read.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Agency, Engine, Error, ErrorCode, Imported, Level, NewAction, NewSource, Result, TargetKind,
    WatchSpec, WatchStatus,
};
use crate::lock::Guarded;
use crate::store::Backup;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct PortableWatch {
    #[serde(flatten)]
    spec: WatchSpec,
    paused: bool,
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

/// As [`Engine::restore_backup`], and also where the database cannot be opened, which is when a
/// backup is needed most.
pub async fn restore_backup(data_dir: Option<&Path>, path: &Path) -> Result<PathBuf> {
    let restored = async { Engine::open(data_dir)?.restore_backup(path).await };
    match restored.await {
        Err(error)
            if matches!(error.code(), ErrorCode::DatabaseDamaged | ErrorCode::DatabaseTooNew) =>
        {
            let data_dir = super::or_the_platforms(data_dir)?;
            Backup::open(path, &data_dir)?.replace_file(&data_dir)
        }
        restored => restored,
    }
}

impl Engine {
    /// Copies everything but secrets to `path`, as of one moment. Other processes may be at work.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        let path = path.to_owned();
        self.blocking(move |engine| engine.store().back_up(&path)).await
    }

    /// Replaces everything with the backup at `path`, once no watch is running and nothing is being
    /// sent. Returns the file that has what was there before.
    pub async fn restore_backup(&self, path: &Path) -> Result<PathBuf> {
        let path = path.to_owned();
        self.blocking(move |engine| {
            let backup = Backup::open(&path, engine.data_dir())?;
            let watches = engine.store().read(|db| db.watches())?;
            let guarded = watches.iter().map(|it| Guarded::Watch(it.id)).chain(Guarded::drafts());
            let _turns: Vec<_> =
                guarded.map(|it| it.lock(engine.data_dir())).collect::<Result<_>>()?;
            engine.store().restore(backup)
        })
        .await
    }

    /// Adds the watches of a file that [`Export::Watches`](super::Export::Watches) wrote. Those whose
    /// name is taken stay as they are. A file cannot give leave, so its actions propose at most.
    pub fn import_watches(&self, path: &Path) -> Result<Imported> {
        let unusable = |cause: String| {
            Error::invalid(t!("{} is not a file of watches: {cause}.", path.display(), cause))
        };
        let file: Value = serde_json::from_str(&crate::file::read_text(path)?)
            .map_err(|cause| unusable(cause.to_string()))?;
        let watches = file["watches"].as_array();
        let watches =
            watches.ok_or_else(|| unusable(t!("it has no list named “watches”").into()))?;

        let mut imported = Imported::default();
        for (watch, number) in watches.iter().zip(1..) {
            match read(watch).and_then(|watch| self.import(watch, &mut imported)) {
                Ok(Some(name)) => imported.watches.push(name),
                Ok(None) => imported.known += 1,
                Err(error) => imported.refused.push(t!("Watch {number}: {error}", number, error)),
            }
        }
        Ok(Imported { added: imported.watches.len(), ..imported })
    }

    fn import(&self, watch: PortableWatch, imported: &mut Imported) -> Result<Option<String>> {
        let PortableWatch { spec, paused, sources, actions } = watch;
        let name = spec.name.trim().to_owned();
        if self.watch(&name).is_ok() {
            return Ok(None);
        }
        let actions = actions.into_iter().map(|it| {
            let mut action = NewAction::new(it.folder, it.agency.min(Agency::Propose));
            (action.kind, action.leave.levels) = (Some(TargetKind::Folder), it.levels);
            action
        });
        self.add_watch(spec, &sources, &Vec::from_iter(actions))?;
        imported.note_secrets(&sources);
        self.set_paused(Some(&name), paused).map(|()| Some(name))
    }

    pub(super) fn watches_as_text(&self) -> Result<String> {
        let mut watches = json!(Vec::from_iter(self.status()?.watches.into_iter().map(portable)));
        drop_blanks(&mut watches);
        Ok(format!("{:#}\n", json!({"watches": watches})))
    }
}

fn portable(watch: WatchStatus) -> PortableWatch {
    let sources = watch.sources.iter().map(|source| NewSource {
        headers: source.spec.web().map(|web| web.headers_left_out()),
        ..source.settings()
    });
    let actions = watch.actions.into_iter().filter(|it| it.target.kind == TargetKind::Folder);
    let actions = actions.map(|it| PortableAction {
        folder: it.target.location,
        agency: it.leave.agency,
        levels: it.leave.levels,
    });
    let (sources, actions) = (sources.collect(), actions.collect());
    PortableWatch { spec: watch.spec, paused: watch.paused, sources, actions }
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
