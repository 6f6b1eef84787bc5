use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::{Analyst, Engine, Progress, Result, Step};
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
}

impl Engine {
    pub fn model(&self) -> Result<ModelStatus> {
        let (setup, installed) =
            self.store().read(|db| Ok((Setup::load(db, None)?, db.app()?.model)))?;
        let (analyst, sends_to) = (setup.in_effect(), setup.recipients());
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
