//! Claims: their states, their succession, and how they are listed.

use rusqlite::{Row, named_params};

use super::Db;
use super::evidence::{all_of, evidence};
use crate::base::{ClaimId, Error, Result, Time, WatchId};
use crate::domain::{Cited, Claim, ClaimState, Earlier, PastValue, Watch};

/// Claims as they stood at `:at`, or stand now if that is null, each in the words that an item
/// had for it then, or else in its last ones.
const CLAIMS: &str = "
    SELECT e.id, claim_id, e.key, context, text, quote, field_name, field_value, field_quoted, region,
        i.id, i.key, i.kind, i.link, i.source_id,
        c.since, restored_at, successor, ended,
        CASE WHEN ended IS NULL THEN 'holds' WHEN ended = c.until THEN state ELSE 'corrected' END
    FROM (
        SELECT *, CASE WHEN :at IS NULL OR until <= :at THEN until
                       WHEN doubted_at <= :at AND :at < restored_at THEN doubted_at END AS ended
        FROM claim WHERE :at IS NULL OR since <= :at
    ) c
    JOIN evidence e ON e.id = (
        SELECT id FROM evidence WHERE claim_id = c.id AND (:at IS NULL OR since <= :at)
        ORDER BY iif(until IS NULL OR until > :at, id, NULL) NULLS LAST, id DESC LIMIT 1)
    JOIN item i ON i.id = e.item_id";

fn claim(row: &Row) -> rusqlite::Result<Claim> {
    let state = row.get(19)?;
    Ok(Claim {
        cited: evidence(row)?.cite(),
        state,
        since: row.get(15)?,
        until: row.get(18)?,
        corrected_by: row.get::<_, Option<ClaimId>>(17)?.filter(|_| state == ClaimState::Corrected),
        restored_at: row.get(16)?,
    })
}

impl Db<'_> {
    pub fn add_claim(&self, watch: &Watch, at: Time) -> Result<ClaimId> {
        self.insert(
            "INSERT INTO claim (watch_id, run, since) VALUES (?, ?, ?)",
            (watch.id, watch.runs, at),
        )
        .map(ClaimId)
    }

    pub fn newest_claim(&self) -> Result<ClaimId> {
        self.value("SELECT coalesce(max(id), 0) FROM claim", [])
    }

    pub fn holds(&self, claim: ClaimId) -> Result<bool> {
        self.value("SELECT state = 'holds' FROM claim WHERE id = ?", [claim])
    }

    /// Ends a claim. A claim that the user restored against this one, and that no item still
    /// makes, stood on this one's words and ends with it.
    pub fn retire(
        &self,
        claim: ClaimId,
        state: ClaimState,
        successor: Option<ClaimId>,
        at: Time,
    ) -> Result<()> {
        let mut ended = self.all(
            "SELECT id FROM claim c WHERE successor = ? AND state = 'holds'
             AND NOT EXISTS (SELECT 1 FROM evidence WHERE claim_id = c.id AND until IS NULL)",
            [claim],
            |row| row.get(0),
        )?;
        ended.push(claim);
        let sql = "UPDATE claim SET state = ?, successor = ?, until = ? WHERE id = ?";
        ended.into_iter().try_for_each(|id: ClaimId| self.run(sql, (state, successor, at, id)))
    }

    pub fn restore(&self, claim: ClaimId, at: Time) -> Result<()> {
        self.run("UPDATE claim SET state = 'holds', doubted_at = until, until = NULL, restored_at = ? WHERE id = ?", (at, claim))
    }

    pub fn claim(&self, id: ClaimId) -> Result<Claim> {
        let found = self.first(
            &format!("{CLAIMS} WHERE c.id = :id"),
            named_params! {":id": id, ":at": None::<Time>},
            claim,
        )?;
        found.ok_or_else(|| {
            Error::not_found(t!(
                "There is no claim {id}. `tidings ledger WATCH` lists the claims.",
                id
            ))
        })
    }

    pub fn watch_of(&self, claim: ClaimId) -> Result<Watch> {
        self.watch(self.value("SELECT watch_id FROM claim WHERE id = ?", [claim])?)
    }

    /// The newest `limit` claims that have all of `terms`, oldest first.
    pub fn claims(
        &self,
        watch: WatchId,
        terms: Option<&[String]>,
        at: Option<Time>,
        limit: Option<u32>,
    ) -> Result<Vec<Claim>> {
        let matching = match terms {
            Some(_) => {
                "c.id IN (SELECT claim_id FROM search CROSS JOIN evidence ON id = search.rowid WHERE search MATCH :query)"
            }
            None => ":query IS NULL",
        };
        let sql = format!(
            "{CLAIMS} WHERE c.watch_id = :watch AND {matching} ORDER BY c.id DESC LIMIT coalesce(:limit, -1)"
        );
        let query = terms.map(|terms| all_of(watch, terms));
        let mut claims = self.all(
            &sql,
            named_params! {":watch": watch, ":query": query, ":at": at, ":limit": limit},
            claim,
        )?;
        claims.reverse();
        Ok(claims)
    }

    /// The claims that `claim` corrected.
    pub fn predecessors(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        self.all(
            "SELECT id FROM claim WHERE successor = ? AND state = 'corrected' ORDER BY id",
            [claim],
            |row| row.get(0),
        )
    }

    /// `claim`, all that led to it and all that followed from it, reversed corrections included.
    pub fn lineage(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        self.all(
            "WITH RECURSIVE
                earlier (id) AS (VALUES (?1) UNION SELECT c.id FROM claim c JOIN earlier ON successor = earlier.id),
                later (id) AS (VALUES (?1) UNION SELECT successor FROM claim JOIN later USING (id) WHERE successor IS NOT NULL)
             SELECT id FROM earlier UNION SELECT id FROM later ORDER BY id",
            [claim],
            |row| row.get(0),
        )
    }

    /// The standing claim at the end of the corrections that `claim` went through.
    pub fn current_successor(&self, claim: ClaimId) -> Result<Option<Cited>> {
        let current = self.first(
            "WITH RECURSIVE later (id) AS (
                VALUES (?) UNION SELECT successor FROM claim JOIN later USING (id) WHERE state = 'corrected')
             SELECT id FROM later JOIN claim USING (id) WHERE state = 'holds'",
            [claim],
            |row| row.get(0),
        )?;
        current.map(|id| Ok(self.claim(id)?.cited)).transpose()
    }

    /// `claim` and the line of claims that it corrected, newest first.
    pub fn past_values(&self, claim: ClaimId, limit: usize) -> Result<Vec<PastValue>> {
        let (mut values, mut next) = (Vec::new(), Some(claim));
        while let Some(id) = next.filter(|_| values.len() < limit) {
            next = self.predecessors(id)?.first().copied();
            values.push(self.one(
                "SELECT text, c.since, gist, run FROM claim c JOIN evidence e ON claim_id = c.id WHERE c.id = ? ORDER BY e.id DESC",
                [id],
                |row| {
                    let earlier = Earlier { statement: row.get(0)?, since: row.get(1)? };
                    Ok(PastValue { earlier, gist: row.get(2)?, run: row.get(3)?, was_a_correction: next.is_some() })
                },
            )?);
        }
        Ok(values)
    }
}
