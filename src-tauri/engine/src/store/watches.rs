//! Watches and their sources.

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::clock::Time;
use crate::error::{Error, Result};
use crate::id::{SourceId, WatchId};
use crate::schedule::Grid;
use crate::source::{Outage, Skipped, Source, SourceSpec};
use crate::watch::{Watch, WatchSpec};

fn watch(row: &Row) -> rusqlite::Result<Watch> {
    Ok(Watch {
        id: row.get("id")?,
        spec: json(row, "spec")?,
        paused: row.get("paused")?,
        grid: json(row, "grid")?,
        runs: row.get("runs")?,
    })
}

fn source(row: &Row) -> rusqlite::Result<Source> {
    Ok(Source {
        id: row.get("id")?,
        name: row.get("name")?,
        spec: json(row, "spec")?,
        last_seen: row.get("last_seen")?,
        outage: json(row, "outage")?,
        skipped: json(row, "skipped")?,
    })
}

impl Db<'_> {
    pub fn watches(&self) -> Result<Vec<Watch>> {
        self.all("SELECT * FROM watch ORDER BY id", [], watch)
    }

    pub fn watch(&self, id: WatchId) -> Result<Watch> {
        self.first("SELECT * FROM watch WHERE id = ?", [id], watch)?
            .ok_or_else(|| Error::not_found("The watch has been removed."))
    }

    pub fn watch_named(&self, name: &str) -> Result<Watch> {
        let found = self.first("SELECT * FROM watch WHERE name = ?", [name.trim()], watch)?;
        found.ok_or_else(|| {
            Error::not_found(format!(
                "There is no watch named “{name}”. `tidings watch list` shows their names."
            ))
        })
    }

    pub fn add_watch(&self, spec: &WatchSpec, grid: &Grid) -> Result<WatchId> {
        self.claim_name(&spec.name, None)?;
        self.insert(
            "INSERT INTO watch (name, spec, grid) VALUES (?, ?, ?)",
            (&spec.name, Json(spec), Json(grid)),
        )
        .map(WatchId)
    }

    pub fn save_watch(&self, watch: &Watch) -> Result<()> {
        self.claim_name(&watch.spec.name, Some(watch.id))?;
        self.run(
            "UPDATE watch SET name = ?, spec = ?, grid = ?, paused = ?, runs = ? WHERE id = ?",
            (
                &watch.spec.name,
                Json(&watch.spec),
                Json(&watch.grid),
                watch.paused,
                watch.runs,
                watch.id,
            ),
        )
    }

    fn claim_name(&self, name: &str, owner: Option<WatchId>) -> Result<()> {
        match self.value(
            "SELECT EXISTS (SELECT 1 FROM watch WHERE name = ? AND id IS NOT ?)",
            (name, owner),
        )? {
            true => Err(Error::conflict(format!(
                "There is a watch named “{name}” already. Choose another name."
            ))),
            false => Ok(()),
        }
    }

    /// With all that it learned and told. No cascade reaches the versions or the search index.
    pub fn remove_watch(&self, id: WatchId) -> Result<()> {
        self.run(
            "DELETE FROM search WHERE rowid IN
                (SELECT e.id FROM claim c JOIN evidence e ON e.claim_id = c.id WHERE c.watch_id = ?)",
            [id],
        )?;
        self.run(
            "DELETE FROM version WHERE id IN (
                SELECT version_id FROM item JOIN source s ON s.id = source_id WHERE s.watch_id = ?1
                UNION SELECT before_id FROM change WHERE watch_id = ?1)",
            [id],
        )?;
        self.run("DELETE FROM watch WHERE id = ?", [id])
    }

    pub fn sources(&self, watch: WatchId) -> Result<Vec<Source>> {
        self.all("SELECT * FROM source WHERE watch_id = ? ORDER BY id", [watch], source)
    }

    /// The sources that no pause covers.
    pub fn active_sources(&self) -> Result<Vec<(WatchId, Source)>> {
        self.all(
            "SELECT s.* FROM source s JOIN watch w ON w.id = s.watch_id, app
             WHERE NOT w.paused AND NOT app.paused ORDER BY s.id",
            [],
            |row| Ok((row.get("watch_id")?, source(row)?)),
        )
    }

    pub fn add_source(&self, watch: WatchId, name: &str, spec: &SourceSpec) -> Result<()> {
        self.run(
            "INSERT INTO source (watch_id, name, spec) VALUES (?, ?, ?)",
            (watch, name, Json(spec)),
        )
    }

    pub fn set_seen(&self, source: SourceId, at: Time, skipped: &[Skipped]) -> Result<()> {
        self.run(
            "UPDATE source SET last_seen = ?, skipped = ?, outage = NULL WHERE id = ?",
            (at, Json(skipped), source),
        )
    }

    pub fn set_outage(&self, source: SourceId, outage: &Outage) -> Result<()> {
        self.run("UPDATE source SET outage = ? WHERE id = ?", (Json(outage), source))
    }

    /// The names and sizes of the sources whose baseline the user has yet to hear of, once.
    pub fn take_baselines(&self, watch: WatchId) -> Result<Vec<(String, usize)>> {
        self.all(
            "UPDATE source SET baseline_told = 1 WHERE watch_id = ? AND last_seen IS NOT NULL AND NOT baseline_told
             RETURNING name, (SELECT count(version_id) FROM item WHERE source_id = source.id)",
            [watch],
            |row| row.try_into(),
        )
    }
}
