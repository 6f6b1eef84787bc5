//! What the user has said of findings.

use super::Db;
use super::column::{Json, json};
use crate::base::{ClaimId, Result, WatchId};
use crate::domain::{Mark, SectionKind};

impl Db<'_> {
    /// The user's latest word on a finding replaces any earlier one.
    pub fn set_mark(&self, watch: WatchId, mark: &Mark) -> Result<()> {
        let Mark { importance, since, kind, finding } = mark;
        let is_withdrawal = *kind == SectionKind::Withdrawn;
        self.run(
            "REPLACE INTO mark (watch_id, claim_id, is_withdrawal, importance, since, kind, finding)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            (watch, finding.cited.claim, is_withdrawal, importance, since, Json(kind), Json(finding)),
        )
    }

    /// Returns whether there was any.
    pub fn clear_marks(&self, claim: ClaimId, is_withdrawal: Option<bool>) -> Result<bool> {
        let sql = "DELETE FROM mark WHERE claim_id = ?1 AND (?2 IS NULL OR is_withdrawal = ?2) RETURNING id";
        Ok(!self.all(sql, (claim, is_withdrawal), |_| Ok(()))?.is_empty())
    }

    /// Oldest first.
    pub fn marks(&self, watch: WatchId) -> Result<Vec<Mark>> {
        self.all("SELECT * FROM mark WHERE watch_id = ? ORDER BY id", [watch], |row| {
            Ok(Mark {
                importance: row.get("importance")?,
                since: row.get("since")?,
                kind: json(row, "kind")?,
                finding: json(row, "finding")?,
            })
        })
    }
}
