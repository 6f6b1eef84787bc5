//! The tray app: a tray icon, a window and notifications around the engine. No product logic.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod dialogs;
mod icon;
mod menu;
mod mirror;
mod notifications;
mod system;
mod tray;
mod window;

use std::path::PathBuf;

use clap::Parser;
use tauri::{AppHandle, Manager, RunEvent};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};
use tidings_engine::api::{Engine, has_tray, run_if_worker};

use tidings_engine::t;

type Failure = Box<dyn std::error::Error>;

/// The Tidings tray app.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Where Tidings keeps its data [default: the platform's data folder]
    #[arg(long, env = "TIDINGS_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Open the window, and do not only go to the tray
    #[arg(long)]
    open: bool,
}

impl Args {
    fn at_login(&self) -> Vec<String> {
        let data_dir = self.data_dir.iter().flat_map(std::path::absolute);
        // No platform's login item quotes its arguments, and only macOS keeps them apart.
        let quote = if cfg!(target_os = "macos") { "" } else { "\"" };
        data_dir.map(|it| format!("{quote}--data-dir={}{quote}", it.display())).collect()
    }
}

fn main() -> Result<(), Failure> {
    run_if_worker();
    let args = Args::parse();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::open(app, None)))
        .plugin(tauri_plugin_autostart::Builder::new().args(args.at_login()).build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .invoke_handler(commands::handler())
        .setup(move |app| {
            if let Err(error) = start(app.handle(), &args) {
                fail(app.handle(), &error.to_string());
            }
            Ok(())
        })
        .build(tauri::generate_context!())?;
    app.run(|_app, event| match event {
        // The last window has closed. Only Quit, which gives a code, ends the app.
        RunEvent::ExitRequested { code: None, api, .. } => api.prevent_exit(),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => window::open(_app, None),
        _ => {}
    });
    Ok(())
}

fn start(app: &AppHandle, args: &Args) -> Result<(), Failure> {
    let engine = Engine::open(args.data_dir.as_deref())?;
    engine.start_log()?;
    app.manage(engine.clone());
    notifications::listen(app)?;

    let tray = tray::Tray::new(app).inspect_err(|error| tracing::warn!("no tray: {error}")).ok();
    if args.open || tray.is_none() || !has_tray() || engine.status()?.watches.is_empty() {
        window::open(app, None);
    }
    mirror::start(app.clone(), tray);

    let (app, listener) = (app.clone(), engine.clone());
    tauri::async_runtime::spawn(async move { listener.stop_on_signal().await });
    tauri::async_runtime::spawn(async move {
        let served = async {
            engine.remove_example().await?;
            engine.serve(|_| {}).await?;
            engine.remove_example().await
        };
        match served.await {
            Ok(()) => app.exit(0),
            Err(error) => fail(&app, &error.to_string()),
        }
    });
    Ok(())
}

/// Says why the app cannot go on, and exits.
fn fail(app: &AppHandle, message: &str) {
    eprintln!("error: {message}");
    let dialog = app
        .dialog()
        .message(message)
        .title(t!("Tidings cannot go on"))
        .kind(MessageDialogKind::Error);
    dialog.show(|_| std::process::exit(1));
}

fn engine(app: &AppHandle) -> Engine {
    app.state::<Engine>().inner().clone()
}
