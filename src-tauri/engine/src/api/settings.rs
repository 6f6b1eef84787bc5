use std::collections::BTreeMap;

use super::{Engine, Result};
use crate::settings::{KEYS, Settings};

impl Engine {
    /// Every setting with its value, set or default.
    pub fn settings(&self) -> Result<BTreeMap<String, String>> {
        let defaults = KEYS.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned()));
        Ok(defaults.chain(self.store().read(|db| db.stored_settings())?).collect())
    }

    pub fn set_setting(&self, key: &str, value: &str) -> Result<()> {
        Settings::default().set(key, value.trim())?;
        self.store().write(|db| db.set_setting(key, value.trim()))
    }
}
