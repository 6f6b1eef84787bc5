//! The tray app: a tray icon, a window and notifications around the engine. No product logic.
//!
//! It is two processes of this program. The tray's stays and does all lasting work. The window's
//! ends when the window closes, which is the only way to get a web view's memory back.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod link;
mod login;
mod tray;
mod window;
mod work;

use std::path::PathBuf;

use clap::Parser;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};
use tidings_engine::api::{Engine, EntryId, run_if_worker};
use tidings_engine::t;

type Failure = Box<dyn std::error::Error>;

/// The Tidings tray app.
#[derive(Clone, Parser)]
#[command(version)]
struct Args {
    /// Where Tidings keeps its data [default: the platform's data folder]
    #[arg(long, env = "TIDINGS_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Open the window, and do not only go to the tray
    #[arg(long)]
    open: bool,
    /// Be the window of the tray process that is on the other end of standard input and output
    #[arg(long, hide = true)]
    window: bool,
    /// The entry to open
    #[arg(hide = true, value_parser = link::entry_at)]
    entry: Option<EntryId>,
}

fn main() -> Result<(), Failure> {
    run_if_worker();
    let (args, context) = (Args::parse(), tauri::generate_context!());
    let app = tauri::Builder::default().plugin(tauri_plugin_dialog::init()).manage(args.clone());
    if args.window { window::run(app, context) } else { tray::run(app, context) }
}

/// Opens the engine, and goes on with `start`. If either fails, the user is told why.
fn set_up(app: &AppHandle, start: fn(&AppHandle, Engine) -> Result<(), Failure>) {
    let started = || {
        let engine = Engine::open(args(app).data_dir.as_deref())?;
        engine.start_log()?;
        app.manage(engine.clone());
        start(app, engine)
    };
    if let Err(error) = started() {
        fail(app, &error.to_string());
    }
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

fn args(app: &AppHandle) -> &Args {
    app.state::<Args>().inner()
}

fn engine(app: &AppHandle) -> Engine {
    app.state::<Engine>().inner().clone()
}
