//! What using a language model leaves: its cost, its replies, the work that waits for it, and spells
//! of doing without it.

use chrono::NaiveDate;

use super::Db;
use super::column::{Json, json};
use crate::base::{BriefId, CallId, ClaimId, EntryId, Result, RunId, Time, WatchId};
use crate::domain::{AnalystKind, Fallback, LlmFailure, Report, Spend, Usage};

impl Db<'_> {
    pub fn spent_on(&self, day: NaiveDate) -> Result<usize> {
        self.value(
            "SELECT coalesce(sum(input_tokens + output_tokens), 0) FROM call WHERE day = ?",
            [day],
        )
    }

    /// Books a call at its estimate, unless that would exceed `budget`.
    pub fn reserve(
        &self,
        watch: Option<WatchId>,
        day: NaiveDate,
        (input, output): (usize, usize),
        budget: Option<usize>,
    ) -> Result<Option<CallId>> {
        if self.spent_on(day)? + input + output > budget.unwrap_or(usize::MAX) {
            return Ok(None);
        }
        let sql = "INSERT INTO call (watch_id, day, input_tokens, output_tokens, estimated) VALUES (?, ?, ?, ?, 1)";
        self.insert(sql, (watch, day, input, output)).map(|id| Some(CallId(id)))
    }

    pub fn settle(
        &self,
        call: CallId,
        (input, output): (usize, usize),
        estimated: bool,
    ) -> Result<()> {
        self.run(
            "UPDATE call SET input_tokens = ?, output_tokens = ?, estimated = ? WHERE id = ?",
            (input, output, estimated, call),
        )
    }

    /// Oldest first.
    pub fn spend_since(&self, day: NaiveDate) -> Result<Vec<Spend>> {
        self.all(
            "SELECT day, name, count(*), sum(input_tokens), sum(output_tokens), max(estimated)
             FROM call LEFT JOIN watch w ON w.id = watch_id WHERE day >= ? GROUP BY day, name ORDER BY day, name",
            [day],
            |row| {
                let (day, watch, calls, input_tokens, output_tokens, estimated) = row.try_into()?;
                Ok(Spend { day, watch, usage: Usage { calls, input_tokens, output_tokens }, estimated })
            },
        )
    }

    pub fn checkpoint(&self, watch: WatchId, key: i64) -> Result<Option<String>> {
        self.first(
            "SELECT text FROM checkpoint WHERE watch_id = ? AND key = ?",
            (watch, key),
            |row| row.get(0),
        )
    }

    pub fn set_checkpoint(&self, watch: WatchId, key: i64, text: &str) -> Result<()> {
        self.run("REPLACE INTO checkpoint VALUES (?, ?, ?)", (watch, key, text))
    }

    pub fn clear_checkpoints(&self, watch: WatchId) -> Result<()> {
        self.run("DELETE FROM checkpoint WHERE watch_id = ?", [watch])
    }

    /// How many of a brief's changes wait for the model. `failed` counts an attempt against them.
    pub fn set_waiting(
        &self,
        brief: BriefId,
        changes: usize,
        newest: ClaimId,
        failed: bool,
    ) -> Result<()> {
        match changes {
            0 => self.run("DELETE FROM waiting WHERE brief_id = ?", [brief]),
            _ => self.run(
                "INSERT INTO waiting VALUES (?1, ?2, ?3, ?4, NULL) ON CONFLICT DO UPDATE SET changes = ?2, attempts = attempts + ?4",
                (brief, changes, newest, failed),
            ),
        }
    }

    pub fn set_overspend(&self, brief: BriefId, approval: EntryId) -> Result<()> {
        self.run("UPDATE waiting SET gate = ? WHERE brief_id = ?", (approval, brief))
    }

    pub fn refuse_overspend(&self, approval: EntryId) -> Result<()> {
        self.run("DELETE FROM waiting WHERE gate = ?", [approval])
    }

    /// The briefs of runs before `run` that wait for the model and not for the user, newest first:
    /// each with the newest claim from before it, its failed attempts, and whether it has passed a gate.
    pub fn waiting_briefs(
        &self,
        watch: WatchId,
        run: RunId,
    ) -> Result<Vec<(BriefId, ClaimId, u32, bool)>> {
        self.all(
            "SELECT b.id, newest_claim, attempts, gate IS NOT NULL FROM waiting CROSS JOIN brief b ON b.id = brief_id CROSS JOIN run r ON r.id = run_id
             WHERE watch_id = ? AND r.id < ? AND (SELECT state FROM entry WHERE id = gate) IS NOT 'pending' ORDER BY b.id DESC",
            (watch, run),
            |row| row.try_into(),
        )
    }

    /// Returns whether the fallback is a new one.
    pub fn begin_fallback(&self, analyst: AnalystKind, cause: &str, at: Time) -> Result<bool> {
        let is_new = self.fallbacks()?.iter().all(|fallback| fallback.analyst != analyst);
        let sql = "INSERT INTO spell (analyst, cause, since) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET cause = ?2";
        self.run(sql, (analyst, cause, at)).map(|()| is_new)
    }

    /// Returns whether there was one.
    pub fn end_fallback(&self, analyst: AnalystKind) -> Result<bool> {
        Ok(self
            .first("DELETE FROM spell WHERE analyst = ? RETURNING 1", [analyst], |_| Ok(()))?
            .is_some())
    }

    pub fn fallbacks(&self) -> Result<Vec<Fallback>> {
        self.all("SELECT analyst, cause, since FROM spell", [], |row| {
            Ok(Fallback { analyst: row.get(0)?, cause: row.get(1)?, since: row.get(2)? })
        })
    }

    /// Ties the fallback to `setup` if the failure is one that lasts, and frees it otherwise.
    pub fn set_lasting_failure(&self, setup: i64, failure: &LlmFailure) -> Result<()> {
        self.run(
            "UPDATE spell SET setup = ?, out_of_money = ? WHERE analyst = 'llm'",
            (failure.is_lasting().then_some(setup), *failure == LlmFailure::OutOfMoney),
        )
    }

    pub fn lasting_failure(&self, setup: i64) -> Result<Option<LlmFailure>> {
        self.first("SELECT out_of_money FROM spell WHERE setup = ?", [setup], |row| {
            Ok(if row.get(0)? { LlmFailure::OutOfMoney } else { LlmFailure::BadKey })
        })
    }

    pub fn add_report(&self, entry: EntryId, report: &Report) -> Result<()> {
        self.run("INSERT INTO report VALUES (?, ?)", (entry, Json(report)))
    }

    pub fn report(&self, entry: EntryId) -> Result<Option<Report>> {
        self.first("SELECT content FROM report WHERE entry_id = ?", [entry], |row| {
            json(row, "content")
        })
    }
}
