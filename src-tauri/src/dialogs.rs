//! The commands that need a native dialog. The window itself can reach no file.

use std::path::PathBuf;

use tauri::{State, Window, Wry, command};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};
use tidings_engine::api::{Engine, Export, Imported, Result};

#[command]
pub async fn pick_folder(window: Window) -> Option<PathBuf> {
    dialog(&window, "Choose a folder").blocking_pick_folder()?.into_path().ok()
}

/// Returns where the export was saved, unless the user cancelled.
#[command]
pub async fn export(
    window: Window,
    engine: State<'_, Engine>,
    what: Export,
) -> Result<Option<PathBuf>> {
    let dialog = dialog(&window, "Export").set_file_name(what.file_name());
    let path = dialog.blocking_save_file().and_then(|path| path.into_path().ok());
    path.map(|path| engine.export_to(&what, &path).map(|()| path)).transpose()
}

/// `None` if the user cancelled.
#[command]
pub async fn import_opml(
    window: Window,
    engine: State<'_, Engine>,
    watch: Option<String>,
) -> Result<Option<Imported>> {
    let path =
        dialog(&window, "Import OPML").blocking_pick_file().and_then(|path| path.into_path().ok());
    path.map(|path| engine.import_opml(&path, watch.as_deref())).transpose()
}

/// Starts at home. GTK would start at "Recent", where no path can be typed.
fn dialog(window: &Window, title: &str) -> FileDialogBuilder<Wry> {
    let home = std::env::home_dir().unwrap_or_default();
    window.dialog().file().set_parent(window).set_title(title).set_directory(home)
}
