//! The differences that were set aside.

use std::collections::BTreeMap;

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::base::{Result, RunId, SourceId, Time};
use crate::domain::{AsideReason, NewSetAside, SET_ASIDE_LIMIT, SetAside};

/// A place that the user has spoken for is not offered again.
const SET_ASIDE: &str = "SELECT a.*, iif(p.matters, NULL, place_name) AS offered
    FROM set_aside a LEFT JOIN place p ON (p.source_id, p.key) = (a.source_id, a.place)";

fn set_aside(row: &Row) -> rusqlite::Result<SetAside> {
    Ok(SetAside {
        id: row.get("id")?,
        item: row.get("item")?,
        context: row.get("context")?,
        was: row.get("was")?,
        now: row.get("now")?,
        reason: json::<AsideReason>(row, "reason")?.explain().into(),
        at: row.get("at")?,
        place: row.get("offered")?,
    })
}

impl Db<'_> {
    /// Counts them all, and keeps as many as the run has room for.
    pub fn set_aside<'a>(
        &self,
        run: RunId,
        at: Time,
        differences: impl IntoIterator<Item = &'a NewSetAside>,
    ) -> Result<()> {
        let mut by_source: BTreeMap<SourceId, Vec<&NewSetAside>> = BTreeMap::new();
        differences.into_iter().for_each(|it| by_source.entry(it.source).or_default().push(it));
        for (source, mut own) in by_source {
            let total: usize = self.value(
                "INSERT INTO set_aside_count VALUES (?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET count = count + excluded.count RETURNING count",
                (source, run, at, own.len()),
            )?;
            own.sort_by_key(|it| it.reason.is_constant());
            for it in own.iter().take(SET_ASIDE_LIMIT.saturating_sub(total - own.len())) {
                let (place, name) = it.place.as_ref().map(|it| (it.key, &it.name)).unzip();
                self.run(
                    "INSERT INTO set_aside (source_id, run_id, at, reason, item, context, was, now, place, place_name)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (source, run, at, Json(it.reason), &it.item, &it.context, &it.was, &it.now, place, name),
                )?;
            }
        }
        Ok(())
    }

    /// What a run has kept for a source, and how many differences it set aside there in all.
    pub fn set_aside_in(&self, source: SourceId, run: RunId) -> Result<(Vec<SetAside>, usize)> {
        let sql = "SELECT count FROM set_aside_count WHERE source_id = ? AND run_id = ?";
        let Some(count) = self.first(sql, (source, run), |row| row.get(0))? else {
            return Ok((Vec::new(), 0));
        };
        let sql = format!("{SET_ASIDE} WHERE a.source_id = ? AND run_id = ? ORDER BY a.id");
        Ok((self.all(&sql, (source, run), set_aside)?, count))
    }
}
