//! A throwaway data folder with one watch on a throwaway folder of notes.

use std::path::PathBuf;

use tidings_engine::api::{Brief, Engine, NewSource, WatchSpec};

use crate::Result;

pub struct Bench {
    engine: Engine,
    pub notes: PathBuf,
    /// The questions that the model has answered so far.
    pub calls: usize,
    _folder: tempfile::TempDir,
}

impl Bench {
    pub fn new(analyst: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let notes = folder.path().join("notes");
        std::fs::create_dir(&notes)?;
        let engine = Engine::open(Some(&folder.path().join("data")))?;
        engine.set_setting("analyst", analyst)?;
        engine.add_watch(
            WatchSpec::named("evaluation"),
            &[NewSource::at(notes.to_string_lossy())],
            &[],
        )?;
        Ok(Self { engine, notes, calls: 0, _folder: folder })
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(std::fs::write(self.notes.join(name), text)?)
    }

    /// Fails rather than credit one analyst with another's work.
    pub async fn run(&mut self) -> Result<Brief> {
        let report = self.engine.run(None).await?.pop().ok_or("the watch did not run")?;
        self.calls += report.usage.calls;
        let brief = report.brief.unwrap_or_default();
        match report.error.or(brief.fallback.clone()) {
            Some(problem) => Err(problem.into()),
            None => Ok(brief),
        }
    }
}
