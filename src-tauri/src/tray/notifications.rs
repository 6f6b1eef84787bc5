//! Notifications on Linux and macOS. They may be lost without a sign, so the inbox is the record.

use tauri::AppHandle;
use tauri_plugin_notification::NotificationExt;
use tidings_engine::api::{Entry, EntryId, has_notifications};

use crate::Failure;

/// Makes a click on a notification open its entry. Only later notifications report clicks.
pub fn listen(app: &AppHandle) -> Result<(), Failure> {
    let handle = app.clone();
    Ok(app.notification().on_action(move |action| {
        let entry =
            action.notification().and_then(|clicked| clicked.extra().get("entry")?.as_i64());
        super::window::open(&handle, entry.map(EntryId));
    })?)
}

pub fn show(app: &AppHandle, entry: &Entry) -> Result<(), Failure> {
    // The plugin sends in the background, and reports no failure.
    if !has_notifications() {
        return Err("nothing on this desktop shows them".into());
    }
    let title = entry.watch.as_deref().unwrap_or("Tidings");
    let notification = app.notification().builder().title(title).body(as_text(&entry.title));
    Ok(notification.extra("entry", entry.id).show()?)
}

/// Linux's notification daemons render markup in the body.
fn as_text(body: &str) -> String {
    match cfg!(target_os = "macos") {
        true => body.to_owned(),
        false => body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
    }
}
