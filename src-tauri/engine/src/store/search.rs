//! The full-text index, as the ledger's search and questions read it.

use rusqlite::named_params;

use super::Db;
use super::evidence::evidence;
use crate::base::{EvidenceId, ItemId, Result, Time, WatchId};
use crate::domain::{Evidence, search_terms};
use crate::text::{Search, Typed, tokens};

/// Evidence that has ended is kept under terms of its own, so that a search among what stands need not
/// pass a value's whole history. The watch is part of each term for the same reason.
#[derive(Clone, Copy)]
pub(super) enum Tense {
    Present,
    Past,
}

impl Tense {
    fn prefix(self, watch: WatchId) -> String {
        match self {
            Self::Present => format!("{watch}#"),
            Self::Past => format!("{watch}~"),
        }
    }

    /// A query for the rows that have all of `terms`, each quoted so that it stays a term.
    pub fn all_of(self, watch: WatchId, terms: &[String]) -> String {
        let prefix = self.prefix(watch);
        terms.iter().map(|term| format!("\"{prefix}{}\" ", term.replace('"', "\"\""))).collect()
    }
}

fn in_any_tense(query: impl Fn(Tense) -> String) -> String {
    format!("({}) OR ({})", query(Tense::Present), query(Tense::Past))
}

pub(super) fn all_of(watch: WatchId, terms: &[String]) -> String {
    in_any_tense(|tense| tense.all_of(watch, terms))
}

/// The query for the watch's rows that match `search`.
pub(super) fn query(watch: WatchId, Search(readings): &Search) -> String {
    in_any_tense(|tense| {
        let quoted = |term: &String| tense.all_of(watch, std::slice::from_ref(term));
        let word = |Typed { terms, prefix }: &Typed| {
            let any = terms.iter().map(quoted).chain(prefix.iter().map(|it| quoted(it) + "*"));
            format!("({})", Vec::from_iter(any).join(" OR "))
        };
        let reading = |words: &Vec<Typed>| Vec::from_iter(words.iter().map(word)).join(" AND ");
        Vec::from_iter(readings.iter().map(reading)).join(" OR ")
    })
}

impl Db<'_> {
    pub(super) fn index(
        &self,
        tense: Tense,
        watch: WatchId,
        id: EvidenceId,
        terms: &str,
    ) -> Result<()> {
        let prefix = format!(" {}", tense.prefix(watch));
        let terms = terms.split_whitespace().flat_map(|term| [&prefix, term]);
        self.run("INSERT INTO search (rowid, terms) VALUES (?, ?)", (id, String::from_iter(terms)))
    }

    /// Moves evidence that has `ended` to the past. Each step back in the ids would cost the index
    /// a segment, so this is done for all of it at once.
    pub fn index_as_past(&self, watch: WatchId, mut ended: Vec<EvidenceId>) -> Result<()> {
        ended.sort_unstable();
        ended.iter().try_for_each(|id| self.run("DELETE FROM search WHERE rowid = ?", [id]))?;
        for id in ended {
            let sql = "SELECT text, context, scope FROM evidence WHERE id = ?";
            let (text, context, scope): (String, String, String) =
                self.one(sql, [id], |row| row.try_into())?;
            let [own, above] = [text, context].map(|it| search_terms(&tokens(&it)));
            self.index(Tense::Past, watch, id, &format!("{own} {above} {scope}"))?;
        }
        Ok(())
    }

    /// How many claims the watch has had.
    pub fn ledger_size(&self, watch: WatchId) -> Result<usize> {
        self.value("SELECT count(*) FROM claim WHERE watch_id = ?", [watch])
    }

    /// The newest evidence with all of `terms`, past and present. This reads only the index.
    pub fn hits(&self, watch: WatchId, terms: &[String], limit: usize) -> Result<Vec<EvidenceId>> {
        let sql = "SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?";
        self.all(sql, (all_of(watch, terms), limit), |row| row.get(0))
    }

    /// The items of the newest `limit` [`Self::hits`], with how many each has, the most first.
    pub fn items_with(
        &self,
        watch: WatchId,
        terms: &[String],
        limit: usize,
    ) -> Result<Vec<(ItemId, usize)>> {
        self.all(
            "SELECT item_id, count(*) FROM evidence WHERE id IN
                (SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?)
             GROUP BY item_id ORDER BY 2 DESC, 1 DESC",
            (all_of(watch, terms), limit),
            |row| row.try_into(),
        )
    }

    /// Items whose name or address has the lower-case `word` in it, the shortest name first.
    pub fn items_called(&self, watch: WatchId, word: &str, limit: usize) -> Result<Vec<ItemId>> {
        self.all(
            "SELECT i.id FROM source s JOIN item i ON source_id = s.id
             WHERE s.watch_id = ? AND instr(lower(i.key), ?) ORDER BY length(i.key), i.id LIMIT ?",
            (watch, word, limit),
            |row| row.get(0),
        )
    }

    pub fn evidence_ids_in(&self, item: ItemId, limit: usize) -> Result<Vec<EvidenceId>> {
        let sql = "SELECT id FROM evidence WHERE item_id = ? LIMIT ?";
        self.all(sql, (item, limit), |row| row.get(0))
    }

    /// The evidence for the watch's newest claims.
    pub fn newest_evidence_ids(&self, watch: WatchId, limit: usize) -> Result<Vec<EvidenceId>> {
        let sql = "SELECT e.id FROM claim c CROSS JOIN evidence e ON claim_id = c.id
            WHERE c.watch_id = ? ORDER BY c.id DESC LIMIT ?";
        self.all(sql, (watch, limit), |row| row.get(0))
    }

    /// The evidence, if its claim held in these words at that time, or holds in them now.
    ///
    /// A claim that the user has restored may have no item that makes it, and then has its last words.
    pub fn standing_evidence(&self, id: EvidenceId, at: Option<Time>) -> Result<Option<Evidence>> {
        self.first(
            "SELECT e.id, claim_id, e.key, context, text, quote, field_name, field_value, field_quoted, region,
                i.id, i.key, i.kind, i.link, i.source_id, locus
             FROM evidence e CROSS JOIN claim c ON c.id = claim_id CROSS JOIN item i ON i.id = item_id
             WHERE e.id = :id AND (:at IS NULL OR e.since <= :at) AND (c.until IS NULL OR c.until > :at)
                AND NOT EXISTS (SELECT 1 FROM restoration
                    WHERE claim_id = c.id AND corrected_at <= :at AND :at < restored_at)
                AND (e.until IS NULL OR e.until > :at OR NOT EXISTS (
                    SELECT 1 FROM evidence WHERE claim_id = c.id AND (:at IS NULL OR since <= :at)
                        AND (id > e.id OR until IS NULL OR until > :at)))",
            named_params! {":id": id, ":at": at},
            evidence,
        )
    }
}
