//! A throwaway data folder with one watch, on a throwaway folder of notes or on a URL.

use std::path::PathBuf;

use tidings_engine::api::{Brief, Engine, NewSource, RunReport, WatchSpec};

use crate::model::{asked, completion, sound_reply};
use crate::site::Site;
use crate::{Args, Result};

pub struct Bench {
    pub engine: Engine,
    pub notes: PathBuf,
    /// The questions or calls that a model has answered so far.
    pub calls: usize,
    /// The findings for which the language model gave no usable answer.
    pub fallbacks: usize,
    analyst: String,
    _stand_in: Site,
    _folder: tempfile::TempDir,
}

impl Bench {
    pub const WATCH: &str = "evaluation";

    pub fn new(args: &Args, analyst: &str) -> Result<Self> {
        Self::watching(args, None, analyst)
    }

    pub fn watching(args: &Args, url: Option<String>, analyst: &str) -> Result<Self> {
        let (folder, stand_in) = (tempfile::tempdir()?, Site::new());
        let notes = folder.path().join("notes");
        std::fs::create_dir(&notes)?;
        stand_in.as_model(|request| {
            completion(request, &sound_reply(&asked(request), |_, _, _| {}).to_string(), None)
        });

        let engine = Engine::open(Some(&folder.path().join("data")))?;
        let unbounded =
            ["budget.daily-tokens=1000000000".into(), "budget.run-tokens=1000000000".into()];
        let own = [format!("llm.base-url={}", stand_in.url("")), "llm.model=stand-in".into()];
        for setting in
            unbounded.iter().chain(if args.set.is_empty() { &own[..] } else { &args.set })
        {
            let (key, value) = setting.split_once('=').ok_or("a setting is KEY=VALUE")?;
            engine.set_setting(key, value)?;
        }
        engine.set_setting("analyst", analyst)?;
        let source = NewSource::at(url.unwrap_or(notes.to_string_lossy().into()));
        engine.add_watch(WatchSpec::named(Self::WATCH), &[source], &[])?;
        Ok(Self {
            engine,
            notes,
            calls: 0,
            fallbacks: 0,
            analyst: analyst.into(),
            _stand_in: stand_in,
            _folder: folder,
        })
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(std::fs::write(self.notes.join(name), text)?)
    }

    pub async fn run(&mut self) -> Result<Brief> {
        Ok(self.report().await?.brief.unwrap_or_default())
    }

    /// The baseline goes without a report, and nothing is left waiting for the language model.
    pub async fn report(&mut self) -> Result<RunReport> {
        let is_baseline = self.engine.watch(Self::WATCH)?.sources[0].last_seen.is_none();
        self.engine.set_setting("analyst", if is_baseline { "rules" } else { &self.analyst })?;
        let report = self.engine.run(None).await?.pop().ok_or("the watch did not run")?;
        (self.calls, self.fallbacks) =
            (self.calls + report.usage.calls, self.fallbacks + report.pending);
        if report.pending > 0 {
            self.engine.set_setting("analyst", "rules")?;
            self.engine.run(None).await?;
        }
        // The rules must not be taken for the on-device model.
        let fallback = report
            .brief
            .as_ref()
            .and_then(|brief| brief.fallback.clone())
            .filter(|_| report.pending == 0);
        report.error.clone().or(fallback).map_or(Ok(report), |problem| Err(problem.into()))
    }
}
