//! Questions, their answers, and the brief that waits for those.

use rusqlite::Row;

use super::Db;
use super::column::{Json, json};
use crate::base::{ClaimId, QuestionId, Result, Time, WatchId};
use crate::domain::{Answer, Origin, Question, Untold};

fn question(row: &Row) -> rusqlite::Result<Question> {
    Ok(Question {
        id: row.get("id")?,
        text: row.get("text")?,
        origin: row.get("origin")?,
        read_to: row.get("read_to")?,
        attempts: row.get("attempts")?,
    })
}

impl Db<'_> {
    /// Those of the intent come first.
    pub fn questions(&self, watch: WatchId) -> Result<Vec<Question>> {
        let sql = "SELECT * FROM question WHERE watch_id = ? AND NOT removed ORDER BY origin != 'intent', id";
        self.all(sql, [watch], question)
    }

    /// The texts of a watch's questions with their origins, including those that were removed.
    pub fn questions_ever(&self, watch: WatchId) -> Result<Vec<(String, Origin)>> {
        self.all("SELECT text, origin FROM question WHERE watch_id = ?", [watch], |row| {
            row.try_into()
        })
    }

    /// Only the user brings back a question that was removed, and it is theirs from then on.
    pub fn add_question(&self, watch: WatchId, text: &str, origin: Origin) -> Result<()> {
        self.run(
            "INSERT INTO question (watch_id, text, origin) VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET removed = 0, origin = ?3 WHERE ?3 = 'user'",
            (watch, text, origin),
        )
    }

    /// With its answers.
    pub fn remove_question(&self, id: QuestionId) -> Result<()> {
        self.run("DELETE FROM answer WHERE question_id = ?", [id])?;
        self.run("UPDATE question SET removed = 1, attempts = NULL WHERE id = ?", [id])
    }

    /// Unlike one that is removed, it may come back with the intent.
    pub fn forget_question(&self, watch: WatchId, text: &str) -> Result<()> {
        self.run("DELETE FROM question WHERE watch_id = ? AND text = ?", (watch, text))
    }

    /// Returns whether the question is still there.
    pub fn set_checked(
        &self,
        id: QuestionId,
        read_to: ClaimId,
        attempts: Option<u32>,
    ) -> Result<bool> {
        let sql = "UPDATE question SET read_to = ?, attempts = ? WHERE id = ? AND NOT removed RETURNING 1";
        Ok(self.first(sql, (read_to, attempts, id), |_| Ok(()))?.is_some())
    }

    /// Newest first, each with the time from which it was the answer.
    pub fn answers(&self, question: QuestionId, limit: usize) -> Result<Vec<(Answer, Time)>> {
        let sql = "SELECT * FROM answer WHERE question_id = ? ORDER BY id DESC LIMIT ?";
        self.all(sql, (question, limit), |row| Ok((json(row, "content")?, row.get("since")?)))
    }

    pub fn answer(&self, question: QuestionId) -> Result<Option<Answer>> {
        Ok(self.answers(question, 1)?.pop().map(|(answer, _)| answer))
    }

    pub fn add_answer(&self, question: QuestionId, answer: &Answer, at: Time) -> Result<()> {
        let sql = "INSERT INTO answer (question_id, since, content) VALUES (?, ?, ?)";
        self.run(sql, (question, at, Json(answer)))
    }

    /// Gives the present answer other words or citations, and leaves its date.
    pub fn reword_answer(&self, question: QuestionId, answer: &Answer) -> Result<()> {
        let sql = "UPDATE answer SET content = ? WHERE id = (SELECT max(id) FROM answer WHERE question_id = ?)";
        self.run(sql, (Json(answer), question))
    }

    pub fn newest_claim_of(&self, watch: WatchId) -> Result<ClaimId> {
        self.value("SELECT coalesce(max(id), 0) FROM claim WHERE watch_id = ?", [watch])
    }

    pub fn count_standing(&self, watch: WatchId) -> Result<usize> {
        self.value("SELECT count(*) FROM claim WHERE watch_id = ? AND state = 'holds'", [watch])
    }

    /// Whether a claim holds, and not just until the next run learns that its source was removed.
    pub fn may_be_cited(&self, claim: ClaimId) -> Result<bool> {
        self.value(
            "SELECT state = 'holds' AND NOT coalesce((
                SELECT min(removed) FROM evidence e JOIN item i ON i.id = item_id JOIN source s ON s.id = source_id
                WHERE claim_id = ?1 AND e.until IS NULL), 0)
             FROM claim WHERE id = ?1",
            [claim],
        )
    }

    pub fn has_baseline(&self, watch: WatchId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM source WHERE watch_id = ? AND baseline_told AND last_seen IS NOT NULL)";
        self.value(sql, [watch])
    }

    pub fn keep_untold(&self, watch: WatchId, untold: &Untold) -> Result<()> {
        let Untold { brief, waiting, newest } = untold;
        self.run("INSERT INTO untold VALUES (?, ?, ?, ?)", (watch, Json(brief), waiting, newest))
    }

    pub fn has_untold(&self, watch: WatchId) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM untold WHERE watch_id = ?)", [watch])
    }

    pub fn take_untold(&self, watch: WatchId) -> Result<Untold> {
        self.one("DELETE FROM untold WHERE watch_id = ? RETURNING *", [watch], |row| {
            let (waiting, newest) = (row.get("waiting")?, row.get("newest_claim")?);
            Ok(Untold { brief: json(row, "findings")?, waiting, newest })
        })
    }
}
