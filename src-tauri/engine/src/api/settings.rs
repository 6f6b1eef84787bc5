use std::collections::BTreeMap;

use super::{Engine, Result};
use crate::setup::settings::{self, Leaving};

impl Engine {
    /// Every setting with its value, set or default. For a key, that is only where it is kept.
    pub fn settings(&self) -> Result<BTreeMap<String, String>> {
        settings::settings(&self.cx)
    }

    pub fn set_setting(&self, key: &str, value: &str) -> Result<Vec<&'static str>> {
        self.set_settings(vec![(key.into(), value.into())])
    }

    /// Makes all the changes or none. An empty value unsets what has no default. Returns the settings
    /// that went with them: another provider's address, and another host's key.
    pub fn set_settings(&self, changes: Vec<(String, String)>) -> Result<Vec<&'static str>> {
        settings::set_settings(&self.cx, changes)
    }

    /// The notes that `changes` would begin to send to another machine, so that the user can be asked.
    pub fn notes_leaving(&self, changes: Vec<(String, String)>) -> Result<Option<Leaving>> {
        settings::notes_leaving(&self.cx, changes)
    }
}
