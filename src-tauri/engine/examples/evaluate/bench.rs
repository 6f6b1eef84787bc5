//! A throwaway data folder with one watch on a throwaway folder of notes.

use std::path::PathBuf;

use tidings_engine::api::{Brief, Engine, NewSource, RunReport, WatchSpec};

use crate::Result;

pub struct Bench {
    pub engine: Engine,
    pub notes: PathBuf,
    /// The questions that the model has answered so far.
    pub calls: usize,
    _folder: tempfile::TempDir,
}

impl Bench {
    pub fn new(analyst: &str) -> Result<Self> {
        Self::watching(None, analyst)
    }

    /// With `url` as its source in place of the notes.
    pub fn watching(url: Option<String>, analyst: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let notes = folder.path().join("notes");
        std::fs::create_dir(&notes)?;
        let engine = Engine::open(Some(&folder.path().join("data")))?;
        engine.set_setting("analyst", analyst)?;
        engine.add_watch(
            WatchSpec::named("evaluation"),
            &[NewSource::at(url.unwrap_or(notes.to_string_lossy().into()))],
            &[],
        )?;
        Ok(Self { engine, notes, calls: 0, _folder: folder })
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(std::fs::write(self.notes.join(name), text)?)
    }

    pub async fn run(&mut self) -> Result<Brief> {
        Ok(self.report().await?.brief.unwrap_or_default())
    }

    /// Fails rather than credit one analyst with another's work.
    pub async fn report(&mut self) -> Result<RunReport> {
        let report = self.engine.run(None).await?.pop().ok_or("the watch did not run")?;
        self.calls += report.usage.calls;
        let fallback = report.brief.as_ref().and_then(|brief| brief.fallback.clone());
        report.error.clone().or(fallback).map_or(Ok(report), |problem| Err(problem.into()))
    }
}
