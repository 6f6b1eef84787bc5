//! The tray's process, from the window's side.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use tauri::{AppHandle, Emitter, Manager, command};
use tokio::sync::oneshot;

use crate::link::{self, Answer, ToTray, ToWindow};

#[derive(Default)]
pub struct Tray(Mutex<Known>);

#[derive(Default)]
struct Known {
    progress: Option<Value>,
    last_id: u64,
    waiting: HashMap<u64, oneshot::Sender<Answer>>,
}

fn known(app: &AppHandle) -> MutexGuard<'_, Known> {
    app.state::<Tray>().inner().0.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the tray process is working on, which it may have begun before this window was opened.
#[command]
pub async fn progress(app: AppHandle) -> Value {
    known(&app).progress.clone().unwrap_or(json!([]))
}

/// If this fails, the tray process is gone, and [`listen`] ends this one.
pub fn tell(message: &ToTray) {
    _ = std::io::stdout().write_all(link::line(message).as_bytes());
}

/// Has the tray process do `work`.
pub async fn order(app: &AppHandle, work: Value) -> Answer {
    let (sender, answer) = oneshot::channel();
    let id = {
        let Known { last_id, waiting, .. } = &mut *known(app);
        *last_id += 1;
        waiting.insert(*last_id, sender);
        *last_id
    };
    tell(&ToTray::Do { id, work });
    answer.await.map_err(|cause| cause.to_string())?
}

/// Follows the tray process, and ends with it.
pub fn listen(app: AppHandle) {
    std::thread::spawn(move || {
        let lines = std::io::stdin().lines().map_while(Result::ok);
        for message in lines.flat_map(|line| serde_json::from_str(&line)) {
            if let Err(error) = heed(&app, message) {
                tracing::error!("cannot show the latest state: {error}");
            }
        }
        app.exit(0);
    });
}

fn heed(app: &AppHandle, message: ToWindow) -> tauri::Result<()> {
    match message {
        ToWindow::Show(entry) => super::show(app, entry),
        ToWindow::Changed => app.emit("changed", ()),
        ToWindow::Progress(now) => {
            known(app).progress = Some(now.clone());
            app.emit("progress", now)
        }
        ToWindow::Done { id, answer } => {
            known(app).waiting.remove(&id).map(|waiting| waiting.send(answer));
            Ok(())
        }
    }
}
