//! The words that are near a word in meaning, in any language.
//!
//! The embedding model's table of tokens is a dictionary of sorts: 员工 lies next to "employees". Reading
//! it takes no pass through the model, and its words can be looked up in a ledger of any size.

use std::path::Path;

use candle_core::Tensor;
use serde::{Deserialize, Serialize};

use super::hub::{TOKENIZER, WEIGHTS};
use super::modernbert::TOKEN_TABLE;
use super::vocabulary::bpe;
use super::weights::Weights;
use super::worker::{self, Job};
use super::{Failure, child};
use crate::text::is_cjk;

/// How many a word gets. Most are in languages that the ledger does not have.
const NEIGHBOURS: usize = 32;

/// How many rows of the table are in memory at a time.
const ROWS: usize = 4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Neighbour {
    pub word: String,
    /// About 0.6 for a synonym, 0.45 for a translation, and 0.3 by chance.
    pub cosine: f32,
}

/// For each word its neighbours, the nearest first. `step` ends the work by failing.
pub fn neighbours(
    folder: &Path,
    words: &[String],
    step: impl Fn(usize) -> crate::base::Result<()>,
) -> crate::base::Result<Vec<Vec<Neighbour>>> {
    child::run(folder, &Job::Relate(words.into()), step)
}

/// The child's side of [`neighbours`].
pub fn work(folder: &Path, words: &[String]) -> Result<(), Failure> {
    // A token that begins a word has the space before it.
    let spaced = |it: &String| if it.starts_with(is_cjk) { it.clone() } else { format!(" {it}") };
    let (spaced, tokenizer) = (Vec::from_iter(words.iter().map(spaced)), folder.join(TOKENIZER));
    let (sequences, known) =
        rayon::join(|| bpe::tokenize(&tokenizer, &spaced), || bpe::whole_words(&tokenizer));
    let (sequences, known, weights) = (sequences?, known?, Weights::open(&folder.join(WEIGHTS))?);

    let directions = |tokens: &[u32]| of_length_one(&weights.rows(TOKEN_TABLE, tokens)?);
    let sums = sequences.iter().map(|it| directions(&it[1..it.len() - 1])?.sum(0));
    let asked = of_length_one(&Tensor::stack(&sums.collect::<Result<Vec<_>, _>>()?, 0)?)?;
    let mut cosines = vec![Vec::new(); words.len()];
    for chunk in known.chunks(ROWS) {
        let rows = directions(&Vec::from_iter(chunk.iter().map(|(token, _)| *token)))?;
        let more = asked.matmul(&rows.t()?)?.to_vec2::<f32>()?;
        cosines.iter_mut().zip(more).for_each(|(all, more)| all.extend(more));
    }
    cosines.iter().enumerate().try_for_each(|(at, it)| worker::reply(at, nearest(&known, it)))
}

fn of_length_one(rows: &Tensor) -> candle_core::Result<Tensor> {
    rows.broadcast_div(&rows.sqr()?.sum_keepdim(1)?.sqrt()?)
}

fn nearest(known: &[(u32, String)], cosines: &[f32]) -> Vec<Neighbour> {
    let mut all = Vec::from_iter(cosines.iter().zip(known));
    all.sort_by(|a, b| b.0.total_cmp(a.0));
    let near = all.into_iter().take(NEIGHBOURS);
    near.map(|(&cosine, (_, word))| Neighbour { word: word.clone(), cosine }).collect()
}
