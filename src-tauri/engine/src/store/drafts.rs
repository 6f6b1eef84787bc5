//! Actions and their drafts.

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::action::{Action, Agency, Draft, DraftState, Payload, Target};
use crate::error::Result;
use crate::id::{DraftId, EntryId, WatchId};

fn draft(row: &Row) -> rusqlite::Result<Draft> {
    let (target, payload): (Target, _) = (json(row, "target")?, json(row, "payload")?);
    Ok(Draft {
        destination: target.destination(&payload),
        target,
        payload,
        state: row.get("state")?,
        error: row.get("error")?,
        id: row.get("id")?,
        watch: row.get("watch_id")?,
        entry: row.get("entry_id")?,
    })
}

impl Db<'_> {
    pub fn actions(&self, watch: WatchId) -> Result<Vec<Action>> {
        self.all("SELECT * FROM action WHERE watch_id = ? ORDER BY id", [watch], |row| {
            Ok(Action {
                id: row.get("id")?,
                target: json(row, "target")?,
                agency: row.get("agency")?,
            })
        })
    }

    /// A watch has one action for a target. Giving it again sets its agency.
    pub fn set_action(&self, watch: WatchId, target: &Target, agency: Agency) -> Result<()> {
        self.run(
            "INSERT INTO action (watch_id, target, agency) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET agency = ?3",
            (watch, Json(target), agency),
        )
    }

    pub fn remove_action(&self, watch: WatchId, target: &Target) -> Result<()> {
        self.run("DELETE FROM action WHERE watch_id = ? AND target = ?", (watch, Json(target)))
    }

    pub fn add_draft(
        &self,
        watch: WatchId,
        action: &Action,
        payload: &Payload,
        entry: Option<EntryId>,
        state: DraftState,
    ) -> Result<()> {
        self.run(
            "INSERT INTO draft (watch_id, action_id, target, payload, entry_id, state) VALUES (?, ?, ?, ?, ?, ?)",
            (watch, action.id, Json(&action.target), Json(payload), entry, state),
        )
    }

    pub fn draft_of(&self, entry: EntryId) -> Result<Option<Draft>> {
        self.first("SELECT * FROM draft WHERE entry_id = ?", [entry], draft)
    }

    pub fn released_drafts(&self) -> Result<Vec<Draft>> {
        self.all("SELECT * FROM draft WHERE state = 'released' ORDER BY id", [], draft)
    }

    pub fn set_draft_state(
        &self,
        id: DraftId,
        state: DraftState,
        error: Option<&str>,
    ) -> Result<()> {
        self.run("UPDATE draft SET state = ?, error = ? WHERE id = ?", (state, error, id))
    }

    pub fn set_draft_entry(&self, id: DraftId, entry: EntryId) -> Result<()> {
        self.run("UPDATE draft SET entry_id = ? WHERE id = ?", (entry, id))
    }
}
