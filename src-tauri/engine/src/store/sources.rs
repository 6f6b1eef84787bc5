//! Sources, what is remembered of each, and the hosts that have asked to be left alone.

use rusqlite::Row;
use url::Url;

use super::Db;
use super::column::{Json, json};
use crate::base::http::{Queries, Wait};
use crate::base::{Error, Result, RunId, SourceId, Time, WatchId};
use crate::domain::{
    Body, ChangeKind, Memo, NotRead, Outage, Skipped, SourceSpec, Unsettled, Update, WatchedSource,
    Web,
};

const TITLE_LIMIT: usize = 200;

const PRIVATE: &str = "(is_folder OR spec ->> 'kind' IS 'mail')";

/// The sources that no pause covers.
const ACTIVE: &str =
    "source s JOIN watch w ON w.id = s.watch_id, app WHERE NOT (removed OR w.paused OR app.paused)";

fn source(row: &Row) -> rusqlite::Result<WatchedSource> {
    Ok(WatchedSource {
        id: row.get("id")?,
        name: row.get("name")?,
        title: row.get("title")?,
        spec: json(row, "spec")?,
        last_seen: row.get("last_seen")?,
        outage: json(row, "outage")?,
        skipped: json(row, "skipped")?,
        memo: json(row, "memo")?,
        edited: row.get("edited")?,
    })
}

fn with_watch(row: &Row) -> rusqlite::Result<(WatchId, WatchedSource)> {
    Ok((row.get("watch_id")?, source(row)?))
}

impl Db<'_> {
    pub fn sources(&self, watch: WatchId) -> Result<Vec<WatchedSource>> {
        self.all(
            "SELECT * FROM source WHERE watch_id = ? AND NOT removed ORDER BY id",
            [watch],
            source,
        )
    }

    pub fn source(&self, id: SourceId) -> Result<(WatchId, WatchedSource)> {
        self.first("SELECT * FROM source WHERE id = ? AND NOT removed", [id], with_watch)?
            .ok_or_else(|| Error::not_found(t!("The source has been removed.")))
    }

    /// Each with whether it has been removed.
    pub fn all_sources(&self) -> Result<Vec<(WatchedSource, bool)>> {
        self.all("SELECT * FROM source", [], |row| Ok((source(row)?, row.get("removed")?)))
    }

    pub fn active_sources(&self) -> Result<Vec<(WatchId, WatchedSource)>> {
        self.all(&format!("SELECT s.* FROM {ACTIVE} ORDER BY s.id"), [], with_watch)
    }

    pub fn active_folders(&self) -> Result<Vec<(WatchId, WatchedSource)>> {
        self.all(&format!("SELECT s.* FROM {ACTIVE} AND is_folder"), [], with_watch)
    }

    /// The active sources that this machine's being offline keeps unseen, with their outages.
    pub fn cut_off(&self) -> Result<Vec<(WatchId, Outage)>> {
        let sql = format!(
            "SELECT watch_id, outage FROM {ACTIVE} AND outage IS NOT NULL AND outage ->> 'offline'"
        );
        self.all(&sql, [], |row| Ok((row.get(0)?, json(row, "outage")?)))
    }

    /// Whether the source is unseen only because this machine is offline, and the user has not had
    /// to be told.
    pub fn is_cut_off_untold(&self, source: SourceId) -> Result<bool> {
        let sql = "SELECT outage ->> 'offline' IS 1 AND NOT offline_told FROM source s, app WHERE s.id = ?";
        self.value(sql, [source])
    }

    /// The active folders whose edits have been left for later.
    pub fn unsettled(&self) -> Result<Vec<(WatchId, Unsettled)>> {
        let sql = format!(
            "SELECT watch_id, memo ->> 'unsettled' AS it FROM {ACTIVE} AND is_folder AND it IS NOT NULL"
        );
        self.all(&sql, [], |row| Ok((row.get(0)?, json(row, "it")?)))
    }

    /// Whether the watch has a folder or mail, or has had: that text stays in briefs and the ledger.
    pub fn has_notes(&self, watch: WatchId) -> Result<bool> {
        self.value(
            &format!("SELECT EXISTS (SELECT 1 FROM source WHERE watch_id = ? AND {PRIVATE})"),
            [watch],
        )
    }

    /// Whether the source is a folder or mail. It may have been removed.
    pub fn is_private(&self, source: SourceId) -> Result<bool> {
        self.value(&format!("SELECT {PRIVATE} FROM source WHERE id = ?"), [source])
    }

    /// Those of every address that the watch, or any watch, has had or has been led to.
    pub fn queries(&self, watch: Option<WatchId>) -> Result<Queries> {
        Ok(Queries::of(&self.addresses(watch)?))
    }

    /// Each address that a web source has or had, and that its redirects led to.
    pub fn addresses(&self, watch: Option<WatchId>) -> Result<Vec<String>> {
        let sql = "SELECT url FROM (
                SELECT watch_id, name AS url FROM source WHERE NOT is_folder
                UNION SELECT watch_id, value FROM source, json_each(former_names)
                UNION SELECT watch_id, url ->> '$' FROM body JOIN source s ON s.id = source_id WHERE spec ->> 'kind' IS NOT 'search')
            WHERE instr(url, '://') AND (?1 IS NULL OR watch_id = ?1)";
        self.all(sql, [watch], |row| row.get(0))
    }

    pub fn offline_since(&self) -> Result<Option<Time>> {
        Ok(self.cut_off()?.iter().map(|(_, outage)| outage.since).min())
    }

    pub fn add_source(&self, watch: WatchId, name: &str, spec: &SourceSpec) -> Result<SourceId> {
        let sql = "INSERT INTO source (watch_id, name, spec) VALUES (?, ?, ?)";
        self.insert(sql, (watch, name, Json(spec))).map(SourceId)
    }

    /// The first title stays. An address is none, and may have a secret in it.
    pub fn entitle(&self, source: SourceId, title: &str) -> Result<()> {
        self.run(
            "UPDATE source SET title = ?1 WHERE id = ?2 AND title IS NULL AND ?1 != '' AND NOT instr(?1, '://')",
            (crate::text::clip(title, TITLE_LIMIT), source),
        )
    }

    /// An edit is a reason to try again at once.
    pub fn edit_source(&self, old: &WatchedSource, name: &str, spec: &SourceSpec) -> Result<()> {
        let mut memo = old.memo.clone();
        memo.read_as = memo.read_as.or(old.spec.folder().cloned());
        self.run(
            "UPDATE source SET name = ?1, spec = ?2, memo = ?3, edited = last_seen IS NOT NULL,
                former_names = iif(name = ?1, former_names, json_insert(former_names, '$[#]', name)),
                outage = json_replace(outage, '$.retry_at', outage ->> 'since') WHERE id = ?4",
            (name, Json(spec), Json(memo), old.id),
        )
    }

    pub fn removed_sources(&self, watch: WatchId) -> Result<Vec<SourceId>> {
        self.all("SELECT id FROM source WHERE watch_id = ? AND removed", [watch], |row| row.get(0))
    }

    /// Its row and items stay for their evidence. The next run takes them out of the ledger.
    pub fn remove_source(&self, id: SourceId) -> Result<()> {
        let next: RunId = self.value(
            "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'run'",
            [],
        )?;
        for (key, seen) in self.snapshot(id)? {
            self.apply(id, next, &Update::Gone(seen.id, key), ChangeKind::Quiet)?;
        }
        self.settle_outage(id)?;
        self.run("DELETE FROM body WHERE source_id = ?", [id])?;
        self.run("DELETE FROM site_page WHERE source_id = ?", [id])?;
        self.run(
            "UPDATE source SET removed = 1, baseline_told = 1, outage = NULL WHERE id = ?",
            [id],
        )
    }

    pub fn set_seen(&self, source: SourceId, at: Time, skipped: &[Skipped]) -> Result<()> {
        self.run(
            "UPDATE source SET last_seen = ?, skipped = ?, outage = NULL, edited = 0 WHERE id = ?",
            (at, Json(skipped), source),
        )
    }

    pub fn set_outage(&self, source: SourceId, outage: &Outage) -> Result<()> {
        self.run("UPDATE source SET outage = ? WHERE id = ?", (Json(outage), source))
    }

    pub fn set_memo(&self, source: SourceId, memo: &Memo) -> Result<()> {
        self.run("UPDATE source SET memo = ?, edited = 0 WHERE id = ?", (Json(memo), source))
    }

    /// Keeps the body that the snapshot was made from, and the kind that it was read as.
    pub fn set_body(&self, source: SourceId, web: &Web, body: &Body) -> Result<()> {
        self.run("UPDATE source SET spec = ? WHERE id = ?", (Json(web), source))?;
        self.run(
            "REPLACE INTO body VALUES (?, ?, ?, ?)",
            (source, Json(&body.url), &body.content_type, &body.bytes),
        )
    }

    pub fn body(&self, source: SourceId) -> Result<Option<Body>> {
        self.first("SELECT * FROM body WHERE source_id = ?", [source], |row| {
            Ok(Body {
                url: json(row, "url")?,
                content_type: row.get("content_type")?,
                bytes: row.get("bytes")?,
            })
        })
    }

    /// Where the source's last answer came from, if it is a feed.
    pub fn feed_url(&self, source: SourceId) -> Result<Option<Url>> {
        let sql = "SELECT url FROM body JOIN source s ON s.id = source_id WHERE s.id = ? AND spec ->> 'kind' = 'feed'";
        self.first(sql, [source], |row| json(row, "url"))
    }

    pub fn add_waits(&self, waits: &[Wait]) -> Result<()> {
        waits.iter().try_for_each(|Wait { party, since, until }| {
            self.run("REPLACE INTO wait VALUES (?, ?, ?)", (party, since, until))
        })
    }

    /// Those that end after `now`.
    pub fn waits(&self, now: Time) -> Result<Vec<Wait>> {
        self.all("SELECT party, since, until FROM wait WHERE until > ?", [now], |row| {
            Ok(Wait { party: row.get(0)?, since: row.get(1)?, until: row.get(2)? })
        })
    }

    /// If a baseline has yet to be told: whether it is the watch's first.
    pub fn baseline_to_tell(&self, watch: WatchId) -> Result<Option<bool>> {
        self.first(
            "SELECT NOT max(baseline_told) FROM source WHERE watch_id = ? AND last_seen IS NOT NULL HAVING NOT min(baseline_told)",
            [watch],
            |row| row.get(0),
        )
    }

    /// The names and sizes of the sources whose baseline the user has yet to hear of, once.
    pub fn take_baselines(&self, watch: WatchId) -> Result<Vec<(String, usize, NotRead)>> {
        self.all(
            "UPDATE source SET baseline_told = 1 WHERE watch_id = ? AND last_seen IS NOT NULL AND NOT baseline_told
             RETURNING name, (SELECT count(version_id) FROM item WHERE source_id = source.id AND kind != 'surroundings'), memo",
            [watch],
            |row| Ok((row.get(0)?, row.get(1)?, json::<Memo>(row, "memo")?.not_read)),
        )
    }
}
