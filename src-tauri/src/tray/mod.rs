//! The process that stays: it keeps the schedule, the icon and the notifications.

mod icon;
mod item;
mod menu;
mod mirror;
#[cfg_attr(windows, path = "toasts.rs")]
mod notifications;
mod window;

use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use tauri::async_runtime::{RwLock, block_on};
use tauri::{AppHandle, Builder, Context, Manager, RunEvent, Wry};
use tidings_engine::api::{Engine, has_tray};

use crate::{Args, Failure};

/// How long work may take to stop once the app must end. Windows waits five seconds at logoff.
const GRACE: Duration = Duration::from_secs(4);

/// Each piece of work shares this lock, so whoever has it alone knows that none is left.
#[derive(Default)]
struct Busy(Arc<RwLock<()>>);

pub fn run(app: Builder<Wry>, context: Context) -> Result<(), Failure> {
    let started_again = |app: &AppHandle, args: Vec<String>, _| {
        window::open(app, Args::try_parse_from(args).ok().and_then(|it| it.entry));
    };
    let app = app.plugin(tauri_plugin_single_instance::init(started_again));
    #[cfg(not(windows))]
    let app = app.plugin(tauri_plugin_notification::init());
    let app = app.manage(Busy::default()).manage(window::Window::default()).setup(|app| {
        // Only the window's process has an icon in the Dock.
        #[cfg(target_os = "macos")]
        app.set_activation_policy(tauri::ActivationPolicy::Accessory);
        crate::set_up(app.handle(), start);
        Ok(())
    });
    app.build(context)?.run(|app, event| match event {
        RunEvent::Exit => stop(app),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => window::open(app, None),
        _ => {}
    });
    Ok(())
}

fn start(app: &AppHandle, engine: Engine) -> Result<(), Failure> {
    if let Err(error) = notifications::listen(app) {
        tracing::warn!("a click on a notification will open nothing: {error}");
    }
    let &Args { open, entry, .. } = crate::args(app);
    let tray = item::Tray::new(app).inspect_err(|error| tracing::warn!("no tray: {error}")).ok();
    let is_hidden = tray.is_none() || !has_tray();
    if open || entry.is_some() || is_hidden || engine.status()?.watches.is_empty() {
        window::open(app, entry);
    }
    mirror::start(app.clone(), tray);

    let (handle, listener) = (app.clone(), engine.clone());
    tauri::async_runtime::spawn(async move { listener.stop_on_signal().await });
    spawn_work(app, async move {
        let served = async {
            // A window that was killed has left its example behind.
            engine.remove_example().await?;
            engine.serve(|_| {}).await
        };
        match served.await {
            Ok(()) => handle.exit(0),
            Err(error) => crate::fail(&handle, &error.to_string()),
        }
    });
    Ok(())
}

/// Starts work that the app waits for before it ends.
fn spawn_work(app: &AppHandle, work: impl Future<Output = ()> + Send + 'static) {
    let busy = app.state::<Busy>().0.clone();
    tauri::async_runtime::spawn(async move {
        let _busy = busy.read().await;
        work.await;
    });
}

/// Every way out leads here, also logging off, which asks nobody.
fn stop(app: &AppHandle) {
    if let Some(engine) = app.try_state::<Engine>() {
        engine.stop();
        let busy = app.state::<Busy>();
        _ = block_on(async { tokio::time::timeout(GRACE, busy.0.write()).await });
    }
}
