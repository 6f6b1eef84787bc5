//! The inbox's entries, and the digests made from them.

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::clock::Time;
use crate::error::{Error, Result};
use crate::id::{BriefId, EntryId};
use crate::inbox::digest::Digest;
use crate::inbox::{Badge, Channel, Entry, EntryKind, EntryState, InboxQuery, NewEntry};

const ENTRIES: &str = "SELECT e.*, w.name FROM entry e LEFT JOIN watch w ON w.id = watch_id";

const UNDIGESTED: &str = "digest_id IS NULL AND channel = 'digest' AND kind != 'digest'";

fn entry(row: &Row) -> rusqlite::Result<Entry> {
    Ok(Entry {
        id: row.get("id")?,
        channel: row.get("channel")?,
        watch: row.get("name")?,
        title: row.get("title")?,
        body: row.get("body")?,
        state: row.get("state")?,
        kind: row.get("kind")?,
        created_at: row.get("created_at")?,
        held_back: row.get("held_back")?,
        brief: row.get("brief_id")?,
    })
}

impl Db<'_> {
    pub fn file(&self, entry: &NewEntry, at: Time) -> Result<EntryId> {
        let NewEntry { channel, kind, watch, title, body, brief, held_back, pops_up } = entry;
        let state = if matches!(channel, Channel::Proposal | Channel::Approval) {
            EntryState::Pending
        } else {
            EntryState::Unread
        };
        let id = self.insert(
            "INSERT INTO entry (watch_id, channel, kind, state, created_at, brief_id, held_back, pops_up, title, body)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (watch, channel, kind, state, at, brief, held_back, pops_up, title, body),
        );
        id.map(EntryId)
    }

    pub fn entry(&self, id: EntryId) -> Result<Entry> {
        let found = self.first(&format!("{ENTRIES} WHERE e.id = ?"), [id], entry)?;
        found.ok_or_else(|| {
            Error::not_found(format!("There is no entry {id}. `tidings inbox` lists the entries."))
        })
    }

    /// Oldest first.
    pub fn entries(&self, query: &InboxQuery) -> Result<Vec<Entry>> {
        let sql = format!(
            "{ENTRIES} WHERE e.id IN (
                SELECT id FROM entry WHERE ?1 IS NULL OR channel = ?1
                ORDER BY state = 'pending' DESC, id DESC LIMIT coalesce(?2, -1))
             ORDER BY e.id"
        );
        self.all(&sql, (query.channel, query.limit), entry)
    }

    /// Rewrites the entry that tells of `brief`.
    pub fn set_entry_text(&self, brief: BriefId, title: &str, body: &str) -> Result<()> {
        self.run(
            "UPDATE entry SET title = ?, body = ? WHERE brief_id = ? AND kind = 'brief'",
            (title, body, brief),
        )
    }

    pub fn set_entry_state(&self, id: EntryId, state: EntryState) -> Result<()> {
        self.run("UPDATE entry SET state = ? WHERE id = ?", (state, id))
    }

    /// Reading a digest reads what went into it.
    pub fn mark_read(&self, id: EntryId) -> Result<()> {
        self.run("UPDATE entry SET state = 'read' WHERE (id = ?1 OR digest_id = ?1) AND +state = 'unread'", [id])
    }

    pub fn mark_kind_read(&self, kind: EntryKind) -> Result<()> {
        self.run("UPDATE entry SET state = 'read' WHERE state = 'unread' AND kind = ?", [kind])
    }

    pub fn mark_all_read(&self) -> Result<()> {
        self.run("UPDATE entry SET state = 'read' WHERE state = 'unread'", [])
    }

    pub fn badge(&self) -> Result<Badge> {
        self.one(
            "SELECT (SELECT count(*) FROM entry WHERE state = 'unread' AND channel IN ('notify', 'alert')),
                    (SELECT count(*) FROM entry WHERE state = 'pending'),
                    EXISTS (SELECT 1 FROM entry WHERE state = 'unread' AND channel = 'digest' AND kind = 'digest')",
            [],
            |row| Ok(Badge { unread: row.get(0)?, decisions: row.get(1)?, unread_digest: row.get(2)? }),
        )
    }

    /// The entries for which a notification is still owed.
    pub fn popping_up(&self) -> Result<Vec<Entry>> {
        self.all(&format!("{ENTRIES} WHERE pops_up ORDER BY e.id"), [], entry)
    }

    pub fn clear_pop_ups(&self) -> Result<()> {
        self.run("UPDATE entry SET pops_up = 0 WHERE pops_up", [])
    }

    pub fn interruptions_since(&self, since: Time) -> Result<usize> {
        self.value("SELECT count(*) FROM entry WHERE channel = 'notify' AND kind = 'brief' AND created_at > ?", [since])
    }

    pub fn undigested(&self) -> Result<Vec<Entry>> {
        self.all(&format!("{ENTRIES} WHERE {UNDIGESTED} ORDER BY e.id"), [], entry)
    }

    /// Stores the digest of all undigested entries.
    pub fn add_digest(&self, entry: EntryId, digest: &Digest) -> Result<()> {
        self.run(&format!("UPDATE entry SET digest_id = ? WHERE {UNDIGESTED}"), [entry])?;
        self.run("INSERT INTO digest VALUES (?, ?)", (entry, Json(digest)))
    }

    pub fn digest(&self, entry: EntryId) -> Result<Option<Digest>> {
        self.first("SELECT content FROM digest WHERE entry_id = ?", [entry], |row| {
            json(row, "content")
        })
    }
}
