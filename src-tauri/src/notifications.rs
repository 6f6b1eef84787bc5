//! Native notifications. They may be lost without a sign, so the inbox is the record.

use tauri::AppHandle;
use tauri_plugin_notification::{NotificationExt, Result};
use tidings_engine::api::{Entry, EntryId};

/// Makes a click on a notification open its entry. Only later notifications report clicks.
pub fn listen(app: &AppHandle) -> Result<()> {
    let handle = app.clone();
    app.notification().on_action(move |action| {
        let entry =
            action.notification().and_then(|clicked| clicked.extra().get("entry")?.as_i64());
        crate::window::open(&handle, entry.map(EntryId));
    })
}

pub fn show(app: &AppHandle, entry: &Entry) -> Result<()> {
    let title = entry.watch.as_deref().unwrap_or("Tidings");
    app.notification()
        .builder()
        .title(title)
        .body(as_text(&entry.title))
        .extra("entry", entry.id)
        .show()
}

/// Linux's notification daemons render markup in the body.
fn as_text(body: &str) -> String {
    match cfg!(any(windows, target_os = "macos")) {
        true => body.to_owned(),
        false => body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
    }
}
