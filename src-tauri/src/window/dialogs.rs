//! The commands that need a native dialog. The window itself can reach no file.
//!
//! Each gives the page `null` if the user cancels.

use std::path::PathBuf;

use serde_json::{Value, json};
use tauri::{Manager, State, Window, Wry, command};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};
use tidings_engine::api::{Engine, Export, Imported, Result};
use tidings_engine::t;

use super::commands::chosen;
use super::tray;
use crate::link::Answer;

type Api<'a> = State<'a, Engine>;

#[command]
pub async fn pick_folder(window: Window) -> Option<PathBuf> {
    dialog(&window, t!("Choose a folder")).blocking_pick_folder()?.into_path().ok()
}

#[command]
pub async fn export(
    window: Window,
    engine: Api<'_>,
    example: Option<bool>,
    what: Export,
) -> Result<Option<PathBuf>> {
    let Some(path) = to_save(&window, t!("Export"), &what.file_name()) else { return Ok(None) };
    chosen(&engine, example).await?.export_to(&what, &path).map(|()| Some(path))
}

#[command]
pub async fn import_opml(
    window: Window,
    engine: Api<'_>,
    watch: Option<String>,
) -> Result<Option<Imported>> {
    let Some(path) = to_open(&window, t!("Import OPML")) else { return Ok(None) };
    engine.import_opml(&path, watch.as_deref()).map(Some)
}

#[command]
pub async fn import_watches(window: Window, engine: Api<'_>) -> Result<Option<Imported>> {
    to_open(&window, t!("Import watches")).map(|path| engine.import_watches(&path)).transpose()
}

#[command]
pub async fn back_up(window: Window) -> Answer {
    let Some(path) = to_save(&window, t!("Back up"), "tidings.backup") else {
        return Ok(Value::Null);
    };
    order_with(&window, "back_up", path).await
}

#[command]
pub async fn restore_backup(window: Window) -> Answer {
    let Some(path) = to_open(&window, t!("Restore a backup")) else { return Ok(Value::Null) };
    order_with(&window, "restore_backup", path).await
}

async fn order_with(window: &Window, command: &str, path: PathBuf) -> Answer {
    let path = serde_json::to_value(path).map_err(|cause| cause.to_string())?;
    tray::order(window.app_handle(), json!({"command": command, "path": path})).await
}

fn to_open(window: &Window, title: &str) -> Option<PathBuf> {
    dialog(window, title).blocking_pick_file()?.into_path().ok()
}

fn to_save(window: &Window, title: &str, name: &str) -> Option<PathBuf> {
    dialog(window, title).set_file_name(name).blocking_save_file()?.into_path().ok()
}

/// Starts at home. GTK would start at "Recent", where no path can be typed.
fn dialog(window: &Window, title: &str) -> FileDialogBuilder<Wry> {
    let home = std::env::home_dir().unwrap_or_default();
    window.dialog().file().set_parent(window).set_title(title).set_directory(home)
}
