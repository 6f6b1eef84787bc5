//! Snapshots, and the queue of changes to them.

use super::Db;
use super::column::json;
use crate::error::Result;
use crate::id::{ItemId, RunId, SourceId, VersionId, WatchId};
use crate::scan::{Change, ChangeKind, Content, ItemRef, Seen, Snapshot, Update};
use crate::source::Skipped;

impl Db<'_> {
    pub fn snapshot(&self, source: SourceId) -> Result<Snapshot> {
        let items = self.all(
            "SELECT key, id, stamp, digest, fingerprint FROM item WHERE source_id = ? AND version_id IS NOT NULL",
            [source],
            |row| Ok((row.get(0)?, Seen { id: row.get(1)?, stamp: row.get(2)?, digest: row.get(3)?, fingerprint: row.get(4)? })),
        );
        Ok(items?.into_iter().collect())
    }

    /// Moves the snapshot on, and queues the change that this makes.
    pub fn apply(
        &self,
        source: SourceId,
        run: RunId,
        update: &Update,
        is_baseline: bool,
    ) -> Result<()> {
        let (item, kind, content) = match update {
            Update::Relabelled(item, content) => return self.label(*item, content),
            Update::New(content) => {
                let sql =
                    "INSERT INTO item (source_id, key, digest, fingerprint) VALUES (?, '', 0, x'')";
                let kind = if is_baseline { ChangeKind::Baseline } else { ChangeKind::New };
                (ItemId(self.insert(sql, [source])?), kind, Some(content))
            }
            Update::Changed(item, content) => (*item, ChangeKind::Changed, Some(content)),
            Update::Reformatted(item, content) => (*item, ChangeKind::Reformatted, Some(content)),
            Update::Gone(item, _) => (*item, ChangeKind::Gone, None),
        };
        let version = content
            .map(|content| self.insert("INSERT INTO version (text) VALUES (?)", [&content.text]))
            .transpose()?;
        self.run(
            "INSERT INTO change (watch_id, batch, item_id, kind, before_id, after_id) VALUES
                ((SELECT watch_id FROM source WHERE id = ?1), ?2, ?3, ?4, (SELECT version_id FROM item WHERE id = ?3), ?5)",
            (source, run, item, kind, version),
        )?;
        self.run("UPDATE item SET version_id = ? WHERE id = ?", (version, item))?;
        content.map_or(Ok(()), |content| self.label(item, content))
    }

    fn label(&self, item: ItemId, content: &Content) -> Result<()> {
        self.run(
            "UPDATE item SET key = ?, stamp = ?, digest = ?, fingerprint = ? WHERE id = ?",
            (&content.key, content.stamp, content.digest, content.fingerprint, item),
        )
    }

    pub fn version(&self, id: VersionId) -> Result<String> {
        self.value("SELECT text FROM version WHERE id = ?", [id])
    }

    /// The queued changes that the earliest run saw.
    pub fn oldest_batch(&self, watch: WatchId) -> Result<Option<Vec<Change>>> {
        let changes = self.all(
            "SELECT c.id, item_id, key, kind, before_id, after_id FROM change c JOIN item i ON i.id = item_id
             WHERE watch_id = ?1 AND batch = (SELECT min(batch) FROM change WHERE watch_id = ?1) ORDER BY c.id",
            [watch],
            |row| {
                let item = ItemRef { id: row.get(1)?, key: row.get(2)? };
                Ok(Change { id: row.get(0)?, item, kind: row.get(3)?, before: row.get(4)?, after: row.get(5)? })
            },
        );
        Ok(Some(changes?).filter(|changes| !changes.is_empty()))
    }

    /// An item's changes leave the queue in order, so nothing needs their old text any more.
    pub fn dequeue(&self, changes: &[Change]) -> Result<()> {
        for change in changes {
            self.run("DELETE FROM change WHERE id = ?", [change.id])?;
            self.run("DELETE FROM version WHERE id = ?", [change.before])?;
        }
        Ok(())
    }

    pub fn pending(&self, watch: WatchId) -> Result<usize> {
        self.value("SELECT count(*) FROM change WHERE watch_id = ?", [watch])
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
