//! Which analyst does the research. The rules always run first, and a model sees only what is left.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Result;
use crate::model::install;
use crate::settings::AnalystChoice;
use crate::store::Db;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Analyst {
    #[default]
    Rules,
    OnDevice,
}

/// The user's choice, as far as it can be met.
pub enum Setup {
    Rules,
    OnDevice(PathBuf),
    /// The user wants the model, and its files are not there.
    ModelMissing,
}

impl Setup {
    /// A model that another program left in the cache is used only if the user asks for `on-device`.
    pub fn load(db: &Db) -> Result<Self> {
        Ok(match (db.settings()?.analyst, db.app()?.model) {
            (AnalystChoice::Rules, _) | (AnalystChoice::Auto, None) => Self::Rules,
            (_, installed) => {
                let mut folders = installed.into_iter().chain([install::folder()]);
                folders
                    .find(|folder| install::is_complete(folder))
                    .map_or(Self::ModelMissing, Self::OnDevice)
            }
        })
    }
}
