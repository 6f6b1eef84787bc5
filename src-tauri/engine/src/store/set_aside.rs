//! The differences that were set aside.

use std::collections::BTreeMap;

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::base::{Result, RunId, SetAsideId, SourceId, Time, WatchId};
use crate::domain::{
    AsideReason, NewSetAside, Place, SET_ASIDE_LIMIT, SetAside, SetAsideGroup, SetAsideList,
};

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

    /// How many differences one of a watch's runs has set aside.
    pub fn set_aside_by(&self, watch: WatchId, run: RunId) -> Result<usize> {
        let sql = "SELECT coalesce(sum(count), 0) FROM source s CROSS JOIN set_aside_count ON source_id = s.id
            WHERE watch_id = ? AND run_id = ?";
        self.value(sql, (watch, run))
    }

    pub fn set_aside_since(&self, since: Time) -> Result<usize> {
        self.value("SELECT coalesce(sum(count), 0) FROM set_aside_count WHERE at > ?", [since])
    }

    /// All that is kept for a watch, with at most `limit` differences for each reason.
    pub fn set_aside_of(&self, watch: WatchId, limit: u32) -> Result<SetAsideList> {
        let own = "source_id IN (SELECT id FROM source WHERE watch_id = ?1)";
        let sql = format!(
            "SELECT reason, count(*) FROM set_aside WHERE {own} GROUP BY reason ORDER BY max(run_id) DESC, min(id)"
        );
        let reasons: Vec<(Json<AsideReason>, usize)> =
            self.all(&sql, [watch], |row| row.try_into())?;
        let latest = format!(
            "{SET_ASIDE} WHERE a.id IN (SELECT max(id) FROM set_aside WHERE {own} AND reason = ?2
                GROUP BY source_id, item, context, iif(?3, place, id))
             ORDER BY run_id DESC, a.id LIMIT ?4"
        );
        let group = |(Json(reason), count): (Json<AsideReason>, usize)| {
            let differences =
                self.all(&latest, (watch, Json(reason), reason.is_constant(), limit), set_aside)?;
            Ok(SetAsideGroup { reason: reason.explain().into(), count, differences })
        };
        let groups: Vec<_> = reasons.into_iter().map(group).collect::<Result<_>>()?;
        let total: usize = self.value(
            &format!("SELECT coalesce(sum(count), 0) FROM set_aside_count WHERE {own}"),
            [watch],
        )?;
        let unlisted = total.saturating_sub(groups.iter().map(|it| it.count).sum());
        Ok(SetAsideList { groups, unlisted, places: self.places(watch)? })
    }

    /// The source of a difference that is still kept, and its place if it has one.
    pub fn place_of(&self, id: SetAsideId) -> Result<Option<(SourceId, Option<Place>)>> {
        self.first("SELECT source_id, place, place_name FROM set_aside WHERE id = ?", [id], |row| {
            let (source, key, name): (_, Option<i64>, Option<String>) = row.try_into()?;
            Ok((source, key.zip(name).map(|(key, name)| Place { key, name })))
        })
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
