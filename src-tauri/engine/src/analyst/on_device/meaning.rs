//! How near statements are to an intent, in any language.
//!
//! The model's cosines lie in a narrow band that moves with the source and the language. So a score
//! adds two things: how high the cosine is, and how far it stands out among the source's own.

use std::path::Path;

use crate::base::Result;
use crate::domain::Background;
use crate::model;

/// The middle of the band and its spread, for this revision of the model and for statements that are
/// written "context › text".
const USUAL: f32 = 0.84;
const SPREAD: f32 = 0.025;

/// How many of the source's own statements the others are compared with.
const SAMPLE: usize = 60;

/// So many statements are a sample of their source by themselves.
const PLENTY: usize = 4 * SAMPLE;

/// A source of a few like statements has a spread that makes anything stand out.
const LEAST_SPREAD: f32 = 0.012;

/// A score for each of `texts`, around zero for one that is neither near nor far. `step` is told how
/// many texts of how many are done, and ends the work by failing.
pub fn meanings(
    folder: &Path,
    intent: &str,
    background: &Background,
    texts: Vec<String>,
    step: impl Fn(usize, usize) -> Result<()>,
) -> Result<Vec<f32>> {
    let is_plenty = texts.len() >= PLENTY;
    let sample =
        background.sample.iter().take(if is_plenty { 0 } else { SAMPLE }).map(|it| it.text.clone());
    let (own, all) =
        (sample.len(), Vec::from_iter([intent.to_owned()].into_iter().chain(sample).chain(texts)));
    let embeddings = model::embed(folder, &all, |done| step(done, all.len()))?;
    let Some((intent, statements)) = embeddings.split_first() else { return Ok(Vec::new()) };
    let cosines = Vec::from_iter(statements.iter().map(|it| it.cosine(intent)));
    let (own, asked) = cosines.split_at(own);
    Ok(asked.iter().map(scale(if is_plenty { asked } else { own })).collect())
}

fn scale(own: &[f32]) -> impl Fn(&f32) -> f32 {
    let mean = |values: &mut dyn Iterator<Item = f32>| values.sum::<f32>() / own.len() as f32;
    let middle = if own.is_empty() { USUAL } else { mean(&mut own.iter().copied()) };
    let spread = mean(&mut own.iter().map(|it| (it - middle).powi(2))).sqrt().max(LEAST_SPREAD);
    move |cosine| (cosine - USUAL) / SPREAD + (cosine - middle) / spread
}
