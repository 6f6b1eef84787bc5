//! Claims: their states, and how they are listed.

use rusqlite::{Row, named_params};

use super::column::Json;
use super::evidence::evidence;
use super::{Db, search};
use crate::base::{ClaimId, Error, Result, Time, WatchId};
use crate::domain::{Claim, ClaimState, Watch};
use crate::text::Search;

/// Claims as they stood at `:at`, or stand now if that is null, each in the words that an item
/// had for it then, or else in its last ones.
const CLAIMS: &str = "
    SELECT e.id, e.claim_id, e.key, context, text, quote, field_name, field_value, field_quoted, region,
        i.id, i.key, i.kind, i.link, i.source_id, locus,
        c.since,
        (SELECT max(restored_at) FROM restoration WHERE claim_id = c.id AND by_user
            AND (:at IS NULL OR restored_at <= :at) AND (undone_at IS NULL OR :at < undone_at)),
        iif(r.id, corrected_by, successor),
        iif(r.id, corrected_at, ended),
        CASE WHEN r.id THEN 'corrected' WHEN ended IS NULL THEN 'holds' ELSE state END
    FROM (
        SELECT *, iif(:at IS NULL OR until <= :at, until, NULL) AS ended
        FROM claim WHERE :at IS NULL OR since <= :at
    ) c
    LEFT JOIN restoration r ON r.id = (
        SELECT id FROM restoration WHERE claim_id = c.id AND corrected_at <= :at AND :at < restored_at)
    JOIN evidence e ON e.id = (
        SELECT id FROM evidence WHERE claim_id = c.id AND (:at IS NULL OR since <= :at)
        ORDER BY iif(until IS NULL OR until > :at, id, NULL) NULLS LAST, id DESC LIMIT 1)
    JOIN item i ON i.id = e.item_id";

fn claim(row: &Row) -> rusqlite::Result<Claim> {
    let state = row.get(20)?;
    Ok(Claim {
        cited: evidence(row)?.cite(),
        state,
        since: row.get(16)?,
        until: row.get(19)?,
        corrected_by: row.get::<_, Option<ClaimId>>(18)?.filter(|_| state == ClaimState::Corrected),
        restored_at: row.get(17)?,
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

    /// Whether some item makes the claim, whatever its state.
    pub fn is_made(&self, claim: ClaimId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM evidence WHERE claim_id = ? AND until IS NULL)";
        self.value(sql, [claim])
    }

    /// Ends a claim, and with it the restored ones that rest on its words.
    pub fn retire(
        &self,
        claim: ClaimId,
        state: ClaimState,
        successor: Option<ClaimId>,
        at: Time,
    ) -> Result<()> {
        let resting = "SELECT id FROM claim WHERE successor = ? AND state = 'holds'";
        let mut ended = self.all(resting, [claim], |row| row.get(0))?;
        ended.push(claim);
        let sql = "UPDATE claim SET state = ?, successor = ?, until = ? WHERE id = ?";
        ended.into_iter().try_for_each(|id: ClaimId| self.run(sql, (state, successor, at, id)))
    }

    pub fn claim(&self, id: ClaimId) -> Result<Claim> {
        self.claim_as_of(id, None)
    }

    pub fn claim_as_of(&self, id: ClaimId, at: Option<Time>) -> Result<Claim> {
        let found = self.first(
            &format!("{CLAIMS} WHERE c.id = :id"),
            named_params! {":id": id, ":at": at},
            claim,
        )?;
        found.ok_or_else(|| {
            Error::not_found(t!(
                "There is no claim {id}. `tidings ledger WATCH` lists the claims.",
                id
            ))
        })
    }

    /// Those of the claims that were known `at` that time, oldest first.
    pub fn claims_as_of(&self, ids: &[ClaimId], at: Option<Time>) -> Result<Vec<Claim>> {
        let sql =
            format!("{CLAIMS} WHERE c.id IN (SELECT value FROM json_each(:ids)) ORDER BY c.id");
        self.all(&sql, named_params! {":ids": Json(ids), ":at": at}, claim)
    }

    pub fn watch_of(&self, claim: ClaimId) -> Result<Watch> {
        self.watch(self.value("SELECT watch_id FROM claim WHERE id = ?", [claim])?)
    }

    /// The newest `limit` claims that match `search`, oldest first.
    pub fn claims(
        &self,
        watch: WatchId,
        search: Option<&Search>,
        at: Option<Time>,
        limit: Option<u32>,
    ) -> Result<Vec<ClaimId>> {
        let matching = match search {
            Some(_) => {
                "c.id IN (SELECT claim_id FROM search CROSS JOIN evidence ON id = search.rowid WHERE search MATCH :query)"
            }
            None => ":query IS NULL",
        };
        let sql = format!(
            "SELECT id FROM claim c WHERE watch_id = :watch AND (:at IS NULL OR since <= :at) AND {matching}
             ORDER BY id DESC LIMIT coalesce(:limit, -1)"
        );
        let query = search.map(|it| search::query(watch, it));
        let mut claims = self.all(
            &sql,
            named_params! {":watch": watch, ":query": query, ":at": at, ":limit": limit},
            |row| row.get(0),
        )?;
        claims.reverse();
        Ok(claims)
    }

    /// The last few texts that items have had for the claim.
    pub fn wordings(&self, claim: ClaimId, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT text FROM evidence WHERE claim_id = ? GROUP BY gist ORDER BY max(id) DESC LIMIT ?";
        self.all(sql, (claim, limit), |row| row.get(0))
    }
}
