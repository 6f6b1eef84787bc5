//! Snapshots, and the queue of changes to them.

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::base::{ItemId, Result, RunId, SourceId, Time, VersionId, WatchId};
use crate::domain::{Change, ChangeKind, Content, ItemRef, Marks, Seen, Skipped, Snapshot, Update};
use crate::text::Document;

/// Reads an item's id, key, kind, link and source, from column `at` on.
pub(super) fn item_ref(row: &Row, at: usize) -> rusqlite::Result<ItemRef> {
    Ok(ItemRef {
        id: row.get(at)?,
        key: row.get(at + 1)?,
        kind: row.get(at + 2)?,
        link: row.get(at + 3)?,
        source: row.get(at + 4)?,
    })
}

const CHANGES: &str = "SELECT c.id, c.kind, before_id, after_id, i.id, key, i.kind, link, source_id
    FROM change c JOIN item i ON i.id = item_id";

fn change(row: &Row) -> rusqlite::Result<Change> {
    let item = item_ref(row, 4)?;
    Ok(Change { id: row.get(0)?, item, kind: row.get(1)?, before: row.get(2)?, after: row.get(3)? })
}

const SEEN: &str =
    "SELECT key, id, stamp, digest, fingerprint, link, claimed, headline, published, left_at IS NULL
    FROM item WHERE source_id = ? AND (version_id IS NOT NULL OR left_at IS NOT NULL)";

fn seen(row: &Row) -> rusqlite::Result<(String, Seen)> {
    let (key, id, stamp, digest, fingerprint, link, claimed, headline, published, is_listed) =
        row.try_into()?;
    let marks = Marks { stamp, digest, fingerprint, link, claimed, headline, published };
    Ok((key, Seen { id, marks, is_listed }))
}

impl Db<'_> {
    pub fn snapshot(&self, source: SourceId) -> Result<Snapshot> {
        let items = self.all(&format!("{SEEN} AND kind != 'surroundings'"), [source], seen);
        Ok(items?.into_iter().collect())
    }

    /// The item that has a source's text outside the items that it lists.
    pub fn surroundings(&self, source: SourceId) -> Result<Option<Seen>> {
        let item = self.first(&format!("{SEEN} AND kind = 'surroundings'"), [source], seen)?;
        Ok(item.map(|(_, seen)| seen))
    }

    /// The date that the watch's item with this key gives itself.
    pub fn published(&self, watch: WatchId, key: &str) -> Result<Option<Time>> {
        let sql = "SELECT max(published) FROM source s CROSS JOIN item ON source_id = s.id WHERE watch_id = ? AND key = ?";
        self.value(sql, (watch, key))
    }

    /// Moves the snapshot on, and queues the change that this makes.
    pub fn apply(
        &self,
        source: SourceId,
        run: RunId,
        update: &Update,
        kind: ChangeKind,
    ) -> Result<()> {
        let (item, content) = match update {
            Update::Relabelled(item, content) if self.version_of(*item)?.is_some() => {
                return self.label(*item, content);
            }
            Update::RolledOff(item, _) => {
                let sql = "UPDATE item SET left_at = (SELECT started_at FROM run WHERE id = ?) WHERE id = ?";
                return self.run(sql, (run, item));
            }
            Update::New(content) => {
                let sql = "INSERT INTO item (source_id, key, kind, digest, fingerprint) VALUES (?, '', '', 0, x'')";
                (ItemId(self.insert(sql, [source])?), Some(content))
            }
            Update::Changed(item, content)
            | Update::Reformatted(item, content)
            | Update::Relabelled(item, content) => (*item, Some(content)),
            Update::Gone(item, _) => (*item, None),
        };
        let store = |Content { document: it, .. }: &Content| {
            self.insert(
                "INSERT INTO version (kind, title, text, margins, landmarks) VALUES (?, ?, ?, ?, ?)",
                (it.kind, &it.title, &it.text, Json(&it.margins), Json(&it.landmarks)),
            )
        };
        let version = content.map(store).transpose()?;
        self.run(
            "INSERT INTO change (watch_id, batch, item_id, kind, before_id, after_id) VALUES
                ((SELECT watch_id FROM source WHERE id = ?1), ?2, ?3, ?4, (SELECT version_id FROM item WHERE id = ?3), ?5)",
            (source, run, item, kind, version),
        )?;
        self.run("UPDATE item SET version_id = ?, left_at = NULL WHERE id = ?", (version, item))?;
        content.map_or(Ok(()), |content| self.label(item, content))
    }

    fn label(&self, item: ItemId, Content { key, marks, document, .. }: &Content) -> Result<()> {
        let Marks { stamp, digest, fingerprint, link, claimed, headline, published } = marks;
        self.run(
            "UPDATE item SET key = ?, kind = ?, stamp = ?, digest = ?, fingerprint = ?, link = ?, claimed = ?,
                headline = ?, published = ?, left_at = NULL WHERE id = ?",
            (key, document.kind, stamp, digest, fingerprint, link, claimed, headline, published, item),
        )
    }

    /// The source's snapshot, with each item's text.
    pub fn items_of(&self, source: SourceId) -> Result<Vec<(ItemRef, VersionId)>> {
        let sql = "SELECT version_id, id, key, kind, link, source_id FROM item WHERE source_id = ? AND version_id IS NOT NULL ORDER BY id";
        self.all(sql, [source], |row| Ok((item_ref(row, 1)?, row.get(0)?)))
    }

    /// The watch's items, each in the version that the ledger has taken in.
    pub fn items_in_ledger(&self, watch: WatchId) -> Result<Vec<(ItemRef, VersionId)>> {
        let sql =
            "SELECT iif(c.id, before_id, version_id) AS version, i.id, key, i.kind, link, source_id
            FROM source s CROSS JOIN item i ON source_id = s.id
            LEFT JOIN change c ON c.id = (SELECT min(id) FROM change WHERE item_id = i.id)
            WHERE s.watch_id = ? AND version IS NOT NULL ORDER BY i.id";
        self.all(sql, [watch], |row| Ok((item_ref(row, 1)?, row.get(0)?)))
    }

    /// The newest of the watch's items that have this key.
    pub fn item_named(&self, watch: WatchId, key: &str) -> Result<Option<ItemRef>> {
        let sql = "SELECT i.id, key, kind, link, source_id FROM source s CROSS JOIN item i ON source_id = s.id
            WHERE watch_id = ? AND key = ? ORDER BY kind = 'surroundings', i.id DESC";
        self.first(sql, (watch, key), |row| item_ref(row, 0))
    }

    pub fn version(&self, id: VersionId) -> Result<Document> {
        let sql = "SELECT kind, title, text, margins, landmarks FROM version WHERE id = ?";
        self.one(sql, [id], |row| {
            let (kind, title, text, Json(margins), Json(landmarks)) = row.try_into()?;
            Ok(Document { kind, title, text, margins, landmarks })
        })
    }

    pub fn source_of(&self, item: ItemId) -> Result<SourceId> {
        self.value("SELECT source_id FROM item WHERE id = ?", [item])
    }

    /// `None` once it is gone, or its text has been pruned.
    pub fn version_of(&self, item: ItemId) -> Result<Option<VersionId>> {
        self.value("SELECT version_id FROM item WHERE id = ?", [item])
    }

    /// The queued changes that the earliest run saw, apart from those to some items.
    pub fn oldest_batch(
        &self,
        watch: WatchId,
        apart_from: &[ItemId],
    ) -> Result<Option<Vec<Change>>> {
        let open = "watch_id = ?1 AND item_id NOT IN (SELECT value FROM json_each(?2))";
        let sql = format!(
            "{CHANGES} WHERE {open} AND batch = (SELECT batch FROM change WHERE {open} ORDER BY batch LIMIT 1) ORDER BY c.id"
        );
        let changes = self.all(&sql, (watch, Json(apart_from)), change)?;
        Ok(Some(changes).filter(|changes| !changes.is_empty()))
    }

    pub fn changes_to(&self, item: &ItemRef) -> Result<Vec<Change>> {
        self.all(&format!("{CHANGES} WHERE item_id = ? ORDER BY c.id"), [item.id], change)
    }

    /// Puts `joined`, which has the id of the last of `changes`, in the place of them all.
    pub fn join_changes(&self, changes: &[Change], joined: &Change) -> Result<()> {
        for skipped in changes.iter().filter(|it| it.id != joined.id) {
            self.run("DELETE FROM change WHERE id = ?", [skipped.id])?;
            self.run("DELETE FROM version WHERE id = ?", [skipped.after])?;
        }
        let sql = "UPDATE change SET before_id = ?, kind = ? WHERE id = ?";
        self.run(sql, (joined.before, joined.kind, joined.id))
    }

    /// An item's changes leave the queue in order, so nothing needs their old text any more.
    pub fn dequeue(&self, changes: &[Change]) -> Result<()> {
        for change in changes {
            self.run("DELETE FROM change WHERE id = ?", [change.id])?;
            self.run("DELETE FROM version WHERE id = ?", [change.before])?;
        }
        Ok(())
    }

    /// The changes that are queued, and those that have been told but wait for the language model.
    pub fn pending(&self, watch: WatchId) -> Result<usize> {
        self.value(
            "SELECT (SELECT count(*) FROM change WHERE watch_id = ?1) + (SELECT coalesce(sum(changes), 0)
                FROM waiting CROSS JOIN brief b ON b.id = brief_id CROSS JOIN run r ON r.id = run_id WHERE watch_id = ?1)",
            [watch],
        )
    }

    /// Whether the item was read at its source's last scan, and the ledger has caught up with that.
    pub fn is_current(&self, item: &ItemRef) -> Result<bool> {
        let skipped: Option<Vec<Skipped>> = self.first(
            "SELECT skipped FROM item i JOIN source s ON s.id = source_id
             WHERE i.id = ?1 AND outage IS NULL AND NOT EXISTS (SELECT 1 FROM change WHERE item_id = ?1)",
            [item.id],
            |row| json(row, "skipped"),
        )?;
        Ok(skipped.is_some_and(|skipped| !skipped.iter().any(|skipped| skipped.covers(&item.key))))
    }
}
