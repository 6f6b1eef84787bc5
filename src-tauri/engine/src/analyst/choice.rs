//! Which analyst does the research. The rules always run first, and a model sees only what is left.

use std::path::PathBuf;

use crate::base::Result;
use crate::base::http::link;
use crate::domain::{AnalystKind, Settings, Watch, WatchSpec};
use crate::model::{EMBEDDING, ENTAILMENT};
use crate::store::Db;

/// The user's choice, and what stands behind it.
pub struct Choice {
    pub analyst: AnalystKind,
    pub on_device: OnDevice,
    pub settings: Settings,
    /// Whether there is anything that it may search the web by.
    searches: bool,
}

pub enum OnDevice {
    Unwanted,
    /// The entailment model's folder.
    At(PathBuf),
    /// The user wants the model, and its files are not there.
    Missing,
}

impl OnDevice {
    /// The embedding model's folder, if that is installed too. The analyst works without it.
    pub fn embedding(&self) -> Option<PathBuf> {
        match self {
            Self::At(entailment) => EMBEDDING.find(Some(entailment)),
            Self::Unwanted | Self::Missing => None,
        }
    }
}

impl Choice {
    /// A watch's own choice comes before the setting. Left to choose, Tidings sends no note to a
    /// language model on another machine. An on-device model that another program left in the cache
    /// is used only if the user asks for `on-device`.
    pub fn load(db: &Db, watch: Option<&Watch>) -> Result<Self> {
        Self::given(db, watch, watch.and_then(|watch| watch.spec.analyst))
    }

    /// For a watch that has yet to be added.
    pub fn for_new(db: &Db, spec: &WatchSpec) -> Result<Self> {
        Self::given(db, None, spec.analyst)
    }

    fn given(db: &Db, watch: Option<&Watch>, own: Option<AnalystKind>) -> Result<Self> {
        let (settings, installed) = (db.settings()?, db.app()?.model);
        let has_notes = watch.map_or(Ok(false), |watch| db.has_notes(watch.id))?;
        let is_fit = !has_notes || settings.llm.remote_host().is_none();
        let analyst = own.or(settings.analyst).unwrap_or(match installed {
            _ if settings.llm.is_set_up() && is_fit => AnalystKind::Llm,
            Some(_) => AnalystKind::OnDevice,
            None => AnalystKind::Rules,
        });
        let on_device = match (analyst, installed) {
            (AnalystKind::Rules, _) | (AnalystKind::Llm, None) => OnDevice::Unwanted,
            (_, installed) => {
                ENTAILMENT.find(installed.as_deref()).map_or(OnDevice::Missing, OnDevice::At)
            }
        };
        let searches =
            match watch.filter(|watch| analyst == AnalystKind::Llm && !watch.spec.search_notes) {
                Some(watch) => db.sources(watch.id)?.iter().any(|it| !it.spec.is_private()),
                None => true,
            };
        Ok(Self { analyst, on_device, settings, searches })
    }

    pub fn in_effect(&self) -> AnalystKind {
        match (self.analyst, &self.on_device) {
            (AnalystKind::Llm, OnDevice::At(_)) if !self.settings.llm.is_set_up() => {
                AnalystKind::OnDevice
            }
            (AnalystKind::Llm, _) if !self.settings.llm.is_set_up() => AnalystKind::Rules,
            (AnalystKind::OnDevice, OnDevice::Missing) => AnalystKind::Rules,
            (analyst, _) => analyst,
        }
    }

    /// The other machines that changed text goes to: the model's, and the search provider's.
    pub fn recipients(&self) -> Vec<String> {
        // A search server passes queries on, wherever it runs.
        let search = self.settings.search.base().filter(|_| self.searches);
        let hosts =
            self.settings.llm.remote_host().into_iter().chain(search.as_ref().map(link::host));
        hosts.filter(|_| self.analyst == AnalystKind::Llm).collect()
    }
}
