//! The one window. It exists only while it is open, so that the tray app stays small.

use tauri::{AppHandle, Emitter, Manager, Url, WebviewUrl, WebviewWindowBuilder};
use tidings_engine::api::EntryId;

const LABEL: &str = "main";

/// Opens the window or brings it to the front, at `entry` if one is given.
pub fn open(app: &AppHandle, entry: Option<EntryId>) {
    let app = app.clone();
    // On Windows, building a window inside an event handler deadlocks.
    tauri::async_runtime::spawn(async move {
        if let Err(error) = show(&app, entry.map(|id| format!("#/inbox?entry={id}"))) {
            tracing::error!("cannot open the window: {error}");
        }
    });
}

fn show(app: &AppHandle, route: Option<String>) -> tauri::Result<()> {
    if let Some(window) = app.get_webview_window(LABEL) {
        route.map_or(Ok(()), |route| app.emit("navigate", route))?;
        window.unminimize()?;
        return window.set_focus();
    }
    let page = format!("index.html{}", route.unwrap_or_default());
    WebviewWindowBuilder::new(app, LABEL, WebviewUrl::App(page.into()))
        .title("Tidings")
        .inner_size(1120.0, 720.0)
        .min_inner_size(760.0, 520.0)
        .center()
        .on_navigation(is_own_page)
        .build()
        .map(drop)
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}
