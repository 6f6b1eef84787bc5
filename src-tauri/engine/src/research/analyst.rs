//! Which analyst does the research. The rules always run first, and a model sees only what is left.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Result;
use crate::http::{self, link};
use crate::model::install;
use crate::settings::Settings;
use crate::store::Db;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Analyst {
    #[default]
    Rules,
    OnDevice,
    Llm,
}

impl Analyst {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rules => t!("the rules"),
            Self::OnDevice => t!("the on-device model"),
            Self::Llm => t!("the language model"),
        }
    }
}

/// The user's choice, and what stands behind it.
pub struct Setup {
    pub analyst: Analyst,
    pub on_device: OnDevice,
    pub settings: Settings,
}

pub enum OnDevice {
    Unwanted,
    At(PathBuf),
    /// The user wants the model, and its files are not there.
    Missing,
}

impl Setup {
    /// `own` is a watch's choice, which comes before the setting. An on-device model that another
    /// program left in the cache is used only if the user asks for `on-device`.
    pub fn load(db: &Db, own: Option<Analyst>) -> Result<Self> {
        let (settings, installed) = (db.settings()?, db.app()?.model);
        let analyst = own.or(settings.analyst).unwrap_or(match installed {
            _ if settings.llm.is_set_up() => Analyst::Llm,
            Some(_) => Analyst::OnDevice,
            None => Analyst::Rules,
        });
        let on_device = match (analyst, installed) {
            (Analyst::Rules, _) | (Analyst::Llm, None) => OnDevice::Unwanted,
            (_, installed) => {
                let mut folders = installed.into_iter().chain([install::folder()]);
                folders
                    .find(|folder| install::is_complete(folder))
                    .map_or(OnDevice::Missing, OnDevice::At)
            }
        };
        Ok(Self { analyst, on_device, settings })
    }

    pub fn in_effect(&self) -> Analyst {
        match (self.analyst, &self.on_device) {
            (Analyst::OnDevice, OnDevice::Missing) => Analyst::Rules,
            (analyst, _) => analyst,
        }
    }

    /// The other machines that changed text goes to: the model's, and the search provider's.
    pub fn recipients(&self) -> Vec<String> {
        let model = self
            .settings
            .llm
            .endpoint()
            .map(|(_, url)| url)
            .filter(|url| !http::is_this_machine(url));
        // A search server passes queries on, wherever it runs.
        let hosts =
            model.into_iter().chain(self.settings.search.base()).map(|url| link::host(&url));
        hosts.filter(|_| self.analyst == Analyst::Llm).collect()
    }
}
