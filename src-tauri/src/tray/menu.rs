//! The tray's menu: the decisions that wait, the latest entries, and the few things to do from here.

use tauri::menu::{Menu, MenuBuilder, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Wry};
use tidings_engine::api::{
    Engine, Entry, EntryId, EntryState, InboxQuery, Language, Later, Result, Shelf, Status,
};
use tidings_engine::t;

use super::window;

const SHOWN: usize = 4;
const LABEL_LIMIT: usize = 60;

/// All that the menu shows.
#[derive(Clone, PartialEq, Eq)]
pub struct Content {
    decisions: Vec<(EntryId, String)>,
    latest: Vec<(EntryId, String)>,
    paused: bool,
    language: Language,
}

impl Content {
    pub fn of(engine: &Engine, status: &Status) -> Result<Self> {
        let mut query = InboxQuery::default();
        (query.shelf, query.limit) = (Some(Shelf::Inbox), Some((status.badge + SHOWN) as u32));
        let entries = engine.inbox(&query)?;
        let newest = |pending| {
            let fitting =
                entries.iter().rev().filter(|it| (it.state == EntryState::Pending) == pending);
            fitting.take(SHOWN).map(|entry| (entry.id, label(entry))).collect()
        };
        let (paused, language) = (status.paused, status.language);
        Ok(Self { decisions: newest(true), latest: newest(false), paused, language })
    }

    pub fn build(&self, app: &AppHandle) -> tauri::Result<Menu<Wry>> {
        let mut menu = MenuBuilder::new(app).text("open", t!("Open Tidings")).separator();
        for (heading, entries) in [(t!("Decisions"), &self.decisions), (t!("Latest"), &self.latest)]
        {
            if !entries.is_empty() {
                menu = menu.item(&MenuItem::new(app, heading, false, None::<&str>)?);
                for (id, label) in entries {
                    menu = menu.text(format!("entry {id}"), label);
                }
                menu = menu.separator();
            }
        }
        menu = menu.text("check", t!("Check now"));
        menu = match self.paused {
            true => menu.text("resume", t!("Resume")),
            false => menu.item(
                &SubmenuBuilder::new(app, t!("Pause"))
                    .text("hour", t!("For an hour"))
                    .text("tomorrow", t!("Until tomorrow"))
                    .text("pause", t!("Until I resume"))
                    .build()?,
            ),
        };
        menu.separator().text("quit", t!("Quit")).build()
    }
}

/// In a menu, `&` marks a shortcut.
fn label(entry: &Entry) -> String {
    let dot = if entry.state == EntryState::Unread { "● " } else { "" };
    let cut = entry.title.chars().nth(LABEL_LIMIT).map(|_| '…');
    let title: String = entry.title.chars().take(LABEL_LIMIT).chain(cut).collect();
    format!("{dot}{}", title.replace('&', "&&"))
}

pub fn on_choice(app: &AppHandle, event: MenuEvent) {
    let (app, engine) = (app.clone(), crate::engine(app));
    super::spawn_work(&app.clone(), async move {
        let mut done = Ok(());
        match event.id().as_ref() {
            "check" => done = engine.run(None).await.map(drop),
            "hour" => done = engine.pause_until(Later::Hour).map(drop),
            "tomorrow" => done = engine.pause_until(Later::Tomorrow).map(drop),
            choice @ ("pause" | "resume") => done = engine.set_paused(None, choice == "pause"),
            "quit" => engine.stop(),
            choice => {
                let entry = choice.strip_prefix("entry ").and_then(|id| id.parse().ok());
                window::open(&app, entry.map(EntryId));
            }
        }
        if let Err(error) = done {
            tracing::error!("{error}");
        }
    });
}
