//! The inbox's entries, and the digests made from them.

use std::sync::LazyLock;

use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, Params, Row, ToSql};

use super::Db;
use super::column::{Json, json};
use super::drafts::STALE;
use crate::base::{BriefId, EntryId, Error, Later, Result, SourceId, Time, WatchId, latest_end};
use crate::domain::{
    Badge, Channel, Digest, DigestLine, Entry, EntryKind, EntryState, InboxQuery, NewEntry, Shelf,
};
use crate::text::{inert, narrow};

static ENTRIES: LazyLock<String> = LazyLock::new(|| {
    format!(
        "SELECT e.*, w.name, CASE e.state WHEN 'pending' THEN EXISTS (SELECT 1 FROM draft d WHERE d.entry_id = e.id AND EXISTS ({STALE})) ELSE 0 END AS stale,
            iif(e.kind = 'draft' AND e.state != 'pending', (SELECT title FROM draft WHERE entry_id = e.id), NULL) AS decided,
            iif(e.kind IN ('draft', 'receipt'), EXISTS (SELECT 1 FROM draft WHERE (entry_id = e.id OR receipt_id = e.id) AND state = 'undone'), 0) AS undone
         FROM entry e LEFT JOIN watch w ON w.id = e.watch_id"
    )
});

const UNDIGESTED: &str = "digest_id IS NULL AND channel = 'digest' AND kind != 'digest'";

/// All that an entry says. Its body has only the first findings of its brief.
const SEARCHED: &str = "title || ' ' || body || ' ' || coalesce((
    SELECT group_concat(atom, ' ') FROM brief b, json_tree(findings)
    WHERE b.id = brief_id AND key = 'text' AND path NOT LIKE '$.holds%'), '')";

/// SQLite's own `lower` knows only ASCII.
pub(super) fn add_functions(connection: &Connection) -> rusqlite::Result<()> {
    let folded = |text: &str| narrow(text).to_lowercase();
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    connection.create_scalar_function("has_words", 2, flags, move |call| {
        let [text, words] = [call.get::<String>(0)?, call.get(1)?].map(|it| folded(&it));
        Ok(words.split_whitespace().all(|word| text.contains(word)))
    })
}

fn entry(row: &Row) -> rusqlite::Result<Entry> {
    Ok(Entry {
        id: row.get("id")?,
        channel: row.get("channel")?,
        watch: row.get("name")?,
        title: row.get("title")?,
        decided: row.get::<_, Option<String>>("decided")?.map(|it| inert(&it)),
        body: row.get("body")?,
        state: row.get("state")?,
        kind: row.get("kind")?,
        created_at: row.get("created_at")?,
        shelf: row.get("shelf")?,
        listed_at: row.get("listed_at")?,
        held_back: row.get("held_back")?,
        stale: row.get("stale")?,
        undone: row.get("undone")?,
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
            "INSERT INTO entry (watch_id, channel, kind, state, created_at, brief_id, held_back, pops_up, title, body, listed_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?5)",
            (watch, channel, kind, state, at, brief, held_back, pops_up, title, body),
        )?;
        if entry.is_forwarded() {
            self.forward(EntryId(id))?;
        }
        Ok(EntryId(id))
    }

    pub fn file_decision(&self, entry: &NewEntry, at: Time, is_urgent: bool) -> Result<EntryId> {
        let id = self.file(entry, at)?;
        self.run("UPDATE entry SET urgent = ? WHERE id = ?", (is_urgent, id)).map(|()| id)
    }

    /// Files the alert that a source cannot be seen.
    pub fn file_outage(&self, source: SourceId, entry: &NewEntry, at: Time) -> Result<()> {
        let id = self.file(entry, at)?;
        self.run("UPDATE entry SET source_id = ? WHERE id = ?", (source, id))
    }

    /// Takes that alert out of the badge, once the source is back or removed.
    pub fn settle_outage(&self, source: SourceId) -> Result<()> {
        self.run(
            "UPDATE entry SET state = 'read' WHERE state = 'unread' AND channel = 'alert' AND source_id = ?",
            [source],
        )
    }

    /// The pending decisions from before one of these times that have had no reminder.
    pub fn unreminded(&self, urgent: Time, other: Time) -> Result<Vec<Entry>> {
        self.entries_where(
            "e.state = 'pending' AND NOT reminded AND created_at <= iif(urgent, ?, ?)",
            (urgent, other),
        )
    }

    /// The urgent approvals that have had no notification.
    pub fn unannounced(&self) -> Result<Vec<Entry>> {
        self.entries_where(
            "e.state = 'pending' AND channel = 'approval' AND urgent AND NOT announced",
            [],
        )
    }

    /// Owes the entry a notification, and a copy to each forward.
    pub fn announce(&self, id: EntryId) -> Result<()> {
        self.run("UPDATE entry SET announced = 1, pops_up = 1 WHERE id = ?", [id])?;
        self.forward(id)
    }

    fn forward(&self, id: EntryId) -> Result<()> {
        self.run("INSERT INTO to_forward SELECT ? WHERE EXISTS (SELECT 1 FROM action WHERE watch_id IS NULL)", [id])
    }

    pub fn set_reminded(&self, id: EntryId) -> Result<()> {
        self.run("UPDATE entry SET reminded = 1 WHERE id = ?", [id])
    }

    pub fn has_entries_to_forward(&self) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM to_forward)", [])
    }

    pub fn take_entries_to_forward(&self) -> Result<Vec<Entry>> {
        let entries = self.entries_where("e.id IN to_forward", [])?;
        self.run("DELETE FROM to_forward", []).map(|()| entries)
    }

    pub fn retitle(&self, id: EntryId, title: &str) -> Result<()> {
        self.run("UPDATE entry SET title = ? WHERE id = ?", (title, id))
    }

    pub fn latest_told_brief(&self, watch: WatchId) -> Result<Option<BriefId>> {
        self.value("SELECT max(brief_id) FROM entry WHERE watch_id = ?", [watch])
    }

    /// Oldest first.
    fn entries_where(&self, condition: &str, params: impl Params) -> Result<Vec<Entry>> {
        self.all(&format!("{} WHERE {condition} ORDER BY e.id", *ENTRIES), params, entry)
    }

    pub fn entry(&self, id: EntryId) -> Result<Entry> {
        let found = self.entries_where("e.id = ?", [id])?.pop();
        found.ok_or_else(|| {
            Error::not_found(t!("There is no entry {id}. `tidings inbox` lists the entries.", id))
        })
    }

    /// Calls `work` with the condition that `query` sets, and with its values. `?5` is the limit.
    fn fitting<T>(
        &self,
        query: &InboxQuery,
        work: impl FnOnce(&str, &[&dyn ToSql]) -> Result<T>,
    ) -> Result<T> {
        let watch = query.watch.as_deref().map(|name| self.watch_named(name)).transpose()?;
        let shelf = if query.shelf.is_some() { "shelf = ?1" } else { "?1 IS NULL" };
        let waiting =
            if query.needs_user { "AND (channel != 'digest' OR kind = 'digest')" } else { "" };
        let fits = format!(
            "{shelf} AND (?2 IS NULL OR channel = ?2) AND (?3 IS NULL OR watch_id = ?3) AND (?6 IS NULL OR kind = ?6)
             {waiting} AND (?4 IS NULL OR has_words({SEARCHED}, ?4))"
        );
        let (watch, limit) = (watch.map(|it| it.id), query.limit.map_or(-1, i64::from));
        work(&fits, &[&query.shelf, &query.channel, &watch, &query.search, &limit, &query.kind])
    }

    /// Oldest first.
    pub fn entries(&self, query: &InboxQuery) -> Result<Vec<Entry>> {
        self.fitting(query, |fits, values| self.newest(fits, values))
    }

    fn newest(&self, fits: &str, values: &[&dyn ToSql]) -> Result<Vec<Entry>> {
        // In two parts, so that each has an index.
        let chosen = format!(
            "e.id IN (SELECT id FROM (
                SELECT id, listed_at, 1 AS waits FROM entry INDEXED BY entry_by_state WHERE state = 'pending' AND {fits}
                UNION ALL SELECT * FROM (
                    SELECT id, listed_at, 0 FROM entry WHERE {fits} AND +state != 'pending' ORDER BY listed_at DESC, id DESC LIMIT ?5)
             ) ORDER BY waits DESC, listed_at DESC, id DESC LIMIT ?5)"
        );
        self.entries_where(&chosen, values)
    }

    /// What leaves the inbox counts as read, so that the badge never counts what is out of sight.
    pub fn shelve(&self, id: EntryId, shelf: Shelf, until: Option<Time>) -> Result<()> {
        self.run(
            "UPDATE entry SET shelf = ?, listed_at = coalesce(?, created_at) WHERE id = ?",
            (shelf, until, id),
        )?;
        if shelf == Shelf::Inbox { Ok(()) } else { self.mark_read(id) }
    }

    pub fn has_woken(&self, now: Time) -> Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM entry WHERE shelf = 'snoozed' AND (listed_at <= ? OR listed_at > ?))",
            [now, latest_end(now, Later::LONGEST)],
        )
    }

    pub fn wake(&self, now: Time) -> Result<()> {
        self.run(
            "UPDATE entry SET shelf = 'inbox', state = iif(state = 'read', 'unread', state), listed_at = min(listed_at, ?1)
             WHERE shelf = 'snoozed' AND (listed_at <= ?1 OR listed_at > ?2)",
            [now, latest_end(now, Later::LONGEST)],
        )
    }

    pub fn mark_unread(&self, id: EntryId) -> Result<()> {
        self.run("UPDATE entry SET state = 'unread', shelf = 'inbox', listed_at = iif(shelf = 'inbox', listed_at, created_at) WHERE id = ? AND state = 'read'", [id])
    }

    /// Rewrites the entry that tells of `brief`.
    pub fn set_entry_text(&self, brief: BriefId, title: &str, body: &str) -> Result<()> {
        self.run(
            "UPDATE entry SET title = ?, body = ? WHERE brief_id = ? AND kind = 'brief'",
            (title, body, brief),
        )
    }

    pub fn set_entry_state(&self, id: EntryId, state: EntryState) -> Result<()> {
        self.run("UPDATE entry SET state = ? WHERE id = ?", (state, id))?;
        // A reminder has had its day once nothing waits.
        if self.badge()?.decisions == 0 { self.mark_kind_read(EntryKind::Reminder) } else { Ok(()) }
    }

    /// Reading a digest reads what went into it.
    pub fn mark_read(&self, id: EntryId) -> Result<()> {
        self.run("UPDATE entry SET state = 'read' WHERE (id = ?1 OR digest_id = ?1) AND +state = 'unread'", [id])
    }

    pub fn mark_kind_read(&self, kind: EntryKind) -> Result<()> {
        self.run("UPDATE entry SET state = 'read' WHERE state = 'unread' AND kind = ?", [kind])
    }

    /// Returns the entries that were unread.
    pub fn mark_all_read(&self, query: &InboxQuery) -> Result<Vec<EntryId>> {
        self.fitting(query, |fits, values| {
            let sql = format!(
                "WITH chosen AS MATERIALIZED (SELECT id FROM entry WHERE state = 'unread' AND {fits} LIMIT ?5)
                 UPDATE entry SET state = 'read' WHERE state = 'unread' AND (id IN chosen OR digest_id IN chosen) RETURNING id"
            );
            self.all(&sql, values, |row| row.get(0))
        })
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
        self.entries_where("pops_up", [])
    }

    pub fn clear_pop_up(&self, id: EntryId) -> Result<()> {
        self.run("UPDATE entry SET pops_up = 0 WHERE id = ?", [id])
    }

    pub fn interruptions_since(&self, since: Time) -> Result<usize> {
        self.value("SELECT count(*) FROM entry WHERE channel = 'notify' AND kind IN ('brief', 'date') AND created_at > ?", [since])
    }

    pub fn undigested(&self) -> Result<Vec<Entry>> {
        self.entries_where(UNDIGESTED, [])
    }

    /// Stores the digest of all undigested entries.
    pub fn add_digest(&self, entry: EntryId, digest: &Digest) -> Result<()> {
        self.run(&format!("UPDATE entry SET digest_id = ? WHERE {UNDIGESTED}"), [entry])?;
        self.run("INSERT INTO digest VALUES (?, ?)", (entry, Json(digest)))
    }

    /// Takes the lines of a watch's entries out of the digests that they went into.
    pub(super) fn take_out_of_digests(&self, watch: WatchId) -> Result<()> {
        let sql = "SELECT digest_id, json_group_array(id) AS own FROM entry
            WHERE watch_id = ? AND digest_id IS NOT NULL GROUP BY digest_id";
        let digests: Vec<(EntryId, Vec<EntryId>)> =
            self.all(sql, [watch], |row| Ok((row.get(0)?, json(row, "own")?)))?;
        for (id, own) in digests {
            let Some(mut digest) = self.digest(id)? else { continue };
            let is_own = |line: &DigestLine| {
                line.earlier.iter().chain([&line.entry]).any(|entry| own.contains(entry))
            };
            digest.groups.retain(|group| !group.lines.iter().any(is_own));
            self.run("UPDATE digest SET content = ? WHERE entry_id = ?", (Json(&digest), id))?;
            self.run("UPDATE entry SET body = ? WHERE id = ?", (inert(&digest.plain()), id))?;
        }
        Ok(())
    }

    pub fn digest(&self, entry: EntryId) -> Result<Option<Digest>> {
        self.first("SELECT content FROM digest WHERE entry_id = ?", [entry], |row| {
            json(row, "content")
        })
    }
}
