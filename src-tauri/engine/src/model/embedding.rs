//! What a text is about, in any language, as a direction.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::hub::{TOKENIZER, WEIGHTS};
use super::modernbert::ModernBert;
use super::weights::Weights;
use super::worker::{self, Job};
use super::{Failure, child, vocabulary};

/// How many tokens go through the model together. Fewer, and the time goes to fetching weights
/// from memory; more, and the last pack leaves the other processors idle.
const PACK: usize = 384;

/// A vector of length one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Embedding(Vec<f32>);

impl Embedding {
    fn along(vector: &[f32]) -> Self {
        let length = dot(vector, vector).sqrt();
        Self(vector.iter().map(|it| it / length).collect())
    }

    /// One for the same meaning. Unrelated texts are far above zero with this model, so only the
    /// differences between cosines say much.
    pub fn cosine(&self, other: &Self) -> f32 {
        dot(&self.0, &other.0)
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// One embedding for each text, of its first 256 tokens. `step` is told how many have come, and
/// ends the work by failing. Each call loads the model, so put all the texts in one.
pub fn embed(
    folder: &Path,
    texts: &[String],
    step: impl Fn(usize) -> crate::base::Result<()>,
) -> crate::base::Result<Vec<Embedding>> {
    // This model is small and quick, so it does not wait for the other one's turn to end.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    child::run(folder, &Job::Embed(texts.into()), step)
}

/// The child's side of [`embed`].
pub fn work(folder: &Path, texts: &[String]) -> Result<(), Failure> {
    let (sequences, model) = rayon::join(
        || vocabulary::bpe::tokenize(&folder.join(TOKENIZER), texts),
        || ModernBert::load(Weights::open(&folder.join(WEIGHTS))?),
    );
    let (sequences, model) = (sequences?, model?);
    worker::side_by_side(packs(sequences.iter().map(Vec::len)).into_iter(), |pack| {
        let vectors = model.encode(&sequences[pack.clone()])?;
        pack.zip(vectors).try_for_each(|(at, vector)| worker::reply(at, Embedding::along(&vector)))
    })
}

/// Runs of sequences with at most [`PACK`] tokens in each.
fn packs(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let (mut packs, mut tokens) = (Vec::<Range<usize>>::new(), 0);
    for (at, length) in lengths.enumerate() {
        tokens += length;
        match packs.last_mut() {
            Some(pack) if tokens <= PACK => pack.end += 1,
            _ => {
                packs.push(at..at + 1);
                tokens = length;
            }
        }
    }
    packs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sequence_is_in_one_pack_and_no_pack_overflows() {
        let half = PACK / 2;
        assert_eq!(packs([half, half, 2, half, half, 2].into_iter()), [0..2, 2..4, 4..6]);
        assert!(packs([].into_iter()).is_empty());
    }
}
