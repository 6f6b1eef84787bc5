//! The commands that reach the rest of the desktop: the browser, the editor and the login items.

use tauri::{AppHandle, State, Url, command};
use tidings_engine::api::{ClaimId, Engine};
use tidings_engine::t;

use crate::login;

/// Opens a web address in the user's browser. Any other scheme could start a program.
#[command]
pub async fn open_link(url: Url) -> Result<(), String> {
    if !matches!(url.scheme(), "http" | "https") {
        return Err(t!("Only http and https links are opened.").into());
    }
    tauri_plugin_opener::open_url(url, None::<&str>).map_err(cannot_open)
}

/// Opens the note that makes a claim. The window names no path, so it can open nothing else.
#[command]
pub async fn open_note(
    engine: State<'_, Engine>,
    example: Option<bool>,
    claim: ClaimId,
    item: String,
) -> Result<(), String> {
    let passage =
        super::commands::chosen(&engine, example).await.and_then(|it| it.passage(claim, &item));
    let file = passage.map_err(cannot_open)?.and_then(|passage| passage.file);
    let file = file.ok_or(t!("The source no longer says this."))?;
    tauri_plugin_opener::open_path(file, None::<&str>).map_err(cannot_open)
}

fn cannot_open(cause: impl std::fmt::Display) -> String {
    t!("It cannot be opened: {cause}", cause)
}

#[command]
pub async fn starts_at_login(app: AppHandle) -> bool {
    login::item(crate::args(&app)).is_ok_and(|item| item.is_enabled().unwrap_or(false))
}

#[command]
pub async fn set_starts_at_login(app: AppHandle, on: bool) -> Result<(), String> {
    login::item(crate::args(&app))
        .and_then(|item| Ok(if on { item.enable() } else { item.disable() }?))
        .map_err(|cause| t!("The login items cannot be changed: {cause}", cause))
}
