//! The window's process, from the tray's side.

use std::io;
use std::process::Stdio;
use std::sync::{Mutex, PoisonError};

use serde_json::json;
use tauri::{AppHandle, Manager};
use tidings_engine::api::{Engine, EntryId, own_program};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::link::{self, ToTray, ToWindow};
use crate::{Args, work};

/// The way to the last window. It is closed once that window is.
#[derive(Default)]
pub struct Window(Mutex<Option<UnboundedSender<ToWindow>>>);

/// Without a window, it does nothing.
pub fn tell(app: &AppHandle, message: ToWindow) {
    let window = app.state::<Window>().inner().0.lock().unwrap_or_else(PoisonError::into_inner);
    window.as_ref().map(|it| it.send(message));
}

/// Opens the window or brings it to the front, at `entry` if one is given.
pub fn open(app: &AppHandle, entry: Option<EntryId>) {
    let Some(engine) = app.try_state::<Engine>() else { return };
    let mut window = app.state::<Window>().inner().0.lock().unwrap_or_else(PoisonError::into_inner);
    if window.as_ref().is_some_and(|it| it.send(ToWindow::Show(entry)).is_ok()) {
        return;
    }
    let (app, (sender, outbox)) = (app.clone(), unbounded_channel());
    _ = sender.send(ToWindow::Progress(json!(engine.progress())));
    *window = Some(sender.clone());
    tauri::async_runtime::spawn(async move {
        let lived = async {
            let mut child = start(crate::args(&app), entry)?;
            // A broken pipe only says that the process has ended. Its status says how.
            _ = converse(&app, &mut child, sender, outbox).await;
            child.wait().await
        };
        match lived.await {
            Ok(status) if status.success() => {}
            Ok(status) => tracing::error!("the window has ended with {status}"),
            Err(error) => tracing::error!("cannot open the window: {error}"),
        }
    });
}

fn start(args: &Args, entry: Option<EntryId>) -> io::Result<Child> {
    // By its own name where it still has that, since the desktop finds a window's icon by it.
    let named = std::env::current_exe().ok().filter(|it| it.exists());
    let mut command = Command::new(named.map_or_else(own_program, Ok)?);
    command.arg("--window").args(entry.map(link::address_of));
    command.envs(args.data_dir.iter().map(|folder| ("TIDINGS_DATA_DIR", folder)));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
}

/// Returns once the window has closed.
async fn converse(
    app: &AppHandle,
    child: &mut Child,
    sender: UnboundedSender<ToWindow>,
    mut outbox: UnboundedReceiver<ToWindow>,
) -> io::Result<()> {
    let pipes = child.stdin.take().zip(child.stdout.take());
    let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    let listen = async {
        let mut lines = BufReader::new(output).split(b'\n');
        while let Some(line) = lines.next_segment().await? {
            match serde_json::from_slice(&line) {
                Ok(ToTray::Do { id, work }) => {
                    let (done, sender) = (work::perform(crate::engine(app), work), sender.clone());
                    super::spawn_work(app, async move {
                        _ = sender.send(ToWindow::Done { id, answer: done.await });
                    });
                }
                Ok(ToTray::Quit) => crate::engine(app).stop(),
                Ok(ToTray::Closed) => break,
                // The web view's libraries print there too.
                Err(_) => {}
            }
        }
        Ok(())
    };
    let speak = async {
        while let Some(message) = outbox.recv().await {
            input.write_all(link::line(&message).as_bytes()).await?;
        }
        Ok(())
    };
    tokio::select! {
        biased;
        ended = listen => ended,
        ended = speak => ended,
        // After a crash, the web view's own processes may keep the pipes open.
        ended = child.wait() => ended.map(drop),
    }
}
