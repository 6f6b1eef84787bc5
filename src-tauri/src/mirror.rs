//! Keeps the tray, the window and the notifications in step with the data folder, whichever
//! process writes to it.

use std::time::Duration;

use tauri::{AppHandle, Emitter};
use tidings_engine::api::Progress;

use crate::tray::Tray;
use crate::{Failure, notifications};

const POLL: Duration = Duration::from_millis(500);

struct Mirror {
    app: AppHandle,
    tray: Option<Tray>,
    revision: Option<i64>,
    progress: Vec<Progress>,
}

pub fn start(app: AppHandle, tray: Option<Tray>) {
    let mut mirror = Mirror { app, tray, revision: None, progress: Vec::new() };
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
            self.app.emit("progress", &progress)?;
            self.progress = progress;
        }

        let revision = Some(engine.revision()?);
        if self.revision != revision {
            // None of the three waits for another to work.
            let emitted = self.app.emit("changed", ());
            let drawn = self.tray.as_mut().map(Tray::update).transpose();
            engine.notify(|entry| {
                let shown = notifications::show(&self.app, entry);
                shown
                    .inspect_err(|error| tracing::warn!("cannot show a notification: {error}"))
                    .is_ok()
            })?;
            self.revision = revision;
            emitted?;
            drawn?;
        }
        Ok(())
    }
}
