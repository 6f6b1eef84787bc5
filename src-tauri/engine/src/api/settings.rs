use std::collections::BTreeMap;

use super::{Engine, Result, Secret};
use crate::settings::{KEYS, Settings, is_secret};

impl Engine {
    /// Every setting with its value, set or default. For a key, that is only where it is kept.
    pub fn settings(&self) -> Result<BTreeMap<String, String>> {
        let defaults = KEYS.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned()));
        let stored = self.store().read(|db| db.stored_settings())?.into_iter();
        let shown =
            stored.map(|(key, value)| match Secret::parse(&value).filter(|_| is_secret(&key)) {
                Some(secret) => (key, t!("kept in {secret}", secret)),
                None => (key, value),
            });
        Ok(defaults.chain(shown).collect())
    }

    /// An empty value unsets what has no default.
    pub fn set_setting(&self, key: &str, value: &str) -> Result<()> {
        let mut value = value.trim().to_owned();
        Settings::default().set(key, &value)?;
        if is_secret(key) && !value.is_empty() {
            value = serde_json::json!(Secret::keep(self.data_dir(), &value)?).to_string();
        }
        let before = self.store().write(|db| {
            let before = db.stored_settings()?.into_iter().find(|(stored, _)| stored == key);
            db.set_setting(key, &value).map(|()| before)
        })?;
        // One provider's key must never be sent to the next.
        if key == "llm.provider"
            && before
                .as_ref()
                .is_some_and(|(_, old)| !old.is_empty() && !old.eq_ignore_ascii_case(&value))
        {
            self.set_setting("llm.api-key", "")?;
        }
        if let Some(secret) =
            before.and_then(|(_, value)| Secret::parse(&value)).filter(|_| is_secret(key))
        {
            secret.forget(self.data_dir());
        }
        self.follow_language().map(drop)
    }
}
