use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::{Analyst, Engine, Progress, Result, Step};
use crate::action;
use crate::model::install;
use crate::research::{OnDevice, Setup};

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct ModelStatus {
    /// The model's name on the hub.
    pub name: String,
    /// The size of the download.
    pub bytes: u64,
    /// Where it is, if it is installed.
    pub path: Option<PathBuf>,
    /// Which analyst the next run would use.
    pub analyst: Analyst,
    /// The other machines that this analyst sends changed text to.
    pub sends_to: Vec<String>,
    /// Whether that includes notes. They go to another machine only once `llm` has been chosen.
    pub sends_notes: bool,
    /// The language model's machine, if that is another one, whether or not it is in use.
    pub remote_host: Option<String>,
    /// The machines that entries are forwarded to, and that actions send briefs to.
    pub briefs_go_to: Vec<String>,
}

impl Engine {
    pub fn model(&self) -> Result<ModelStatus> {
        let (setup, installed, actions) = self
            .store()
            .read(|db| Ok((Setup::load(db, None)?, db.app()?.model, db.all_actions()?)))?;
        let (analyst, sends_to) = (setup.in_effect(), setup.recipients());
        let remote_host = setup.settings.llm.remote_host();
        let path = match setup.on_device {
            OnDevice::At(path) => Some(path),
            _ => installed.filter(|path| install::is_complete(path)),
        };
        Ok(ModelStatus {
            name: install::REPOSITORY.into(),
            bytes: install::SIZE,
            path,
            analyst,
            sends_to,
            sends_notes: remote_host.is_some() && setup.settings.analyst == Some(Analyst::Llm),
            remote_host,
            briefs_go_to: action::with_recipients(Vec::new(), &actions),
        })
    }

    /// Downloads the on-device model, or copies it `from` a folder, verifies it and turns it on.
    pub async fn install_model(&self, from: Option<PathBuf>) -> Result<ModelStatus> {
        self.blocking(move |engine| {
            let megabytes = |bytes: u64| (bytes / 1_000_000) as usize;
            let installed = install::install(from.as_deref(), |bytes| {
                let (done, total) = (megabytes(bytes), megabytes(install::SIZE));
                engine.step(
                    None,
                    Progress {
                        subject: t!("the model").into(),
                        step: Step::Installing,
                        done,
                        total,
                    },
                )
            });
            engine.end_progress(None);
            let path = installed?;
            engine.store().write(|db| {
                if db.settings()?.analyst == Some(Analyst::Rules) {
                    db.set_setting("analyst", "auto")?;
                }
                db.set_model(&path)
            })?;
            engine.model()
        })
        .await
    }
}
