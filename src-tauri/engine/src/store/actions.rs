//! Actions, and the audit record.

use rusqlite::Row;
use sha2::{Digest, Sha256};

use super::Db;
use super::column::{Json, json};
use crate::base::{ActionId, Error, Result, WatchId};
use crate::domain::{AuditRecord, Permission, StoredAction, TargetSpec};

fn action(row: &Row) -> rusqlite::Result<StoredAction> {
    Ok(StoredAction {
        id: row.get("id")?,
        target: json(row, "target")?,
        permission: json(row, "leave")?,
        error: row.get("error")?,
        watch: row.get("watch_id")?,
    })
}

impl Db<'_> {
    /// A watch's actions or, without one, the targets that entries are forwarded to.
    pub fn actions(&self, watch: Option<WatchId>) -> Result<Vec<StoredAction>> {
        self.all("SELECT * FROM action WHERE watch_id IS ? ORDER BY id", [watch], action)
    }

    pub fn all_actions(&self) -> Result<Vec<StoredAction>> {
        self.all("SELECT * FROM action ORDER BY id", [], action)
    }

    pub fn action(&self, id: ActionId) -> Result<StoredAction> {
        self.first("SELECT * FROM action WHERE id = ?", [id], action)?
            .ok_or_else(|| Error::not_found(t!("The action has been removed.")))
    }

    pub fn add_action(
        &self,
        watch: Option<WatchId>,
        target: &TargetSpec,
        permission: &Permission,
    ) -> Result<ActionId> {
        let sql = "INSERT INTO action (watch_id, target, leave) VALUES (?, ?, ?)";
        self.insert(sql, (watch, Json(target), Json(permission))).map(ActionId)
    }

    pub fn save_action(
        &self,
        id: ActionId,
        target: &TargetSpec,
        permission: &Permission,
    ) -> Result<()> {
        self.run(
            "UPDATE action SET target = ?, leave = ?, approvals = 0 WHERE id = ?",
            (Json(target), Json(permission), id),
        )
    }

    pub fn remove_action(&self, id: ActionId) -> Result<()> {
        self.run("DELETE FROM action WHERE id = ?", [id])
    }

    /// Returns whether it had none before.
    pub fn set_action_error(&self, id: ActionId, error: Option<&str>) -> Result<bool> {
        let was_well = self.action(id)?.error.is_none();
        self.run("UPDATE action SET error = ? WHERE id = ?", (error, id)).map(|()| was_well)
    }

    /// Returns how many drafts in a row have now been approved as they were.
    pub fn count_approval(&self, id: ActionId, as_drafted: bool) -> Result<u32> {
        self.value("UPDATE action SET approvals = iif(?, approvals + 1, 0) WHERE id = ? RETURNING approvals", (as_drafted, id))
    }

    /// Returns whether this is the first time.
    pub fn suggest_once(&self, id: ActionId) -> Result<bool> {
        Ok(self
            .first(
                "UPDATE action SET suggested = 1 WHERE id = ? AND NOT suggested RETURNING 1",
                [id],
                |_| Ok(()),
            )?
            .is_some())
    }

    /// A payload is kept once, however many records name it.
    pub fn add_audit(&self, record: &AuditRecord) -> Result<()> {
        let AuditRecord {
            at, by, event, watch, agency, target, entry, payload, result, about, ..
        } = record;
        let hash = payload.as_ref().map(|payload| format!("{:x}", Sha256::digest(payload)));
        if hash.is_some() {
            self.run("INSERT OR IGNORE INTO audit_payload VALUES (?, ?)", (&hash, payload))?;
        }
        self.run(
            "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (at, by, event, watch, agency, target, entry, hash, result, about),
        )
    }

    /// Keeps only the hash of each payload that has the watch's text, or a removed one's. A forwarded
    /// digest or reminder may have any watch's.
    pub(super) fn forget_payloads(&self, watch: WatchId) -> Result<()> {
        self.run(
            "DELETE FROM draft WHERE watch_id IS NULL AND
                (about = ? OR (about IS NULL AND state NOT IN ('released', 'sending')))",
            [watch],
        )?;
        self.run(
            "DELETE FROM audit_payload WHERE hash NOT IN
                (SELECT hash FROM audit JOIN watch w ON w.id = about WHERE hash IS NOT NULL AND about != ?)",
            [watch],
        )
    }

    /// The note that an entry was rejected with.
    pub fn note_on(&self, entry: crate::base::EntryId) -> Result<Option<String>> {
        let sql = "SELECT result FROM audit WHERE entry = ? AND event = 'rejected' AND result != '' ORDER BY id DESC";
        self.first(sql, [entry], |row| row.get(0))
    }

    /// The newest `limit` records, oldest first: of the watch that has this name or, if none does, of
    /// the removed ones that had it. Each has the name that its watch had then.
    pub fn audit_records(
        &self,
        watch: Option<&str>,
        limit: Option<u32>,
    ) -> Result<Vec<AuditRecord>> {
        let mut records = self.all(
            "SELECT at, actor, event, watch, agency, target, entry, payload, hash, result, about,
                iif(event = 'set', (SELECT iif(b.event = 'set', b.agency, NULL) FROM audit b
                    WHERE b.id < a.id AND b.target = a.target AND b.about IS a.about AND b.event IN ('set', 'removed')
                    ORDER BY b.id DESC), NULL),
                event = 'failed' OR (event = 'tested' AND result != 'sent')
             FROM audit a LEFT JOIN audit_payload USING (hash) LEFT JOIN watch w ON w.id = about
             WHERE ?1 IS NULL OR (watch IS NOT NULL AND iif(EXISTS (SELECT 1 FROM watch WHERE name = ?1), w.name = ?1,
                w.id IS NULL AND (watch = ?1 COLLATE NOCASE OR
                    about IN (SELECT about FROM audit WHERE watch = ?1 COLLATE NOCASE AND about > 0))))
             ORDER BY a.id DESC LIMIT coalesce(?2, -1)",
            (watch.map(str::trim), limit),
            |row| {
                let (at, by, event, watch, agency, target, entry, payload, hash, result, about, agency_before, failed) = row.try_into()?;
                Ok(AuditRecord { at, by, event, watch, agency, target, entry, payload, hash, result, about, agency_before, failed })
            },
        )?;
        records.reverse();
        Ok(records)
    }
}
