//! What belongs to no watch: settings, the pause, the heartbeat and the quota.

use std::path::{Path, PathBuf};

use chrono::NaiveDate;

use super::Db;
use crate::base::{Result, Time};
use crate::domain::Settings;

pub struct App {
    pub paused: bool,
    pub paused_until: Option<Time>,
    pub model: Option<PathBuf>,
    pub heartbeat: Option<Time>,
    pub digested_at: Option<Time>,
}

impl Db<'_> {
    pub fn app(&self) -> Result<App> {
        self.one("SELECT paused, heartbeat, digested_at, model, paused_until FROM app", [], |row| {
            Ok(App {
                paused: row.get(0)?,
                paused_until: row.get(4)?,
                heartbeat: row.get(1)?,
                digested_at: row.get(2)?,
                model: row.get::<_, Option<String>>(3)?.map(PathBuf::from),
            })
        })
    }

    pub fn set_paused(&self, paused: bool, until: Option<Time>) -> Result<()> {
        self.run("UPDATE app SET paused = ?, paused_until = ?", (paused, until))
    }

    pub fn set_model(&self, folder: &Path) -> Result<()> {
        self.run("UPDATE app SET model = ?", [folder.to_string_lossy()])
    }

    pub fn set_heartbeat(&self, at: Time) -> Result<()> {
        self.run("UPDATE app SET heartbeat = ?", [at])
    }

    /// Whether the user has been told that the machine is offline. Returns whether that changed.
    pub fn set_offline_told(&self, told: bool) -> Result<bool> {
        let sql = "UPDATE app SET offline_told = ?1 WHERE offline_told != ?1 RETURNING 1";
        Ok(self.first(sql, [told], |_| Ok(()))?.is_some())
    }

    pub fn set_digested_at(&self, at: Time) -> Result<()> {
        self.run("UPDATE app SET digested_at = ?", [at])
    }

    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings::from_stored(&self.stored_settings()?))
    }

    pub fn stored_settings(&self) -> Result<Vec<(String, String)>> {
        self.all("SELECT key, value FROM setting", [], |row| row.try_into())
    }

    pub fn set_setting(&self, key: &str, value: &str) -> Result<()> {
        self.run("REPLACE INTO setting VALUES (?, ?)", [key, value])
    }

    pub fn remove_setting(&self, key: &str) -> Result<()> {
        self.run("DELETE FROM setting WHERE key = ?", [key])
    }

    pub fn interruptions_on(&self, day: NaiveDate) -> Result<u32> {
        self.value("SELECT coalesce(sum(interruptions), 0) FROM quota WHERE day = ?", [day])
    }

    pub fn count_interruption(&self, day: NaiveDate) -> Result<()> {
        self.run("INSERT INTO quota VALUES (?, 1) ON CONFLICT DO UPDATE SET interruptions = interruptions + 1", [day])
    }
}
