use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use chrono::{DateTime, NaiveDateTime, TimeDelta, TimeZone};
use chrono_tz::Europe::Berlin;
use chrono_tz::Tz;
use tidings_engine::api::*;

/// A laptop in Berlin.
pub struct World {
    pub engine: Engine,
    folder: tempfile::TempDir,
    now: Arc<Mutex<Time>>,
}

impl World {
    /// At a local time such as "2027-01-04 09:00".
    pub fn at(local: &str) -> Self {
        let local = NaiveDateTime::parse_from_str(local, "%Y-%m-%d %H:%M").unwrap();
        let now = Arc::new(Mutex::new(Berlin.from_local_datetime(&local).unwrap().to_utc()));
        let folder = tempfile::tempdir().unwrap();
        Self { engine: open(folder.path().join("data"), &now), folder, now }
    }

    pub fn restart(&mut self) {
        self.engine = open(self.path("data"), &self.now);
    }

    pub fn now(&self) -> DateTime<Tz> {
        self.now.lock().unwrap().with_timezone(&Berlin)
    }

    pub fn wait(&self, time: TimeDelta) {
        *self.now.lock().unwrap() += time;
    }

    /// Lets `hours` pass, then ticks once.
    pub async fn after(&self, hours: i64) -> Vec<RunReport> {
        self.wait(TimeDelta::hours(hours));
        self.engine.tick().await.unwrap()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn write(&self, relative: &str, text: &str) {
        std::fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        std::fs::write(self.path(relative), text).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        std::fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// Adds an hourly watch on the folder of the same name.
    pub fn watch(&self, name: &str, adjust: impl FnOnce(&mut WatchSpec)) {
        let mut spec = WatchSpec::named(name);
        spec.schedule = Schedule::Every("1h".into());
        adjust(&mut spec);
        self.engine
            .add_watch(spec, &[NewSource::at(self.path(name).to_str().unwrap())], &[])
            .unwrap();
    }

    pub fn entries(&self, kind: EntryKind) -> Vec<Entry> {
        let entries = self.engine.inbox(&InboxQuery::default()).unwrap();
        entries.into_iter().filter(|entry| entry.kind == kind).collect()
    }

    /// Every finding that an entry has told, as "was → now", "+ new" or "- withdrawn".
    pub fn told(&self) -> Vec<String> {
        let outlines = self
            .entries(EntryKind::Brief)
            .into_iter()
            .map(|entry| self.engine.entry(entry.id).unwrap().outline.unwrap());
        let rows = outlines.flat_map(|outline| outline.sections).flat_map(|section| section.rows);
        let findings =
            rows.flat_map(|row| row.findings).map(|(kind, finding)| match (kind, finding.was) {
                (_, Some(was)) => format!("{} → {}", was.quote, finding.cited.quote),
                (SectionKind::Withdrawn, _) => format!("- {}", finding.cited.quote),
                _ => format!("+ {}", finding.cited.quote),
            });
        findings.collect()
    }

    /// The entries that pop up now.
    pub fn notifications(&self) -> Vec<Entry> {
        let mut shown = Vec::new();
        let show = |entry: &Entry| {
            shown.push(entry.clone());
            true
        };
        self.engine.notify(show).unwrap();
        shown
    }

    /// Runs SQL behind the engine's back, to inject a fault.
    pub fn sql(&self, sql: &str) {
        rusqlite::Connection::open(self.path("data/tidings.db"))
            .unwrap()
            .execute_batch(sql)
            .unwrap();
    }
}

fn open(data_dir: PathBuf, now: &Arc<Mutex<Time>>) -> Engine {
    let now = now.clone();
    let clock = Clock::new(Berlin, move || *now.lock().unwrap());
    let engine = Engine::open_with_clock(&data_dir, clock).unwrap();
    engine.set_setting("language", "en").unwrap();
    // Files have the real time, which the simulated one may pass through.
    engine.set_setting("folders.settle", "0s").unwrap();
    engine
}
