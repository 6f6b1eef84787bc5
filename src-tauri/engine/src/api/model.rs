use std::path::PathBuf;

use chrono::{Days, NaiveDate};
use strum::VariantArray;

use super::{Engine, Result};
use crate::domain::{Preset, Provider, Spend};
use crate::model::Embedding;
use crate::setup::model::{self, Connection, ModelStatus};

impl Engine {
    pub fn model(&self) -> Result<ModelStatus> {
        model::model(&self.cx)
    }

    /// Downloads the on-device models, or copies them `from` a folder, verifies them and turns them on.
    pub async fn install_model(&self, from: Option<PathBuf>) -> Result<ModelStatus> {
        model::install_model(&self.cx, from).await
    }

    /// What each text is about, or `None` unless the embedding model is installed and in use.
    pub async fn embed(&self, texts: Vec<String>) -> Result<Option<Vec<Embedding>>> {
        model::embed(&self.cx, texts).await
    }

    pub fn presets(&self) -> Vec<Preset> {
        Provider::VARIANTS.iter().map(|provider| provider.preset()).collect()
    }

    /// Has the language model fill in a small form. A failure names what is wrong; success lets runs
    /// use a key or a balance that was refused before.
    pub async fn test_connection(&self) -> Result<Connection> {
        model::test_connection(&self.cx).await
    }

    /// Over the last `days`, today included, oldest first.
    pub fn spend(&self, days: u32) -> Result<Vec<Spend>> {
        let first =
            self.cx.clock().today().checked_sub_days(Days::new(days.saturating_sub(1).into()));
        self.cx
            .store()
            .read(|db| db.spend_since(first.unwrap_or_default().max(NaiveDate::default())))
    }
}
