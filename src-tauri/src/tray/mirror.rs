//! Keeps the tray, the window and the notifications in step with the data folder, whichever
//! process writes to it.

use std::time::Duration;

use serde_json::json;
use tauri::AppHandle;
use tidings_engine::api::{Engine, Progress, Result};

use super::item::Tray;
use super::{notifications, window};
use crate::Failure;
use crate::link::ToWindow;

const POLL: Duration = Duration::from_millis(500);

struct Mirror {
    app: AppHandle,
    tray: Option<Tray>,
    revision: Option<i64>,
    progress: Vec<Progress>,
    /// Why the last notification was not shown. The log has that once.
    refusal: Option<String>,
}

pub fn start(app: AppHandle, tray: Option<Tray>) {
    let mut mirror = Mirror { app, tray, revision: None, progress: Vec::new(), refusal: None };
    std::thread::spawn(move || {
        loop {
            if let Err(error) = mirror.update() {
                tracing::error!("cannot show the latest state: {error}");
            }
            std::thread::sleep(POLL);
        }
    });
}

impl Mirror {
    fn update(&mut self) -> Result<(), Failure> {
        let engine = crate::engine(&self.app);
        let progress = engine.progress();
        if progress != self.progress {
            window::tell(&self.app, ToWindow::Progress(json!(progress)));
            self.progress = progress;
        }

        let revision = Some(engine.revision()?);
        if self.revision != revision {
            // None of the three waits for another to work.
            window::tell(&self.app, ToWindow::Changed);
            let drawn = self.tray.as_mut().map(Tray::update).transpose();
            self.notify(&engine)?;
            self.revision = revision;
            drawn?;
        }
        Ok(())
    }

    /// What cannot be shown now is tried again after the next change.
    fn notify(&mut self, engine: &Engine) -> Result<()> {
        let mut refusal = None;
        engine.notify(|entry| {
            if refusal.is_none() {
                refusal = notifications::show(&self.app, entry).err().map(|it| it.to_string());
            }
            refusal.is_none()
        })?;
        if let Some(cause) = refusal.as_ref().filter(|_| refusal != self.refusal) {
            tracing::warn!("cannot show a notification: {cause}");
        }
        self.refusal = refusal;
        Ok(())
    }
}
