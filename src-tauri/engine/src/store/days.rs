//! How each source fared on each day.

use chrono::NaiveDate;

use super::Db;
use crate::base::{Result, SourceId, WatchId};
use crate::domain::Outcome;

impl Db<'_> {
    /// A day with a change stays one, and a day with an outage never becomes an unchanged one.
    pub fn note_day(&self, source: SourceId, day: NaiveDate, outcome: Outcome) -> Result<()> {
        self.run(
            "INSERT INTO day VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET outcome = ?3 WHERE outcome NOT IN ('changed', ?3) AND (outcome != 'unseen' OR ?3 = 'changed')",
            (source, day, outcome),
        )
    }

    pub fn days_since(
        &self,
        watch: WatchId,
        first: NaiveDate,
    ) -> Result<Vec<(SourceId, NaiveDate, Outcome)>> {
        self.all(
            "SELECT source_id, day, outcome FROM source s CROSS JOIN day ON source_id = s.id WHERE watch_id = ? AND day >= ?",
            (watch, first),
            |row| row.try_into(),
        )
    }
}
