//! Draws the claims that are worth reading from the full-text index.

use std::collections::{HashMap, HashSet};

use super::part::{Part, Role};
use super::question::Question;
use super::reading::{Terms, terms_of};
use crate::base::{EvidenceId, ItemId, Result, SourceId, Time};
use crate::domain::{Evidence, Watch};
use crate::store::Db;

/// How many claims are read, and how many rows are tried to find so many that stand.
const READ: usize = 400;
const TRIED: usize = 20_000;

/// How many rows of the index one wording brings, the newest.
const HITS: usize = 100_000;

/// How many items one name brings, and how many rows of each.
const ITEMS: usize = 40;
const ROWS: usize = 4000;

/// An item is about a name that it has so often, and in such a share of its claims.
const MENTIONS: usize = 3;
const SHARE: f32 = 0.12;

/// What the commonest word weighs beside the rarest, and one that the ledger does not have.
const COMMON: f32 = 0.25;
const UNKNOWN: f32 = 0.75;

/// The claims to read, and what is known of them as a whole.
pub struct Pool {
    /// Each with the position of its watch.
    pub evidence: Vec<(usize, Evidence)>,
    /// For each part of the question, how much it tells one claim from another.
    pub weights: Vec<f32>,
    /// How far an item is about the name that is this part, from zero to one.
    pub topics: HashMap<(ItemId, usize), f32>,
    /// The terms of each source's name and its watch's.
    pub sources: HashMap<SourceId, Terms>,
}

/// A row of the index, with the position of its watch.
type Row = (usize, EvidenceId);

/// How surely each row has one part of the question.
#[derive(Default)]
struct Hits(HashMap<Row, f32>);

impl Hits {
    fn add(&mut self, watch: usize, ids: &[EvidenceId], strength: f32) {
        for &id in ids {
            let known = self.0.entry((watch, id)).or_default();
            *known = known.max(strength);
        }
    }

    /// Between [`COMMON`] and one, in a ledger of `size` claims.
    fn rarity(&self, size: usize) -> f32 {
        // Summed as integers, since the order of a map's floats would change the last digit.
        let count = self.0.values().map(|it| (it * it * 100.0) as u64).sum::<u64>() as f32 / 100.0;
        // A few claims say little of what is rare.
        let size = size as f32 + 100.0;
        let rarity = (size / count.max(1.0)).ln().max(0.0) / size.ln();
        if count < 1.0 { UNKNOWN } else { COMMON + (1.0 - COMMON) * rarity }
    }
}

pub fn gather(db: &Db, watches: &[Watch], question: &Question, at: Option<Time>) -> Result<Pool> {
    let mut hits = by_wording(db, watches, question)?;
    let size = watches.iter().map(|it| db.ledger_size(it.id)).sum::<Result<usize>>()?;
    let weights = Vec::from_iter(
        question.parts.iter().zip(&hits).map(|(part, hits)| part.size * hits.rarity(size)),
    );
    let mut pool =
        Pool { evidence: Vec::new(), weights, topics: HashMap::new(), sources: HashMap::new() };

    let mut scores = HashMap::<Row, f32>::new();
    let mut named = Vec::new();
    for (place, watch) in watches.iter().enumerate() {
        for (at, part) in question.said().filter(|(_, it)| may_name_an_item(question, it)) {
            pool.add_items(db, (place, watch), (at, part), &mut hits[at])?;
        }
        // With these, the model has something to read even if no word is shared.
        scores.extend(
            db.newest_evidence_ids(watch.id, READ)?.into_iter().map(|id| ((place, id), 0.0)),
        );
        named.push(pool.add_sources(db, watch, question)?);
    }
    for (at, (hits, part)) in hits.iter().zip(&question.parts).enumerate() {
        let weight = pool.weights[at] * if part.is_name() { 2.0 } else { 1.0 };
        for (&row, strength) in hits.0.iter().filter(|((watch, _), _)| !named[*watch].contains(&at))
        {
            *scores.entry(row).or_default() += weight * strength;
        }
    }
    let credit = Vec::from_iter(
        named.iter().map(|it| it.iter().map(|&at| 2.0 * pool.weights[at]).sum::<f32>()),
    );
    let mut rows =
        Vec::from_iter(scores.into_iter().map(|(row, score)| (row, score + credit[row.0])));
    rows.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.1.cmp(&a.0.1)));
    pool.evidence = standing(db, rows.into_iter().map(|(row, _)| row), at)?;
    Ok(pool)
}

fn by_wording(db: &Db, watches: &[Watch], question: &Question) -> Result<Vec<Hits>> {
    let mut hits = Vec::from_iter(question.parts.iter().map(|_| Hits::default()));
    for (place, watch) in watches.iter().enumerate() {
        for wording in question.wordings.iter().filter(|it| !it.names_a_field) {
            let ids = db.hits(watch.id, &wording.terms, HITS)?;
            wording.parts.iter().for_each(|&at| hits[at].add(place, &ids, wording.strength));
        }
    }
    Ok(hits)
}

/// Without capitals to go by, any word may be what a note is called.
fn may_name_an_item(question: &Question, part: &Part) -> bool {
    part.size >= 1.0 && (part.role == Role::Name || !question.has_names())
}

/// The first rows whose claims stand, without those that repeat another word for word.
fn standing(
    db: &Db,
    rows: impl Iterator<Item = Row>,
    at: Option<Time>,
) -> Result<Vec<(usize, Evidence)>> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for (watch, id) in rows.take(TRIED) {
        let Some(it) = db.standing_evidence(id, at)? else { continue };
        let name = it.item.key.rsplit('/').next().unwrap_or_default().to_owned();
        if seen.insert((watch, name, it.context.clone(), it.text.clone())) {
            found.push((watch, it));
        }
        if found.len() == READ {
            break;
        }
    }
    Ok(found)
}

impl Pool {
    /// Credits a name to the claims that may have it only as "it", or as the name of their file.
    fn add_items(
        &mut self,
        db: &Db,
        (place, watch): (usize, &Watch),
        (at, part): (usize, &Part),
        hits: &mut Hits,
    ) -> Result<()> {
        for item in db.items_called(watch.id, &part.token.word, ITEMS)? {
            hits.add(place, &db.evidence_ids_in(item, ROWS)?, 0.8);
        }
        if !part.is_name() {
            return Ok(());
        }
        let terms = std::slice::from_ref(&part.token.term);
        for (item, mentions) in db.items_with(watch.id, terms, ROWS)?.into_iter().take(ITEMS) {
            let ids = db.evidence_ids_in(item, ROWS)?;
            let topic = (mentions as f32 / ids.len() as f32 / SHARE).min(1.0);
            hits.add(place, &ids, 0.7 * topic);
            self.topics.extend((mentions >= MENTIONS).then_some(((item, at), topic)));
        }
        Ok(())
    }

    /// Returns the question's names that the watch itself, or its only source, is called by.
    fn add_sources(&mut self, db: &Db, watch: &Watch, question: &Question) -> Result<Vec<usize>> {
        let sources = db.sources(watch.id)?;
        let called = |source: &str| terms_of(&format!("{} {source}", watch.spec.name));
        self.sources.extend(sources.iter().map(|it| (it.id, called(&it.name))));
        let own = called(if let [only] = &sources[..] { &only.name } else { "" });
        let names = question.said().filter(|(_, it)| it.is_name() && own.contains(&it.token.term));
        Ok(names.map(|(at, _)| at).collect())
    }
}
