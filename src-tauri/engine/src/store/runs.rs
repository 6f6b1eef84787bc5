//! The record of runs, and their briefs.

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::base::{BriefId, ChangeId, ClaimId, Result, RunId, Time, WatchId};
use crate::domain::{Brief, Cause, Explanation, RunRecord, RunState, SourceReport, Triage, Usage};

fn run(row: &Row) -> rusqlite::Result<RunRecord> {
    let (state, outcomes, error): (_, Vec<_>, Option<String>) =
        (row.get("state")?, json(row, "outcomes")?, row.get("error")?);
    Ok(RunRecord {
        id: row.get("id")?,
        started_at: row.get("started_at")?,
        cause: row.get("cause")?,
        missed: row.get("missed")?,
        why: Explanation::of_silence(state, &outcomes, error.as_deref(), row.get("put_off")?),
        state,
        outcomes,
        error,
    })
}

fn brief(row: &Row) -> rusqlite::Result<(Brief, Triage)> {
    Ok((json(row, "findings")?, json(row, "triage")?))
}

impl Db<'_> {
    pub fn add_run(
        &self,
        watch: WatchId,
        cause: Cause,
        state: RunState,
        missed: u32,
        at: Time,
    ) -> Result<RunId> {
        let sql =
            "INSERT INTO run (watch_id, cause, state, missed, started_at) VALUES (?, ?, ?, ?, ?)";
        self.insert(sql, (watch, cause, state, missed, at)).map(RunId)
    }

    pub fn finish_run(
        &self,
        id: RunId,
        state: RunState,
        sources: &[SourceReport],
        usage: Usage,
        error: Option<&str>,
    ) -> Result<()> {
        let outcomes =
            Vec::from_iter(sources.iter().map(|source| (&source.source, source.outcome)));
        let Usage { calls, input_tokens, output_tokens } = usage;
        let put_off = sources.iter().any(|source| source.is_put_off);
        self.run(
            "UPDATE run SET state = ?, outcomes = ?, error = ?, calls = ?, input_tokens = ?, output_tokens = ?, put_off = ? WHERE id = ?",
            (state, Json(outcomes), error, calls, input_tokens, output_tokens, put_off, id),
        )
    }

    pub fn running_watches(&self) -> Result<Vec<WatchId>> {
        self.all("SELECT watch_id FROM run WHERE state = 'running'", [], |row| row.get(0))
    }

    /// If the watch is running: since when, and the first shift that was skipped for that.
    pub fn running_since(&self, watch: WatchId) -> Result<Option<(Time, Option<Time>)>> {
        let sql =
            "SELECT started_at, (SELECT min(started_at) FROM run WHERE watch_id = ?1 AND id > r.id)
            FROM run r INDEXED BY run_running WHERE watch_id = ?1 AND state = 'running'";
        self.first(sql, [watch], |row| row.try_into())
    }

    /// Those whose last run was parked.
    pub fn parked_watches(&self) -> Result<Vec<WatchId>> {
        let sql = "SELECT id FROM watch w WHERE 'parked' =
            (SELECT state FROM run WHERE watch_id = w.id AND state != 'skipped' ORDER BY id DESC LIMIT 1)";
        self.all(sql, [], |row| row.get(0))
    }

    pub fn park_runs(&self, watch: WatchId) -> Result<()> {
        self.run("UPDATE run INDEXED BY run_running SET state = 'parked' WHERE watch_id = ? AND state = 'running'", [watch])
    }

    /// The last run that began.
    pub fn last_run(&self, watch: WatchId) -> Result<Option<RunRecord>> {
        self.first(
            "SELECT * FROM run WHERE watch_id = ? AND state != 'skipped' ORDER BY id DESC",
            [watch],
            run,
        )
    }

    /// The error of the last run that ended.
    pub fn last_error(&self, watch: WatchId) -> Result<Option<String>> {
        let sql = "SELECT error FROM run WHERE watch_id = ? AND state IN ('done', 'failed') ORDER BY id DESC";
        Ok(self.first(sql, [watch], |row| row.get(0))?.flatten())
    }

    /// Newest first.
    pub fn runs(&self, watch: WatchId, limit: u32) -> Result<Vec<RunRecord>> {
        self.all(
            "SELECT * FROM run WHERE watch_id = ? ORDER BY id DESC LIMIT ?",
            (watch, limit),
            run,
        )
    }

    /// When the run that saw a queued change began. `None` if that is too long ago to be on record.
    pub fn queued_at(&self, change: ChangeId) -> Result<Option<Time>> {
        let sql = "SELECT started_at FROM change c JOIN run r ON r.id = batch WHERE c.id = ?";
        self.first(sql, [change], |row| row.get(0))
    }

    pub fn first_run_at(&self) -> Result<Option<Time>> {
        self.first("SELECT started_at FROM run ORDER BY id", [], |row| row.get(0))
    }

    pub fn last_run_at(&self) -> Result<Option<Time>> {
        self.first("SELECT started_at FROM run ORDER BY id DESC", [], |row| row.get(0))
    }

    pub fn runs_since(&self, since: Time) -> Result<(usize, Usage)> {
        self.one(
            "SELECT count(*), coalesce(sum(calls), 0), coalesce(sum(input_tokens), 0), coalesce(sum(output_tokens), 0)
             FROM run WHERE started_at > ? AND state != 'skipped'",
            [since],
            |row| Ok((row.get(0)?, Usage { calls: row.get(1)?, input_tokens: row.get(2)?, output_tokens: row.get(3)? })),
        )
    }

    pub fn add_brief(&self, run: RunId, brief: &Brief, triage: &Triage) -> Result<BriefId> {
        self.insert(
            "INSERT INTO brief (run_id, flip, triage, findings) VALUES (?, ?, ?, ?)",
            (run, brief.flips().next().is_some(), Json(triage), Json(brief)),
        )
        .map(BriefId)
    }

    pub fn set_brief(&self, id: BriefId, brief: &Brief) -> Result<()> {
        self.run("UPDATE brief SET findings = ? WHERE id = ?", (Json(brief), id))
    }

    pub fn brief(&self, id: BriefId) -> Result<(Brief, Triage)> {
        self.one("SELECT * FROM brief WHERE id = ?", [id], brief)
    }

    /// When the run that made a brief began.
    pub fn brief_time(&self, id: BriefId) -> Result<Time> {
        self.value(
            "SELECT started_at FROM brief b JOIN run r ON r.id = run_id WHERE b.id = ?",
            [id],
        )
    }

    /// Newest first.
    pub fn briefs_since(&self, watch: WatchId, since: Time) -> Result<Vec<BriefId>> {
        let sql = "SELECT b.id FROM run r JOIN brief b ON run_id = r.id
            WHERE watch_id = ? AND started_at >= ? ORDER BY b.id DESC";
        self.all(sql, (watch, since), |row| row.get(0))
    }

    /// The briefs that name `claim` anywhere, newest first.
    pub fn briefs_citing(&self, watch: WatchId, claim: ClaimId) -> Result<Vec<BriefId>> {
        let sql = "SELECT b.id FROM run r JOIN brief b ON run_id = r.id
            WHERE watch_id = ? AND instr(findings, ?) ORDER BY b.id DESC";
        self.all(sql, (watch, format!("\"claim\":{claim},")), |row| row.get(0))
    }

    /// For each watch with damped briefs since this was last asked: how many, and the latest.
    pub fn take_flips(&self) -> Result<Vec<(WatchId, usize, Brief)>> {
        let flips = self.all(
            "SELECT watch_id, count(*), findings, max(b.id) FROM brief b JOIN run r ON r.id = run_id WHERE flip GROUP BY watch_id",
            [],
            |row| Ok((row.get(0)?, row.get(1)?, json(row, "findings")?)),
        )?;
        self.run("UPDATE brief SET flip = 0 WHERE flip", []).map(|()| flips)
    }

    /// The run's last brief.
    pub fn brief_of(&self, run: RunId) -> Result<Option<(Brief, Triage)>> {
        self.first("SELECT * FROM brief WHERE run_id = ? ORDER BY id DESC", [run], brief)
    }
}
