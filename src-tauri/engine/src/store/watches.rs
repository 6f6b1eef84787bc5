//! Watches.

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::base::{Error, EvidenceId, Result, Time, WatchId};
use crate::domain::{Grid, Watch, WatchSpec};
use crate::text::STATEMENTS_VERSION;

fn watch(row: &Row) -> rusqlite::Result<Watch> {
    Ok(Watch {
        id: row.get("id")?,
        spec: json(row, "spec")?,
        paused: row.get("paused")?,
        grid: json(row, "grid")?,
        runs: row.get("runs")?,
        recalibrated_at: row.get("recalibrated_at")?,
        statements_version: row.get("statements_version")?,
    })
}

impl Db<'_> {
    pub fn watches(&self) -> Result<Vec<Watch>> {
        self.all("SELECT * FROM watch ORDER BY id", [], watch)
    }

    pub fn watch(&self, id: WatchId) -> Result<Watch> {
        self.first("SELECT * FROM watch WHERE id = ?", [id], watch)?
            .ok_or_else(|| Error::not_found(t!("The watch has been removed.")))
    }

    pub fn watch_named(&self, name: &str) -> Result<Watch> {
        let found = self.first("SELECT * FROM watch WHERE name = ?", [name.trim()], watch)?;
        found.ok_or_else(|| {
            Error::not_found(t!(
                "There is no watch named “{name}”. `tidings watch list` shows their names.",
                name
            ))
        })
    }

    pub fn add_watch(&self, spec: &WatchSpec, now: Time) -> Result<WatchId> {
        self.claim_name(&spec.name, None)?;
        self.insert(
            "INSERT INTO watch (name, spec, grid, recalibrated_at, statements_version) VALUES (?, ?, ?, ?, ?)",
            (&spec.name, Json(spec), Json(Grid::starting(now)), now, STATEMENTS_VERSION),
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

    pub fn set_recalibrated(&self, watch: WatchId, at: Time) -> Result<()> {
        self.run("UPDATE watch SET recalibrated_at = ? WHERE id = ?", (at, watch))
    }

    /// The evidence before this has yet to be read against the rest of the ledger.
    pub fn set_unsurveyed(&self, watch: WatchId, before: Option<EvidenceId>) -> Result<()> {
        self.run("UPDATE watch SET unsurveyed = ? WHERE id = ?", (before, watch))
    }

    pub fn unsurveyed(&self) -> Result<Option<(WatchId, EvidenceId)>> {
        let sql = "SELECT id, unsurveyed FROM watch WHERE unsurveyed IS NOT NULL AND NOT paused ORDER BY id";
        self.first(sql, [], |row| row.try_into())
    }

    /// The ledger is filed as this version of Tidings reads statements.
    pub fn set_refiled(&self, watch: WatchId) -> Result<()> {
        self.run(
            "UPDATE watch SET statements_version = ? WHERE id = ?",
            (STATEMENTS_VERSION, watch),
        )
    }

    pub fn claim_name(&self, name: &str, owner: Option<WatchId>) -> Result<()> {
        match self.value(
            "SELECT EXISTS (SELECT 1 FROM watch WHERE name = ? AND id IS NOT ?)",
            (name, owner),
        )? {
            true => Err(Error::conflict(t!(
                "There is a watch named “{name}” already. Choose another name.",
                name
            ))),
            false => Ok(()),
        }
    }

    /// With all that it learned and told. No cascade reaches the copies of its text in other records,
    /// the versions or the search index.
    pub fn remove_watch(&self, id: WatchId) -> Result<()> {
        self.take_out_of_digests(id)?;
        self.forget_payloads(id)?;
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
}
