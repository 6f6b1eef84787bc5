//! What is forgotten in time. The ledger, the inbox and the audit record never are.
//!
//! An item's earlier text needs no rule here: it goes as soon as its change has been researched.

use chrono::TimeDelta;

use super::Db;
use crate::base::{Result, Time};

/// For what only says how the watching went. It covers the 30 days that the window shows.
const ROUTINE: TimeDelta = TimeDelta::days(35);

/// For the language model's calls, so that a year's spend can be shown.
const SPEND: TimeDelta = TimeDelta::days(400);

/// Each takes the time before which rows go. A date as text sorts with the times.
const ROUTINE_RECORDS: [&str; 7] = [
    // A watch's last run says whether it has work to resume, or an error.
    "DELETE FROM run WHERE started_at < ? AND state != 'running'
        AND id NOT IN (SELECT max(id) FROM run WHERE state != 'skipped' GROUP BY watch_id)
        AND NOT EXISTS (SELECT 1 FROM brief b WHERE run_id = run.id AND
            (flip OR b.id IN (SELECT brief_id FROM waiting) OR EXISTS (SELECT 1 FROM entry WHERE brief_id = b.id)))",
    "DELETE FROM set_aside WHERE at < ?",
    "DELETE FROM set_aside_count WHERE at < ?",
    "DELETE FROM day WHERE day < ?",
    "DELETE FROM quota WHERE day < ?",
    "DELETE FROM wait WHERE until < ?",
    "DELETE FROM draft WHERE watch_id IS NULL AND due_at < ? AND state NOT IN ('released', 'sending')",
];

/// The entries that left their feeds before some time, and whose text nothing waits for. What
/// recognises them stays, and so do their claims, each with its quote.
const LONG_UNLISTED: &str = "left_at < ? AND version_id IS NOT NULL AND kind = 'entry'
    AND (SELECT spec ->> 'kind' FROM source WHERE id = source_id) = 'feed'
    AND NOT EXISTS (SELECT 1 FROM change WHERE item_id = item.id)";

impl Db<'_> {
    pub fn prune(&self, now: Time) -> Result<()> {
        ROUTINE_RECORDS.iter().try_for_each(|sql| self.run(sql, [now - ROUTINE]))?;
        let texts = format!("SELECT version_id FROM item WHERE {LONG_UNLISTED}");
        self.run(&format!("DELETE FROM version WHERE id IN ({texts})"), [now - ROUTINE])?;
        self.run(
            &format!("UPDATE item SET version_id = NULL WHERE {LONG_UNLISTED}"),
            [now - ROUTINE],
        )?;
        self.run("DELETE FROM call WHERE day < ?", [now - SPEND])
    }
}
