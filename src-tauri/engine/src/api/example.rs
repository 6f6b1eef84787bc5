//! Five days of a watch on sample notes, in an engine and a folder of their own. Nothing of it
//! reaches the user's data, so removing the folder leaves no trace.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use chrono::{Local, TimeDelta};
use serde::Serialize;
use ts_rs::TS;

use super::{
    Agency, AnalystKind, Clock, Engine, EntryId, Error, InboxQuery, NewAction, NewSource, Result,
    Schedule, WatchSpec,
};
use crate::answer::standing::questions;

const DAYS: i64 = 5;

/// Where the example's story stands.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    pub day: i64,
    pub days: i64,
    /// What happened to the notes, and what Tidings made of it.
    pub caption: String,
    /// The entry to look at, if the day left one.
    pub entry: Option<EntryId>,
}

pub(super) struct Example {
    engine: Engine,
    /// Its clock reads this, so that the last day is today.
    day: Arc<AtomicI64>,
    scene: Option<Scene>,
}

impl Engine {
    /// Begins the example, or plays its next day.
    pub async fn play_example(&self) -> Result<Scene> {
        let mut slot = self.example.lock().await;
        let example = match &mut *slot {
            Some(example) => example,
            none => none.insert(Example::begin(self)?),
        };
        match example.scene.clone().filter(|scene| scene.day == DAYS) {
            Some(last) => Ok(last),
            None => example.play().await,
        }
    }

    /// `None` unless the example has begun in this process.
    pub async fn scene(&self) -> Option<Scene> {
        self.example.lock().await.as_ref()?.scene.clone()
    }

    /// The example's own engine.
    pub async fn example(&self) -> Result<Self> {
        let engine = self.example.lock().await.as_ref().map(|it| it.engine.clone());
        let engine = engine.ok_or_else(|| Error::not_found(t!("The example has been removed.")))?;
        self.share_language(&engine).map(|()| engine)
    }

    /// A process has one language, so both engines must agree on it.
    fn share_language(&self, other: &Self) -> Result<()> {
        let language = &self.settings()?["language"];
        if other.settings()?["language"] == *language {
            Ok(())
        } else {
            other.set_setting("language", language).map(drop)
        }
    }

    /// Also clears away what an earlier process left of one.
    pub async fn remove_example(&self) -> Result<()> {
        if let Some(Example { engine, .. }) = self.example.lock().await.take() {
            // The user may have given it secrets, which are kept outside its folder.
            for watch in engine.status()?.watches {
                engine.remove_watch(&watch.spec.name).await?;
            }
        }
        clear(&folder(self))
    }
}

impl Example {
    fn begin(host: &Engine) -> Result<Self> {
        let (folder, day) = (folder(host), Arc::new(AtomicI64::new(0)));
        clear(&folder)?;
        let (now, today) = (host.cx.clock().clone(), day.clone());
        let time = move || now.now() - TimeDelta::days(DAYS - today.load(Ordering::Relaxed));
        let engine = Engine::open_with_clock(&folder.join("data"), Clock::new(Local, time))?;
        host.share_language(&engine)?;
        engine.set_setting("folders.settle", "0s")?;

        let example = Self { engine, day, scene: None };
        example.write("harbor.md", &harbor(20, 30))?;
        // A week after the third day.
        let shutdown = host.cx.clock().today() + TimeDelta::days(3 + 7 - DAYS);
        example.write("relay.md", &t!("# Relay\n\nThe Relay API shuts down on {}.\n", shutdown))?;
        let spec = WatchSpec {
            intent: t!("Prices and shutdowns").into(),
            schedule: Schedule::Every("1d".into()),
            analyst: Some(AnalystKind::Rules),
            ..WatchSpec::named(t!("Vendors"))
        };
        let mut action = NewAction::new(folder.join("briefs").to_string_lossy(), Agency::Propose);
        action.permission.levels = vec![super::Level::Major];
        let notes = NewSource::at(example.notes().to_string_lossy());
        example.engine.add_watch(spec, &[notes], &[action])?;
        let cx = &example.engine.cx;
        let watch = cx.store().read(|db| db.watch_named(t!("Vendors")))?;
        questions::add(cx, &watch, t!("How much does the Pro plan cost?"))?;
        Ok(example)
    }

    async fn play(&mut self) -> Result<Scene> {
        let day = self.day.fetch_add(1, Ordering::Relaxed) + 1;
        let caption = match day {
            1 => t!(
                "Tidings reads a folder of notes about a vendor, and answers your question from them."
            ),
            2 => {
                self.write("harbor.md", &harbor(20, 30).replace("\n- ", "\n\n- "))?;
                t!("Somebody reformats the note. That is no news, so there is no entry.")
            }
            3 => {
                self.write(
                    "osaka.md",
                    t!("# Harbor in Osaka\n\nA region in Osaka opens in March.\n"),
                )?;
                t!(
                    "A note is added. It can wait, so it goes into the digest, which also reminds you of a shutdown that is a week away. Dates lists all that is coming."
                )
            }
            4 => {
                self.write("harbor.md", &harbor(35, 7))?;
                t!(
                    "Two figures change. That moves the answer to your question, so Tidings interrupts, and proposes to publish the brief."
                )
            }
            _ => {
                clear(&self.notes())?;
                t!(
                    "The folder's drive is unplugged. Tidings says so, and concludes nothing from it."
                )
            }
        };
        let before = self.engine.inbox(&InboxQuery::default())?.len();
        self.engine.run(None).await?;
        let digest = if day == 3 { self.engine.digest()?.entry } else { None };
        let entry =
            digest.or(self.engine.inbox(&InboxQuery::default())?.get(before).map(|it| it.id));
        Ok(self.scene.insert(Scene { day, days: DAYS, caption: caption.into(), entry }).clone())
    }

    fn notes(&self) -> PathBuf {
        self.engine.data_dir().with_file_name("notes")
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.notes().join(name);
        std::fs::create_dir_all(self.notes())
            .and_then(|()| std::fs::write(&path, text))
            .map_err(|cause| Error::io("write", &path, cause))
    }
}

fn harbor(price: u32, days: u32) -> String {
    t!(
        "# Harbor\n\n## Pro plan\n\n- The Pro plan costs ${price} a month.\n- Backups are kept for {days} days.\n- Support answers within one working day.\n",
        price,
        days
    )
}

fn folder(host: &Engine) -> PathBuf {
    host.data_dir().join("example")
}

fn clear(folder: &Path) -> Result<()> {
    match folder.exists() {
        true => std::fs::remove_dir_all(folder).map_err(|cause| Error::io("remove", folder, cause)),
        false => Ok(()),
    }
}
