//! Proposed watches, each behind its entry.

use super::Db;
use super::column::{Json, json};
use crate::base::{EntryId, Result};
use crate::domain::ProposedWatch;

impl Db<'_> {
    pub fn add_proposal(&self, entry: EntryId, watch: &ProposedWatch) -> Result<()> {
        self.run("INSERT INTO proposed_watch VALUES (?, ?)", (entry, Json(watch)))
    }

    pub fn proposal(&self, entry: EntryId) -> Result<Option<ProposedWatch>> {
        let sql = "SELECT content FROM proposed_watch WHERE entry_id = ?";
        self.first(sql, [entry], |row| json(row, "content"))
    }

    pub fn waiting_proposals(&self) -> Result<Vec<(EntryId, ProposedWatch)>> {
        let sql = "SELECT entry_id, content FROM proposed_watch JOIN entry ON id = entry_id WHERE state = 'pending'";
        self.all(sql, [], |row| Ok((row.get(0)?, json(row, "content")?)))
    }
}
