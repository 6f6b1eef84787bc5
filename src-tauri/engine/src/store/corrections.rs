//! Which claim corrected which, and the corrections that have ended.

use rusqlite::Row;

use super::Db;
use crate::base::{ClaimId, Result, Time, WatchId};
use crate::domain::{Earlier, PastValue, Restoration};

const RESTORATIONS: &str =
    "SELECT claim_id, corrected_by, corrected_at, restored_at, by_user, undone_at FROM restoration";

/// The corrections that the user has reversed and left so, as a claim and each one that corrected it.
const REVERSALS: &str = "
    WITH reversal AS NOT MATERIALIZED (
        SELECT * FROM restoration WHERE by_user AND undone_at IS NULL AND corrected_by IS NOT NULL)
    SELECT claim_id, corrected_by FROM reversal WHERE watch_id = ?1
    UNION SELECT r.claim_id, seconder FROM reversal r
        JOIN seconding s ON s.claim_id = r.claim_id AND successor = corrected_by WHERE watch_id = ?1";

fn restoration(row: &Row) -> rusqlite::Result<Restoration> {
    let (claim, corrected_by, corrected_at, restored_at, by_user, undone_at) = row.try_into()?;
    Ok(Restoration { claim, corrected_by, corrected_at, restored_at, by_user, undone_at })
}

impl Db<'_> {
    fn claim_ids(&self, sql: &str, claim: ClaimId) -> Result<Vec<ClaimId>> {
        self.all(sql, [claim], |row| row.get(0))
    }

    /// The claims whose successor `claim` is.
    pub fn predecessors(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        let sql = "SELECT id FROM claim WHERE successor = ? AND state = 'corrected' ORDER BY id";
        self.claim_ids(sql, claim)
    }

    /// Notes that `seconder` overturns the corrected `claim` as well.
    pub fn second(&self, claim: ClaimId, seconder: ClaimId) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO seconding SELECT id, successor, ?2 FROM claim WHERE id = ?1 AND successor != ?2",
            (claim, seconder),
        )
    }

    /// A corrected claim's successor and the claims that second it, oldest first.
    pub fn correctors(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        self.claim_ids(
            "SELECT successor FROM claim WHERE id = ?1 AND state = 'corrected'
             UNION SELECT seconder FROM claim c JOIN seconding s ON claim_id = id AND s.successor = c.successor
                WHERE id = ?1 AND state = 'corrected'
             ORDER BY 1",
            claim,
        )
    }

    /// The claims among whose [`Self::correctors`] `claim` is, oldest first.
    pub fn corrected_by(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        self.claim_ids(
            "SELECT id FROM claim WHERE successor = ?1 AND state = 'corrected'
             UNION SELECT id FROM seconding s CROSS JOIN claim c ON id = claim_id AND c.successor = s.successor
                WHERE seconder = ?1 AND state = 'corrected'
             ORDER BY 1",
            claim,
        )
    }

    /// All the claims that corrections connect with `claim`, also those that have ended since.
    pub fn lineage(&self, claim: ClaimId) -> Result<Vec<ClaimId>> {
        self.claim_ids(
            "WITH RECURSIVE line (member) AS (
                VALUES (?)
                UNION SELECT successor FROM line JOIN claim ON id = member
                UNION SELECT id FROM line JOIN claim ON successor = member
                UNION SELECT corrected_by FROM line JOIN restoration ON claim_id = member
                UNION SELECT claim_id FROM line JOIN restoration ON corrected_by = member
                UNION SELECT seconder FROM line JOIN seconding ON claim_id = member
                UNION SELECT claim_id FROM line JOIN seconding ON seconder = member)
             SELECT member FROM line WHERE member IS NOT NULL ORDER BY member",
            claim,
        )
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

    /// Makes a corrected claim hold again, and keeps the time over which it did not.
    pub fn restore(&self, claim: ClaimId, by_user: bool, at: Time) -> Result<()> {
        self.run(
            "INSERT INTO restoration (watch_id, claim_id, corrected_by, corrected_at, restored_at, by_user)
             SELECT watch_id, id, successor, until, ?, ? FROM claim WHERE id = ?",
            (at, by_user, claim),
        )?;
        let sql = "UPDATE claim SET state = 'holds', until = NULL, successor = NULL WHERE id = ?";
        self.run(sql, [claim])
    }

    /// Has a restored claim that no item makes end when `other` does.
    pub fn rest_on(&self, claim: ClaimId, other: ClaimId) -> Result<()> {
        self.run("UPDATE claim SET successor = ? WHERE id = ?", (other, claim))
    }

    /// Oldest first.
    pub fn restorations(&self, claim: ClaimId) -> Result<Vec<Restoration>> {
        self.all(&format!("{RESTORATIONS} WHERE claim_id = ? ORDER BY id"), [claim], restoration)
    }

    /// The user's latest reversal that `claim` is a side of and that can be undone, with each copy.
    pub fn last_reversal(&self, claim: ClaimId) -> Result<Vec<Restoration>> {
        let stands = "by_user AND undone_at IS NULL
            AND (SELECT state FROM claim WHERE id = claim_id) = 'holds'";
        let sql = format!(
            "{RESTORATIONS} WHERE {stands} AND (watch_id, corrected_at, restored_at) = (
                SELECT watch_id, corrected_at, restored_at FROM restoration r WHERE {stands} AND (
                    ?1 IN (claim_id, corrected_by) OR EXISTS (SELECT 1 FROM seconding
                        WHERE claim_id = r.claim_id AND successor = corrected_by AND seconder = ?1))
                ORDER BY claim_id = ?1 DESC, id DESC)
             ORDER BY id"
        );
        self.all(&sql, [claim], restoration)
    }

    pub fn set_undone(&self, reversal: &Restoration, at: Time) -> Result<()> {
        self.run(
            "UPDATE restoration SET undone_at = ? WHERE claim_id = ? AND restored_at = ? AND by_user AND undone_at IS NULL",
            (at, reversal.claim, reversal.restored_at),
        )
    }

    /// Each pair of claims of which the user has said that the second does not correct the first.
    pub fn reversals(&self, watch: WatchId) -> Result<Vec<[ClaimId; 2]>> {
        self.all(REVERSALS, [watch], |row| Ok([row.get(0)?, row.get(1)?]))
    }
}

#[cfg(test)]
mod tests {
    use rusqlite::Connection;

    use super::*;
    use crate::store::open::MIGRATIONS;

    #[test]
    fn a_reversal_of_format_1_is_kept() {
        let connection = Connection::open_in_memory().unwrap();
        let claims = "INSERT INTO claim VALUES
            (1, 1, 1, 'holds', '2031-01-01 00:00:00Z', NULL, 2, '2031-01-02 00:00:00Z', '2031-01-03 00:00:00Z'),
            (2, 1, 2, 'holds', '2031-01-02 00:00:00Z', NULL, NULL, NULL, NULL)";
        let steps = ["PRAGMA foreign_keys = OFF", MIGRATIONS[0], claims];
        steps.iter().chain(&MIGRATIONS[1..]).for_each(|it| connection.execute_batch(it).unwrap());

        let (db, claims) = (Db(&connection), [1, 2].map(ClaimId));
        assert_eq!(db.reversals(WatchId(1)).unwrap(), [claims]);
        let reversal = db.last_reversal(claims[1]).unwrap()[0];
        assert_eq!((reversal.restored_at - reversal.corrected_at).num_days(), 1);
    }
}
