//! Drafts, which are also the outbox.

use chrono::TimeDelta;

use super::Db;
use super::column::{Json, json};
use crate::base::{ActionId, ClaimId, DraftId, EntryId, Error, Result, Time, latest_end};
use crate::domain::{DraftState, NewDraft, Payload, Receipt, StoredDraft, TargetSpec};

/// The claims `c` of the draft `d` of which what it says is no longer so: those that it affirms and
/// that are over, and those that it says are over and that hold again or have been made again.
pub(super) const STALE: &str = "
    SELECT c.id FROM json_each(d.claims) CROSS JOIN claim c ON c.id = value WHERE c.state != 'holds'
    UNION ALL SELECT c.id FROM json_each(d.retired) CROSS JOIN claim c ON c.id = value
    WHERE c.state = 'holds' OR (c.state = 'withdrawn' AND EXISTS (
        SELECT 1 FROM evidence was CROSS JOIN evidence again CROSS JOIN claim heir ON heir.id = again.claim_id
        WHERE was.claim_id = c.id AND again.watch_id = was.watch_id AND again.gist = was.gist
            AND again.until IS NULL AND (again.scope = was.scope OR again.item_id = was.item_id)
            AND again.id > was.id AND again.since >= c.until AND heir.state = 'holds'))";

/// A forwarded copy waits at most this long for its next attempt.
const LONGEST_WAIT: TimeDelta = TimeDelta::days(1);

impl Db<'_> {
    /// It starts out released.
    pub fn add_draft(&self, new: &NewDraft, at: Time) -> Result<StoredDraft> {
        let NewDraft { action, payload, title, is_urgent, claims, retired, about } = new;
        let target = TargetSpec { secret: None, ..action.target.clone() };
        let id = self.insert(
            "INSERT INTO draft (watch_id, action_id, agency, state, due_at, urgent, title, target, payload, claims, retired, about)
             VALUES (?, ?, ?, 'released', ?, ?, ?, ?, ?, ?, ?, ?)",
            (action.watch, action.id, action.permission.agency, at, is_urgent, title, Json(target), Json(payload), Json(claims), Json(retired), about),
        )?;
        self.draft(DraftId(id))
    }

    /// Its place is its own, and the secret is the one that the watch has for that place now.
    pub fn draft(&self, id: DraftId) -> Result<StoredDraft> {
        let sql = "SELECT d.*, (SELECT target -> 'secret' FROM action a WHERE a.watch_id IS d.watch_id
                AND a.target ->> 'location' = d.target ->> 'location') AS secret FROM draft d WHERE id = ?";
        let draft = self.first(sql, [id], |row| {
            Ok(StoredDraft {
                target: TargetSpec { secret: json(row, "secret")?, ..json(row, "target")? },
                payload: json(row, "payload")?,
                state: row.get("state")?,
                error: row.get("error")?,
                stale: Vec::new(),
                receipt: json(row, "receipt")?,
                id,
                watch: row.get("watch_id")?,
                about: row.get("about")?,
                action: row.get("action_id")?,
                agency: row.get("agency")?,
                entry: row.get("entry_id")?,
                title: row.get("title")?,
                is_urgent: row.get("urgent")?,
                attempts: row.get("attempts")?,
            })
        })?;
        let draft =
            draft.ok_or_else(|| Error::not_found(t!("The draft's watch has been removed.")))?;
        let sql = format!(
            "SELECT (SELECT json_group_array(id) FROM ({STALE} LIMIT 5)) FROM draft d WHERE d.id = ?"
        );
        let Json(stale): Json<Vec<ClaimId>> = self.value(&sql, [id])?;
        let stale = stale
            .into_iter()
            .map(|claim| Ok(crate::text::clip(&self.claim(claim)?.cited.text, 200)));
        Ok(StoredDraft { stale: stale.collect::<Result<_>>()?, ..draft })
    }

    /// By the entry that decides on it, or the one that records it.
    pub fn draft_of(&self, entry: EntryId) -> Result<Option<StoredDraft>> {
        let id = self.first(
            "SELECT id FROM draft WHERE entry_id = ?1 OR receipt_id = ?1",
            [entry],
            |row| row.get(0),
        )?;
        id.map(|id| self.draft(id)).transpose()
    }

    pub fn drafts_due(&self, now: Time) -> Result<Vec<DraftId>> {
        let sql = "SELECT id FROM draft WHERE state IN ('released', 'sending') AND (attempts = 0 OR due_at <= ? OR due_at > ?) ORDER BY id";
        self.all(sql, [now, latest_end(now, LONGEST_WAIT)], |row| row.get(0))
    }

    pub fn unsent_drafts(&self, action: ActionId) -> Result<Vec<StoredDraft>> {
        let sql = "SELECT id FROM draft WHERE action_id = ? AND state IN ('waiting', 'released', 'failed', 'unknown')";
        self.all(sql, [action], |row| row.get(0))?.into_iter().map(|id| self.draft(id)).collect()
    }

    pub fn set_draft_state(
        &self,
        id: DraftId,
        state: DraftState,
        error: Option<&str>,
    ) -> Result<()> {
        self.run("UPDATE draft SET state = ?, error = ? WHERE id = ?", (state, error, id))
    }

    pub fn begin_sending(&self, id: DraftId) -> Result<()> {
        self.run("UPDATE draft SET state = 'sending', attempts = attempts + 1 WHERE id = ?", [id])
    }

    pub fn release_at(&self, id: DraftId, at: Time) -> Result<()> {
        self.run("UPDATE draft SET state = 'released', due_at = ? WHERE id = ?", (at, id))
    }

    pub fn set_payload(&self, id: DraftId, payload: &Payload) -> Result<()> {
        self.run("UPDATE draft SET payload = ? WHERE id = ?", (Json(payload), id))?;
        self.run(
            "UPDATE entry SET body = ? WHERE id = (SELECT entry_id FROM draft WHERE id = ?)",
            (&payload.content, id),
        )
    }

    pub fn set_receipt(&self, id: DraftId, receipt: &Receipt) -> Result<()> {
        self.run("UPDATE draft SET receipt = ? WHERE id = ?", (Json(receipt), id))
    }

    pub fn set_draft_entry(&self, id: DraftId, entry: EntryId) -> Result<()> {
        self.run("UPDATE draft SET entry_id = ? WHERE id = ?", (entry, id))
    }

    pub fn set_receipt_entry(&self, id: DraftId, entry: EntryId) -> Result<()> {
        self.run("UPDATE draft SET receipt_id = ? WHERE id = ?", (entry, id))
    }

    /// Makes the draft's entry pending again, with other words.
    pub fn reopen_decision(&self, id: DraftId, title: &str, body: &str) -> Result<()> {
        let sql = "UPDATE entry SET state = 'pending', shelf = 'inbox', title = ?, body = ? WHERE id = (SELECT entry_id FROM draft WHERE id = ?)";
        self.run(sql, (title, body, id))
    }
}
