//! The window's commands that the tray process carries out, so that closing the window cuts off no
//! run, download or delivery.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::VariantNames;
use tidings_engine::api::{ActionId, Approval, Engine, EntryId, NewSource, Result, SourceId};

use crate::link::Answer;

#[derive(Deserialize, VariantNames)]
#[serde(tag = "command", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[strum(serialize_all = "snake_case")]
pub enum Work {
    Run { watch: Option<String> },
    Accept { watch: String, source: SourceId },
    Recalibrate { watch: String },
    AddQuestion { watch: String, text: String },
    EditSource { id: SourceId, source: Box<NewSource> },
    RemoveSource { id: SourceId },
    RemoveWatch { watch: String },
    InstallModel { from: Option<PathBuf> },
    TryAction { id: ActionId, dry_run: bool },
    Approve { id: EntryId, approval: Option<Approval> },
    Reject { id: EntryId, note: Option<String> },
    Undo { id: EntryId },
    BackUp { path: PathBuf },
    RestoreBackup { path: PathBuf },
}

impl Work {
    /// Whether the page may order it by this name. A backup's path comes only from a native dialog.
    pub fn is_for_the_page(command: &str) -> bool {
        Self::VARIANTS.contains(&command) && !matches!(command, "back_up" | "restore_backup")
    }

    async fn done_by(self, engine: &Engine) -> Answer {
        match self {
            Self::Run { watch } => answer(engine.run(watch.as_deref()).await),
            Self::Accept { watch, source } => answer(engine.accept(&watch, vec![source]).await),
            Self::Recalibrate { watch } => answer(engine.recalibrate(&watch).await),
            Self::AddQuestion { watch, text } => answer(engine.add_question(watch, text).await),
            Self::EditSource { id, source } => answer(engine.edit_source(id, *source).await),
            Self::RemoveSource { id } => answer(engine.remove_source(id).await),
            Self::RemoveWatch { watch } => answer(engine.remove_watch(&watch).await),
            Self::InstallModel { from } => answer(engine.install_model(from).await),
            Self::TryAction { id, dry_run } => answer(engine.try_action(id, dry_run).await),
            Self::Approve { id, approval } => {
                answer(engine.approve(id, approval.unwrap_or_default()).await)
            }
            Self::Reject { id, note } => answer(engine.reject(id, note.unwrap_or_default()).await),
            Self::Undo { id } => answer(engine.undo(id).await),
            Self::BackUp { path } => answer(engine.back_up(&path).await.map(|()| path)),
            Self::RestoreBackup { path } => answer(engine.restore_backup(&path).await),
        }
    }
}

/// There is an answer whatever goes wrong, so that the page never waits for ever.
pub async fn perform(engine: Engine, work: serde_json::Value) -> Answer {
    let work = Work::deserialize(work).map_err(|cause| cause.to_string())?;
    let done = tauri::async_runtime::spawn(async move { work.done_by(&engine).await });
    done.await.map_err(|cause| cause.to_string())?
}

fn answer(result: Result<impl Serialize>) -> Answer {
    result.map(|value| json!(value)).map_err(|error| json!(error))
}
