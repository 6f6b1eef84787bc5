//! The forward pass of mDeBERTa-v3-base (He et al., 2021), for one unpadded sequence.
//!
//! The general implementation in `candle-transformers` needs the whole embedding table, and
//! projects all 512 relative positions in every layer for every input, which costs as much as the
//! rest of a short one. Here they are projected once, and an input uses only those that it spans.

use candle_core::{D, Device, Module, Result, Tensor};
use candle_nn::ops::softmax_last_dim;
use candle_nn::{LayerNorm, Linear};
use rayon::prelude::*;

use super::weights::{Weights, by_input};

pub const MAX_TOKENS: usize = 512;

const LAYERS: usize = 12;
const HEADS: usize = 12;
const HEAD_WIDTH: usize = 64;
const BUCKETS: i64 = 256;
const NORM_EPSILON: f64 = 1e-7;

pub struct Deberta {
    embedding_norm: LayerNorm,
    layers: Vec<Layer>,
    pooler: Linear,
    classifier: Linear,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    /// Each relative position as a query and as a key: head × position × width.
    position_queries: Tensor,
    position_keys: Tensor,
    attention_output: Linear,
    attention_norm: LayerNorm,
    expand: Linear,
    contract: Linear,
    norm: LayerNorm,
}

/// The relative positions within a sequence.
struct Distances {
    /// The rows of the position table that occur.
    first: usize,
    count: usize,
    /// For each head, query and key: the row, counted from `first`.
    rows: Tensor,
    /// The same, by key and then query.
    rows_by_key: Tensor,
}

/// A sequence's word embeddings.
pub fn embed(weights: &Weights, tokens: &[u32]) -> Result<Tensor> {
    weights.rows("deberta.embeddings.word_embeddings.weight", tokens)
}

impl Deberta {
    pub fn load(weights: &Weights) -> Result<Self> {
        let part = |name: &str, part: &str| weights.tensor(&format!("{name}.{part}"));
        let linear = |name: &str| -> Result<_> {
            Ok(Linear::new(by_input(&part(name, "weight")?)?, Some(part(name, "bias")?)))
        };
        let norm = |name: &str| -> Result<_> {
            Ok(LayerNorm::new(part(name, "weight")?, part(name, "bias")?, NORM_EPSILON))
        };

        let positions = norm("deberta.encoder.LayerNorm")?
            .forward(&part("deberta.encoder.rel_embeddings", "weight")?)?;
        let layer = |n| {
            let name = |part| format!("deberta.encoder.layer.{n}.{part}");
            let (query, key) = (
                linear(&name("attention.self.query_proj"))?,
                linear(&name("attention.self.key_proj"))?,
            );
            Ok(Layer {
                position_queries: by_head(&query, &positions)?,
                position_keys: by_head(&key, &positions)?,
                query,
                key,
                value: linear(&name("attention.self.value_proj"))?,
                attention_output: linear(&name("attention.output.dense"))?,
                attention_norm: norm(&name("attention.output.LayerNorm"))?,
                expand: linear(&name("intermediate.dense"))?,
                contract: linear(&name("output.dense"))?,
                norm: norm(&name("output.LayerNorm"))?,
            })
        };
        Ok(Self {
            embedding_norm: norm("deberta.embeddings.LayerNorm")?,
            layers: (0..LAYERS).into_par_iter().map(layer).collect::<Result<_>>()?,
            pooler: linear("pooler.dense")?,
            classifier: linear("classifier")?,
        })
    }

    /// The probabilities of entailment, neutrality and contradiction.
    pub fn classify(&self, embeddings: &Tensor) -> Result<Vec<f32>> {
        let distances = Distances::within(embeddings.dim(0)?)?;
        let mut hidden = self.embedding_norm.forward(embeddings)?;
        for (n, layer) in self.layers.iter().enumerate() {
            // Of the last layer's output, the classifier reads only the first token's.
            let wanted = if n + 1 == LAYERS { 1 } else { hidden.dim(0)? };
            hidden = layer.forward(&hidden, &distances, wanted)?;
        }
        let pooled = gelu(&self.pooler.forward(&hidden)?)?;
        softmax_last_dim(&self.classifier.forward(&pooled)?)?.squeeze(0)?.to_vec1()
    }
}

impl Layer {
    fn forward(&self, hidden: &Tensor, distances: &Distances, wanted: usize) -> Result<Tensor> {
        let attended = self
            .attention_output
            .forward(&self.attend(hidden, distances)?.narrow(0, 0, wanted)?)?;
        let hidden = self.attention_norm.forward(&(attended + hidden.narrow(0, 0, wanted)?)?)?;
        let transformed = self.contract.forward(&gelu(&self.expand.forward(&hidden)?)?)?;
        self.norm.forward(&(transformed + hidden)?)
    }

    /// A score has three parts: content to content, content to position, and position to content.
    fn attend(&self, hidden: &Tensor, distances: &Distances) -> Result<Tensor> {
        let (queries, keys) = (by_head(&self.query, hidden)?, by_head(&self.key, hidden)?);
        let against = |content: &Tensor, positions: &Tensor, rows: &Tensor| {
            content
                .matmul(&positions.narrow(1, distances.first, distances.count)?.t()?)?
                .gather(rows, D::Minus1)
        };
        let to_position = against(&queries, &self.position_keys, &distances.rows)?;
        let to_content = against(&keys, &self.position_queries, &distances.rows_by_key)?.t()?;
        let scores = ((queries.matmul(&keys.t()?)? + to_position)? + to_content)?;
        let attention = softmax_last_dim(&(scores / ((3 * HEAD_WIDTH) as f64).sqrt())?)?;
        attention.matmul(&by_head(&self.value, hidden)?)?.transpose(0, 1)?.reshape(hidden.shape())
    }
}

/// With erf by formula 7.1.28 of Abramowitz and Stegun, which is good to 3e-7 and, unlike libm's,
/// has no branch to keep it from being vectorised.
fn gelu(input: &Tensor) -> Result<Tensor> {
    const SERIES: [f32; 7] =
        [4.30638e-5, 2.765672e-4, 1.520143e-4, 9.270527e-3, 4.228201e-2, 7.052308e-2, 1.0];
    let mut values: Vec<f32> = input.flatten_all()?.to_vec1()?;
    for x in &mut values {
        let z = x.abs() * std::f32::consts::FRAC_1_SQRT_2;
        let erf = 1.0 - SERIES.iter().fold(0.0, |sum: f32, term| sum * z + term).powi(16).recip();
        *x = 0.5 * (*x + x.abs() * erf);
    }
    Tensor::from_vec(values, input.shape(), &Device::Cpu)
}

fn by_head(projection: &Linear, input: &Tensor) -> Result<Tensor> {
    projection.forward(input)?.reshape(((), HEADS, HEAD_WIDTH))?.transpose(0, 1)?.contiguous()
}

impl Distances {
    fn within(length: usize) -> Result<Self> {
        let reach = length as i64 - 1;
        let (first, last) = (row(-reach), row(reach));
        let rows = (0..=reach)
            .flat_map(|query| (0..=reach).map(move |key| (row(query - key) - first) as u32));
        let rows = Tensor::from_iter(rows, &Device::Cpu)?.reshape((length, length))?;
        let for_each_head = |rows: &Tensor| rows.broadcast_left(HEADS)?.contiguous();
        Ok(Self {
            first,
            count: last - first + 1,
            rows_by_key: for_each_head(&rows.t()?)?,
            rows: for_each_head(&rows)?,
        })
    }
}

/// Near distances have a row each. Far ones share rows on a logarithmic scale.
fn row(distance: i64) -> usize {
    let near = BUCKETS / 2;
    let scale = |distance: i64| (distance as f64 / near as f64).ln();
    let bucket = match distance.abs() {
        far if far > near => {
            near + (scale(far) / scale(MAX_TOKENS as i64 - 1) * (near - 1) as f64).ceil() as i64
        }
        close => close,
    };
    (BUCKETS + bucket * distance.signum()).clamp(0, 2 * BUCKETS - 1) as usize
}
