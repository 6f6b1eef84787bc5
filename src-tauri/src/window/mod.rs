//! The window's process. It reads and makes quick edits through an engine of its own.

mod commands;
mod dialogs;
mod system;
mod tray;

use tauri::{
    AppHandle, Builder, Context, Emitter, Manager, RunEvent, Url, WebviewUrl, WebviewWindowBuilder,
    Wry,
};
use tidings_engine::api::{Engine, EntryId};

use crate::Failure;
use crate::link::ToTray;

const LABEL: &str = "main";

pub fn run(app: Builder<Wry>, context: Context) -> Result<(), Failure> {
    let app = app.manage(tray::Tray::default()).invoke_handler(commands::handler()).setup(|app| {
        crate::set_up(app.handle(), start);
        Ok(())
    });
    let mut has_closed = false;
    app.build(context)?.run(move |app, event| match event {
        RunEvent::ExitRequested { .. } => {
            has_closed = true;
            tray::tell(&ToTray::Closed);
        }
        RunEvent::Exit => {
            if !has_closed {
                tray::tell(&ToTray::Quit);
            }
            if let Some(engine) = app.try_state::<Engine>()
                && let Err(error) = tauri::async_runtime::block_on(engine.remove_example())
            {
                tracing::error!("{error}");
            }
        }
        _ => {}
    });
    Ok(())
}

fn start(app: &AppHandle, _: Engine) -> Result<(), Failure> {
    let page = format!("index.html{}", crate::args(app).entry.map(route).unwrap_or_default());
    WebviewWindowBuilder::new(app, LABEL, WebviewUrl::App(page.into()))
        .title("Tidings")
        .inner_size(1120.0, 720.0)
        .min_inner_size(760.0, 520.0)
        .center()
        .on_navigation(is_own_page)
        .build()?;
    tray::listen(app.clone());
    Ok(())
}

fn show(app: &AppHandle, entry: Option<EntryId>) -> tauri::Result<()> {
    let Some(window) = app.get_webview_window(LABEL) else { return Ok(()) };
    entry.map_or(Ok(()), |entry| app.emit("navigate", route(entry)))?;
    window.unminimize()?;
    window.set_focus()
}

fn route(entry: EntryId) -> String {
    format!("#/inbox?entry={entry}")
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}
