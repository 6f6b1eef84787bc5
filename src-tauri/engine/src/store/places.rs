//! What the user has said of places.

use std::collections::HashMap;

use rusqlite::Row;

use super::Db;
use crate::base::{PlaceId, Result, SourceId, Time, WatchId};
use crate::domain::{ChosenPlace, Place};

const PLACES: &str =
    "SELECT p.id, s.name, p.name, matters, since FROM source s JOIN place p ON source_id = s.id";

fn chosen(row: &Row) -> rusqlite::Result<ChosenPlace> {
    let (id, source, name, matters, since) = row.try_into()?;
    Ok(ChosenPlace { id, source, name, matters, since })
}

impl Db<'_> {
    /// The user's latest word on a place replaces any earlier one.
    pub fn choose_place(
        &self,
        source: SourceId,
        place: &Place,
        matters: bool,
        now: Time,
    ) -> Result<ChosenPlace> {
        let id: PlaceId = self.value(
            "INSERT INTO place (source_id, key, name, matters, since) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT DO UPDATE SET matters = ?4, since = ?5 RETURNING id",
            (source, place.key, &place.name, matters, now),
        )?;
        self.one(&format!("{PLACES} WHERE p.id = ?"), [id], chosen)
    }

    pub fn has_place(&self, source: SourceId, place: &Place) -> Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM place WHERE source_id = ? AND key = ?)",
            (source, place.key),
        )
    }

    /// Returns whether there was such a place.
    pub fn clear_place(&self, id: PlaceId) -> Result<bool> {
        Ok(self.first("DELETE FROM place WHERE id = ? RETURNING id", [id], |_| Ok(()))?.is_some())
    }

    pub fn places(&self, watch: WatchId) -> Result<Vec<ChosenPlace>> {
        self.all(
            &format!("{PLACES} WHERE watch_id = ? AND NOT removed ORDER BY p.id"),
            [watch],
            chosen,
        )
    }
    /// Whether each place matters, by its source and key.
    pub fn place_keys(&self, watch: WatchId) -> Result<HashMap<(SourceId, i64), bool>> {
        let sql = "SELECT source_id, key, matters FROM source s CROSS JOIN place ON source_id = s.id WHERE watch_id = ?";
        let places = self.all(sql, [watch], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)));
        Ok(places?.into_iter().collect())
    }
}
