//! The calendar: events, the statements that mention them, and their reminders.

use chrono::NaiveDate;

use super::Db;
use super::evidence::evidence;
use crate::base::{ClaimId, DateId, Error, EvidenceId, ItemId, Result, WatchId};
use crate::domain::{Evidence, Filed, Mention, Slot, StoredMention, Undated};

/// What [`evidence`] reads.
const COLUMNS: &str = "e.id, claim_id, e.key, context, text, quote, field_name, field_value,
    field_quoted, region, i.id, i.key, i.kind, i.link, i.source_id, locus";

/// Goes on from a table that has an `evidence_id`.
const JOINS: &str = "CROSS JOIN evidence e ON e.id = evidence_id
    CROSS JOIN claim c ON c.id = claim_id CROSS JOIN item i ON i.id = item_id";

impl Db<'_> {
    pub fn has_undated(&self) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM undated)", [])
    }

    /// The oldest `limit`, which then count as read.
    pub fn take_undated(&self, limit: usize) -> Result<Vec<Undated>> {
        let sql = format!(
            "SELECT {COLUMNS}, e.watch_id, c.since, published,
                (SELECT text FROM evidence WHERE id = e.id + 1 AND item_id = e.item_id)
             FROM undated {JOINS} ORDER BY evidence_id LIMIT ?"
        );
        let taken = self.all(&sql, [limit], |row| {
            Ok(Undated {
                evidence: evidence(row)?,
                watch: row.get(16)?,
                since: row.get(17)?,
                published: row.get(18)?,
                next: row.get(19)?,
            })
        })?;
        let last = taken.last().map(|it| it.evidence.id);
        self.run("DELETE FROM undated WHERE evidence_id <= coalesce(?, evidence_id)", [last])?;
        Ok(taken)
    }

    pub fn add_event(&self, watch: WatchId, key: i64) -> Result<DateId> {
        self.insert("INSERT INTO event (watch_id, key) VALUES (?, ?)", (watch, key)).map(DateId)
    }

    pub fn mention(&self, watch: WatchId, by: EvidenceId, it: &Mention, slot: Slot) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO mention VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (by, it.day, it.last, watch, slot.event, slot.moves, it.precision, &it.written),
        )?;
        self.set_reminded_in(watch, None)
    }

    /// The days that a claim has mentioned, earliest first.
    pub fn days_of(&self, claim: ClaimId) -> Result<Vec<(NaiveDate, Slot)>> {
        self.all(
            "SELECT day, event_id, max(moves) FROM evidence e CROSS JOIN mention ON evidence_id = e.id
             WHERE claim_id = ? GROUP BY day ORDER BY day",
            [claim],
            |row| Ok((row.get(0)?, Slot { event: row.get(1)?, moves: row.get(2)? })),
        )
    }

    /// The newest `limit` statements that have mentioned a day, whether or not they hold.
    pub fn mentions_of(
        &self,
        watch: WatchId,
        day: NaiveDate,
        limit: usize,
    ) -> Result<Vec<(Evidence, Slot)>> {
        let sql = format!(
            "SELECT {COLUMNS}, event_id, moves FROM mention m {JOINS}
             WHERE m.watch_id = ? AND day = ? ORDER BY evidence_id DESC LIMIT ?"
        );
        self.all(&sql, (watch, day, limit), |row| {
            Ok((evidence(row)?, Slot { event: row.get(16)?, moves: row.get(17)? }))
        })
    }

    /// The mentions in standing claims that reach to `from` or beyond, by day and then oldest first.
    pub fn standing_mentions(&self, watch: WatchId, from: NaiveDate) -> Result<Vec<StoredMention>> {
        let sql = format!(
            "SELECT {COLUMNS}, m.day, last, precision, written, m.event_id, moves, v.key, c.since, ahead, is_wanted,
                EXISTS (SELECT 1 FROM restoration WHERE claim_id = c.id AND by_user AND undone_at IS NULL)
             FROM mention m {JOINS} CROSS JOIN event v ON v.id = m.event_id
             LEFT JOIN reminder r ON r.event_id = v.id AND r.day = m.day
             WHERE m.watch_id = ?1 AND m.day >= date(?2, '-1 year') AND last >= ?2 AND state = 'holds'
                AND (e.until IS NULL OR c.successor IS NOT NULL)
             ORDER BY m.day, evidence_id"
        );
        self.all(&sql, (watch, from), |row| {
            let (day, slot) = (row.get(16)?, Slot { event: row.get(20)?, moves: row.get(21)? });
            let (last, precision, written) = (row.get(17)?, row.get(18)?, row.get(19)?);
            let (key, since, reminded) = (row.get(22)?, row.get(23)?, row.get(24)?);
            Ok(StoredMention {
                mention: Mention { day, last, precision, written },
                evidence: evidence(row)?,
                filed: Filed { slot, key, day, since, reminded },
                is_wanted: row.get(25)?,
                is_restored: row.get(26)?,
            })
        })
    }

    /// How many events an item mentions, also those that have passed since it was read.
    pub fn events_in(&self, item: ItemId) -> Result<usize> {
        self.value(
            "SELECT count(DISTINCT event_id) FROM evidence e CROSS JOIN mention ON evidence_id = e.id
             WHERE item_id = ? AND until IS NULL",
            [item],
        )
    }

    /// Returns the event's watch.
    pub fn set_wanted(&self, event: DateId, is_wanted: Option<bool>) -> Result<WatchId> {
        let sql = "UPDATE event SET is_wanted = ? WHERE id = ? RETURNING watch_id";
        let watch = self.first(sql, (is_wanted, event), |row| row.get(0))?.ok_or_else(|| {
            Error::not_found(t!("There is no date {}. `tidings upcoming` lists the dates.", event))
        })?;
        self.set_reminded_in(watch, None).map(|()| watch)
    }

    pub fn note_reminder(&self, of: &Filed, ahead: i64) -> Result<()> {
        self.run("INSERT OR REPLACE INTO reminder VALUES (?, ?, ?)", (of.slot.event, of.day, ahead))
    }

    /// The watches that are not paused and have had a day in this span mentioned, each with the
    /// circumstances in which its reminders were last looked over.
    pub fn watches_with_days(&self, span: [NaiveDate; 2]) -> Result<Vec<(WatchId, Option<i64>)>> {
        self.all(
            "SELECT id, reminded_in FROM watch w WHERE NOT paused
                AND EXISTS (SELECT 1 FROM mention WHERE watch_id = w.id AND day BETWEEN ? AND ?)",
            span,
            |row| row.try_into(),
        )
    }

    pub fn set_reminded_in(&self, watch: WatchId, circumstances: Option<i64>) -> Result<()> {
        let sql = "UPDATE watch SET reminded_in = ?2 WHERE id = ?1 AND reminded_in IS NOT ?2";
        self.run(sql, (watch, circumstances))
    }
}
