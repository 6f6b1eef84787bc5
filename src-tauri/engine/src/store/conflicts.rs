//! Conflicts, open and settled.

use rusqlite::Row;

use super::Db;
use crate::base::{ClaimId, ConflictId, Error, Result, Time, WatchId};
use crate::domain::StoredConflict;

const CONFLICTS: &str = "SELECT id, older, newer, since, settled_at, kept FROM conflict";

const IS_OPEN: &str = "settled_at IS NULL
    AND NOT EXISTS (SELECT 1 FROM claim c WHERE c.id IN (older, newer) AND state != 'holds')";

fn conflict(row: &Row) -> rusqlite::Result<StoredConflict> {
    let (id, older, newer, since, settled_at, kept) = row.try_into()?;
    Ok(StoredConflict { id, claims: [older, newer], since, settled_at, kept })
}

impl Db<'_> {
    pub fn add_conflict(&self, watch: WatchId, claims: [ClaimId; 2], at: Time) -> Result<()> {
        let sql = "INSERT INTO conflict (watch_id, older, newer, since) VALUES (?, ?, ?, ?)";
        self.run(sql, (watch, claims[0], claims[1], at))
    }

    pub fn conflict(&self, id: ConflictId) -> Result<StoredConflict> {
        self.first(&format!("{CONFLICTS} WHERE id = ?"), [id], conflict)?.ok_or_else(|| {
            Error::not_found(t!(
                "There is no conflict {id}. `tidings conflicts WATCH` lists the conflicts.",
                id
            ))
        })
    }

    /// Whichever of the two is the older.
    pub fn conflict_between(&self, claims: [ClaimId; 2]) -> Result<Option<StoredConflict>> {
        let sql = format!("{CONFLICTS} WHERE older IN (?1, ?2) AND newer IN (?1, ?2)");
        self.first(&sql, claims, conflict)
    }

    /// Oldest first.
    pub fn open_conflicts(&self, watch: WatchId) -> Result<Vec<StoredConflict>> {
        let sql = format!("{CONFLICTS} WHERE watch_id = ? AND {IS_OPEN} ORDER BY id");
        self.all(&sql, [watch], conflict)
    }

    pub fn count_open_conflicts(&self, watch: WatchId) -> Result<usize> {
        let sql = format!("SELECT count(*) FROM conflict WHERE watch_id = ? AND {IS_OPEN}");
        self.value(&sql, [watch])
    }

    pub fn settled_conflicts(&self, watch: WatchId) -> Result<Vec<StoredConflict>> {
        let sql = format!("{CONFLICTS} WHERE watch_id = ? AND settled_at IS NOT NULL ORDER BY id");
        self.all(&sql, [watch], conflict)
    }

    pub fn settle_conflict(&self, id: ConflictId, kept: Option<ClaimId>, at: Time) -> Result<()> {
        self.run("UPDATE conflict SET settled_at = ?, kept = ? WHERE id = ?", (at, kept, id))
    }
}
