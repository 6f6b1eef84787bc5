//! Evidence, and the ways to find it: by place, by gist and by full-text search.

use rusqlite::Row;

use super::Db;
use super::column::Json;
use super::items::item_ref;
use super::search::{Tense, all_of};
use crate::base::{ClaimId, EvidenceId, ItemId, Result, Time, WatchId};
use crate::domain::{Evidence, Filing, Testimony, Worded};
use crate::text::{Field, Locus, Scope, Statement};

const EVIDENCE: &str = "
    SELECT e.id, claim_id, e.key, context, text, quote, field_name, field_value, field_quoted, region,
        i.id, i.key, i.kind, i.link, i.source_id, locus
    FROM evidence e JOIN item i ON i.id = item_id JOIN claim c ON c.id = claim_id";

/// From a row that begins with the columns of [`EVIDENCE`].
pub(super) fn evidence(row: &Row) -> rusqlite::Result<Evidence> {
    Ok(Evidence {
        id: row.get(0)?,
        claim: row.get(1)?,
        key: row.get(2)?,
        context: row.get(3)?,
        text: row.get(4)?,
        quote: row.get(5)?,
        field: field(row, 6)?,
        region: row.get(9)?,
        item: item_ref(row, 10)?,
        locus: locus(row, 15)?,
    })
}

fn locus(row: &Row, at: usize) -> rusqlite::Result<Option<Locus>> {
    Ok(row.get::<_, Option<Json<Locus>>>(at)?.map(|Json(it)| it))
}

/// From the three columns that begin at `at`.
fn field(row: &Row, at: usize) -> rusqlite::Result<Option<Field>> {
    let Some(name) = row.get(at)? else { return Ok(None) };
    Ok(Some(Field { name, value: row.get(at + 1)?, quoted: row.get(at + 2)? }))
}

impl Db<'_> {
    pub fn add_evidence(
        &self,
        watch: WatchId,
        claim: ClaimId,
        new: &Worded,
        at: Time,
    ) -> Result<()> {
        let Worded { item, statement, filing } = new;
        let Filing { context, scope, key, gist, search_terms, .. } = &**filing;
        let Statement { text, field, region, locus, .. } = statement;
        let name = field.as_ref().map(|it| &it.name);
        let value = field.as_ref().map(|it| &it.value);
        let quoted = field.as_ref().is_some_and(|it| it.quoted);
        let id = self.insert(
            "INSERT INTO evidence (watch_id, claim_id, item_id, key, gist, since, scope, context, text,
                quote, field_name, field_value, field_quoted, region, locus)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (watch, claim, item.id, key, gist, at, &scope.0, context, text, statement.quote(), name, value, quoted, region, locus.as_ref().map(Json)),
        )?;
        if filing.may_have_a_date {
            self.run("INSERT INTO undated VALUES (?)", [id])?;
        }
        self.index(Tense::Present, watch, EvidenceId(id), search_terms)
    }

    /// Files evidence under what `new` has, if that is not how it is filed.
    pub fn refile(&self, watch: WatchId, id: EvidenceId, new: &Worded) -> Result<()> {
        let Filing { context, scope, key, gist, search_terms, .. } = &*new.filing;
        let sql = "UPDATE evidence SET (key, gist, scope, context, region) = (?2, ?3, ?4, ?5, ?6)
            WHERE id = ?1 AND (key, gist, scope, context, region) != (?2, ?3, ?4, ?5, ?6) RETURNING id";
        let values = (id, key, gist, &scope.0, context, new.statement.region);
        if self.first(sql, values, |_| Ok(()))?.is_some() {
            self.run("DELETE FROM search WHERE rowid = ?", [id])?;
            self.index(Tense::Present, watch, id, search_terms)?;
        }
        Ok(())
    }

    pub fn evidence_by_key(&self, item: ItemId, key: i64) -> Result<Vec<(EvidenceId, ClaimId)>> {
        let sql = "SELECT id, claim_id FROM evidence WHERE item_id = ? AND key = ? AND until IS NULL ORDER BY id";
        self.all(sql, (item, key), |row| row.try_into())
    }

    /// The item no longer makes the statement with this key. Returns that evidence, with its claims.
    pub fn end_evidence(
        &self,
        item: ItemId,
        key: i64,
        at: Time,
    ) -> Result<Vec<(EvidenceId, ClaimId)>> {
        let rows = self.evidence_by_key(item, key)?;
        for (id, _) in &rows {
            self.run("UPDATE evidence SET until = ? WHERE id = ?", (at, id))?;
        }
        Ok(rows)
    }

    /// Follows a statement whose words stayed while its markup, wrapping, page or title did not.
    pub fn requote(&self, item: ItemId, statement: &Statement) -> Result<()> {
        let quoted = statement.field.as_ref().is_some_and(|it| it.quoted);
        self.run(
            "UPDATE evidence SET quote = ?, context = ?, field_quoted = ?, region = ?, locus = ?
             WHERE item_id = ? AND key = ? AND until IS NULL",
            (
                statement.quote(),
                statement.context(),
                quoted,
                statement.region,
                statement.locus.as_ref().map(Json),
                item,
                statement.key(),
            ),
        )
    }

    pub fn evidence(&self, id: EvidenceId) -> Result<Evidence> {
        self.one(&format!("{EVIDENCE} WHERE e.id = ?"), [id], evidence)
    }

    pub fn last_evidence(&self, claim: ClaimId) -> Result<Evidence> {
        self.one(&format!("{EVIDENCE} WHERE claim_id = ? ORDER BY e.id DESC"), [claim], evidence)
    }

    /// The claim's newest evidence that is still there.
    pub fn evidence_for(&self, claim: ClaimId, limit: usize) -> Result<Vec<Evidence>> {
        let sql =
            format!("{EVIDENCE} WHERE claim_id = ? AND e.until IS NULL ORDER BY e.id DESC LIMIT ?");
        self.all(&sql, (claim, limit), evidence)
    }

    /// The claim's newest evidence that is still there, in the item with this key.
    pub fn evidence_at(&self, claim: ClaimId, item: &str) -> Result<Option<Evidence>> {
        let sql = format!(
            "{EVIDENCE} WHERE claim_id = ? AND i.key = ? AND e.until IS NULL ORDER BY e.id DESC"
        );
        self.first(&sql, (claim, item), evidence)
    }

    /// All that the item is taken to say now, each with whether its claim holds.
    pub fn evidence_in(&self, item: ItemId) -> Result<Vec<(Evidence, bool)>> {
        let sql = EVIDENCE.replacen("FROM", ", state = 'holds' AS holds FROM", 1);
        self.all(
            &format!("{sql} WHERE item_id = ? AND e.until IS NULL ORDER BY e.id"),
            [item],
            |row| Ok((evidence(row)?, row.get("holds")?)),
        )
    }

    /// Evidence for about `size` standing claims, spread evenly over the ledger.
    pub fn standing_sample(&self, watch: WatchId, size: usize) -> Result<Vec<Evidence>> {
        let sql = format!(
            "{EVIDENCE} WHERE e.until IS NULL AND c.id IN (
                SELECT id FROM (SELECT id, row_number() OVER (ORDER BY id) AS n, count(*) OVER () AS total
                                FROM claim WHERE watch_id = ?1 AND state = 'holds')
                WHERE n % (total / ?2 + 1) = 0)
             GROUP BY c.id ORDER BY c.id"
        );
        self.all(&sql, (watch, size), evidence)
    }

    /// Evidence that is still there, in the order of a hash of its words. That is as good as random,
    /// the same from run to run, and quick in any ledger.
    pub fn random_evidence(&self, watch: WatchId, limit: usize) -> Result<Vec<Evidence>> {
        let sql = format!(
            "{EVIDENCE} WHERE e.id IN (SELECT max(id) FROM evidence WHERE watch_id = ? AND until IS NULL
                GROUP BY gist ORDER BY gist LIMIT ?) ORDER BY gist"
        );
        self.all(&sql, (watch, limit), evidence)
    }

    /// All the evidence that is still there, unless that is more than `limit`.
    pub fn all_evidence(&self, watch: WatchId, limit: usize) -> Result<Option<Vec<Evidence>>> {
        let present = "SELECT id FROM evidence WHERE watch_id = ?1 AND until IS NULL LIMIT ?2 + 1";
        let count: usize =
            self.value(&format!("SELECT count(*) FROM ({present})"), (watch, limit))?;
        let sql = format!("{EVIDENCE} WHERE e.id IN ({present}) ORDER BY e.id");
        (count <= limit).then(|| self.all(&sql, (watch, limit), evidence)).transpose()
    }

    /// The newest evidence that has `term`, whether or not it is still there.
    pub fn evidence_with(
        &self,
        watch: WatchId,
        term: String,
        limit: usize,
    ) -> Result<Vec<Evidence>> {
        let sql = format!(
            "{EVIDENCE} WHERE e.id IN (SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?)"
        );
        self.all(&sql, (all_of(watch, &[term]), limit), evidence)
    }

    /// The newest evidence for standing claims, from before `before` if that is given.
    pub fn standing_before(
        &self,
        watch: WatchId,
        before: Option<EvidenceId>,
        limit: usize,
    ) -> Result<Vec<Evidence>> {
        let sql = format!(
            "{EVIDENCE} WHERE e.id < ? AND e.watch_id = ? AND e.until IS NULL AND state = 'holds'
             ORDER BY e.id DESC LIMIT ?"
        );
        self.all(&sql, (before.unwrap_or(EvidenceId(i64::MAX)), watch, limit), evidence)
    }

    /// Evidence for an item's first standing claims.
    pub fn standing_in(&self, item: ItemId, limit: usize) -> Result<Vec<Evidence>> {
        let sql = format!(
            "{EVIDENCE} WHERE e.id IN (SELECT id FROM evidence WHERE item_id = ? AND until IS NULL)
             AND state = 'holds' ORDER BY e.id LIMIT ?"
        );
        self.all(&sql, (item, limit), evidence)
    }

    /// Evidence for standing claims under one heading of an item.
    pub fn standing_under(
        &self,
        item: ItemId,
        context: &str,
        limit: usize,
    ) -> Result<Vec<Evidence>> {
        let sql = format!(
            "{EVIDENCE} WHERE e.id IN (SELECT id FROM evidence WHERE item_id = ? AND until IS NULL)
             AND context = ? AND state = 'holds' LIMIT ?"
        );
        self.all(&sql, (item, context, limit), evidence)
    }

    pub fn testimony(&self, claim: ClaimId) -> Result<Vec<Testimony>> {
        self.all(
            "SELECT s.name, i.key, quote, since, until, locus FROM evidence e JOIN item i ON i.id = item_id
             JOIN source s ON s.id = source_id WHERE claim_id = ? ORDER BY e.id",
            [claim],
            |row| Ok(Testimony { source: row.get(0)?, item: row.get(1)?, quote: row.get(2)?, since: row.get(3)?, until: row.get(4)?, at: locus(row, 5)? }),
        )
    }

    /// The newest evidence with this gist that is still there, whether or not its claim holds.
    pub fn alike(
        &self,
        watch: WatchId,
        gist: i64,
        limit: usize,
    ) -> Result<Vec<(EvidenceId, ClaimId, ItemId, Scope)>> {
        self.all(
            "SELECT id, claim_id, item_id, scope FROM evidence
             WHERE watch_id = ? AND gist = ? AND until IS NULL ORDER BY id DESC LIMIT ?",
            (watch, gist, limit),
            |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, Scope(row.get(3)?))),
        )
    }

    /// The newest evidence for standing claims that has all of `terms`.
    pub fn standing_with(
        &self,
        watch: WatchId,
        terms: &[String],
        limit: usize,
    ) -> Result<Vec<EvidenceId>> {
        self.all(
            "SELECT e.id FROM search CROSS JOIN evidence e ON e.id = search.rowid CROSS JOIN claim c ON c.id = claim_id
             WHERE search MATCH ? AND e.until IS NULL AND state = 'holds' ORDER BY search.rowid DESC LIMIT ?",
            (Tense::Present.all_of(watch, terms), limit),
            |row| row.get(0),
        )
    }

    /// Evidence for standing claims in the items that have carried `claim`, those in `context` first.
    pub fn standing_beside(
        &self,
        claim: ClaimId,
        context: &str,
        limit: usize,
    ) -> Result<Vec<Evidence>> {
        // By way of the ids, a long note's rows are read in the order in which they are stored.
        let sql = format!(
            "{EVIDENCE} WHERE e.id IN (SELECT id FROM evidence WHERE until IS NULL AND item_id IN
                (SELECT item_id FROM evidence WHERE claim_id = ? LIMIT 4))
             AND state = 'holds' ORDER BY context = ? DESC, e.id LIMIT ?"
        );
        self.all(&sql, (claim, context, limit), evidence)
    }
}

#[cfg(test)]
mod tests {
    use rusqlite::Connection;

    use super::*;
    use crate::store::open::MIGRATIONS;

    #[test]
    fn evidence_of_format_1_gets_the_field_that_reading_it_would_give() {
        let db = Connection::open_in_memory().unwrap();
        db.execute_batch("PRAGMA foreign_keys = OFF").unwrap();
        db.execute_batch(MIGRATIONS[0]).unwrap();
        let names =
            ["", "id", "ID", "code", "a_id", "aId", "paid", "seen_at", "url", "a url", "uplink"];
        let values = ["7", "true", "True", "Pro", "ro", "Pro 版", "版", "a: b"];
        let fields = names.iter().flat_map(|name| values.map(|value| format!("{name}: {value}")));
        for text in fields.chain(["Pro".into(), "id:7".into()]) {
            for (context, quote) in [("", "x"), ("Pro", "\"x"), ("Plans › Pro 版", "x\"")] {
                let sql =
                    "INSERT INTO evidence VALUES (NULL, 1, 1, 1, 1, 1, '', NULL, '', ?, ?, ?)";
                db.execute(sql, (context, &text, quote)).unwrap();
            }
        }
        db.execute_batch(MIGRATIONS[1]).unwrap();

        let mut query = db.prepare("SELECT * FROM evidence").unwrap();
        let mut rows = query.query([]).unwrap();
        while let Some(row) = rows.next().unwrap() {
            let [context, text, quote] =
                ["context", "text", "quote"].map(|column| row.get_unwrap::<_, String>(column));
            assert_eq!(field(row, 12).unwrap(), Field::read(&text, &quote), "{context} › {text}");
        }
    }
}
