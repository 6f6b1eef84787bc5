//! What the user has said of places.

use std::collections::HashMap;

use super::Db;
use crate::base::{Result, SourceId, WatchId};

impl Db<'_> {
    /// Whether each place matters, by its source and key.
    pub fn place_keys(&self, watch: WatchId) -> Result<HashMap<(SourceId, i64), bool>> {
        let sql = "SELECT source_id, key, matters FROM source s CROSS JOIN place ON source_id = s.id WHERE watch_id = ?";
        let places = self.all(sql, [watch], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)));
        Ok(places?.into_iter().collect())
    }
}
