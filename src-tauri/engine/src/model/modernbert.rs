//! The forward pass of ModernBERT (Warner et al., 2024), as the embedding model has it.
//!
//! Sequences are laid end to end, without padding. Only attention looks at them one by one: the
//! rest of the work is then a few large multiplications, which processors do best.

use candle_core::{DType, Device, Module, Result, Tensor};
use candle_nn::ops::softmax_last_dim;
use candle_nn::rotary_emb::rope_thd;
use candle_nn::{LayerNorm, Linear};
use rayon::prelude::*;

use super::weights::{Weights, by_input};

/// The model takes more, but a statement has said what it is about by then.
pub const MAX_TOKENS: usize = 256;

/// The tensor that has a row for each token.
pub const TOKEN_TABLE: &str = "embeddings.tok_embeddings.weight";

const LAYERS: usize = 12;
const HEADS: usize = 12;
const HEAD_WIDTH: usize = 32;
const WIDTH: usize = HEADS * HEAD_WIDTH;
const NORM_EPSILON: f64 = 1e-5;

/// One layer in so many sees the whole sequence. The others see [`LOCAL_REACH`] tokens each way.
const GLOBAL_EVERY: usize = 3;
const LOCAL_REACH: usize = 64;
/// The bases of the rotary position encoding.
const GLOBAL_THETA: f32 = 150_000.0;
const LOCAL_THETA: f32 = 160_000.0;

pub struct ModernBert {
    weights: Weights,
    embedding_norm: LayerNorm,
    layers: Vec<Layer>,
    final_norm: LayerNorm,
    global: Sight,
    local: Sight,
}

struct Layer {
    /// The first layer has none, since the embeddings have just been normalised.
    attention_norm: Option<LayerNorm>,
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    norm: LayerNorm,
    gate: Linear,
    expand: Linear,
    contract: Linear,
}

/// How a layer tells positions apart, and how far it sees.
struct Sight {
    /// Position × frequency.
    cos: Tensor,
    sin: Tensor,
    reach: usize,
    /// Query × key: what is added to a score, to hide the keys that are out of reach.
    mask: Tensor,
}

/// Sequences end to end.
struct Pack {
    /// Each sequence's start and length.
    spans: Vec<(usize, usize)>,
    /// Each token's position in its sequence.
    positions: Tensor,
}

impl ModernBert {
    pub fn load(weights: Weights) -> Result<Self> {
        let tensor = |name: &str| weights.tensor(&format!("{name}.weight"));
        // The model has no biases, but candle's fast norm wants one.
        let zeros = Tensor::zeros(WIDTH, DType::F32, &Device::Cpu)?;
        let norm =
            |name: &str| tensor(name).map(|it| LayerNorm::new(it, zeros.clone(), NORM_EPSILON));
        let linear = |matrix: &Tensor| by_input(matrix).map(|it| Linear::new(it, None));
        let layer = |n| {
            let name = |part| format!("layers.{n}.{part}");
            let (attention, feed) = (tensor(&name("attn.Wqkv"))?, tensor(&name("mlp.Wi"))?);
            // The file stacks several projections in one matrix. Apart, their outputs are contiguous.
            let (attention, feed) = (attention.chunk(3, 0)?, feed.chunk(2, 0)?);
            Ok(Layer {
                attention_norm: (n > 0).then(|| norm(&name("attn_norm"))).transpose()?,
                query: linear(&attention[0])?,
                key: linear(&attention[1])?,
                value: linear(&attention[2])?,
                attention_output: linear(&tensor(&name("attn.Wo"))?)?,
                norm: norm(&name("mlp_norm"))?,
                gate: linear(&feed[0])?,
                expand: linear(&feed[1])?,
                contract: linear(&tensor(&name("mlp.Wo"))?)?,
            })
        };
        Ok(Self {
            embedding_norm: norm("embeddings.norm")?,
            layers: (0..LAYERS).into_par_iter().map(layer).collect::<Result<_>>()?,
            final_norm: norm("final_norm")?,
            global: Sight::new(GLOBAL_THETA, MAX_TOKENS)?,
            local: Sight::new(LOCAL_THETA, LOCAL_REACH)?,
            weights,
        })
    }

    /// For each sequence, the output at its first token.
    pub fn encode(&self, sequences: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        let pack = Pack::of(sequences)?;
        let words = self.weights.rows(TOKEN_TABLE, &sequences.concat())?;
        let mut hidden = self.embedding_norm.forward(&words)?;
        for (n, layer) in self.layers.iter().enumerate() {
            let sight = if n % GLOBAL_EVERY == 0 { &self.global } else { &self.local };
            hidden = (layer.attend(&hidden, &pack, sight)? + hidden)?;
            // Tokens meet only in attention, so after the last one the others are of no use.
            if n + 1 == LAYERS {
                hidden = pack.first_tokens(&hidden)?;
            }
            hidden = (layer.transform(&hidden)? + hidden)?;
        }
        self.final_norm.forward(&hidden)?.to_vec2()
    }
}

impl Layer {
    fn attend(&self, hidden: &Tensor, pack: &Pack, sight: &Sight) -> Result<Tensor> {
        let input =
            self.attention_norm.as_ref().map_or(Ok(hidden.clone()), |it| it.forward(hidden))?;
        let by_head = |it: &Linear| it.forward(&input)?.reshape((1, (), HEADS, HEAD_WIDTH));
        let at_positions = |table: &Tensor| table.index_select(&pack.positions, 0);
        let (cos, sin) = (at_positions(&sight.cos)?, at_positions(&sight.sin)?);
        let queries = (rope_thd(&by_head(&self.query)?, &cos, &sin)? / (HEAD_WIDTH as f64).sqrt())?;
        let (keys, values) = (rope_thd(&by_head(&self.key)?, &cos, &sin)?, by_head(&self.value)?);

        let within = |&(start, length): &(usize, usize)| {
            let own = |all: &Tensor| all.squeeze(0)?.narrow(0, start, length)?.transpose(0, 1);
            let scores = sight.limit(own(&queries)?.matmul(&own(&keys)?.t()?)?, length)?;
            softmax_last_dim(&scores)?.matmul(&own(&values)?)?.transpose(0, 1)?.reshape(((), WIDTH))
        };
        let attended: Vec<_> = pack.spans.iter().map(within).collect::<Result<_>>()?;
        self.attention_output.forward(&Tensor::cat(&attended, 0)?)
    }

    fn transform(&self, hidden: &Tensor) -> Result<Tensor> {
        let input = self.norm.forward(hidden)?;
        self.contract.forward(&(self.gate.forward(&input)?.silu()? * self.expand.forward(&input)?)?)
    }
}

impl Sight {
    fn new(theta: f32, reach: usize) -> Result<Self> {
        let angles = table(HEAD_WIDTH / 2, |position, n| {
            position as f32 / theta.powf((2 * n) as f32 / HEAD_WIDTH as f32)
        })?;
        let mask =
            table(
                MAX_TOKENS,
                |query, key| {
                    if query.abs_diff(key) > reach { f32::NEG_INFINITY } else { 0.0 }
                },
            )?;
        Ok(Self { cos: angles.cos()?, sin: angles.sin()?, reach, mask })
    }

    fn limit(&self, scores: Tensor, length: usize) -> Result<Tensor> {
        if length <= self.reach {
            return Ok(scores);
        }
        scores.broadcast_add(&self.mask.narrow(0, 0, length)?.narrow(1, 0, length)?.contiguous()?)
    }
}

/// With a row for each position.
fn table(columns: usize, cell: impl Fn(usize, usize) -> f32) -> Result<Tensor> {
    let cells = (0..MAX_TOKENS * columns).map(|at| cell(at / columns, at % columns));
    Tensor::from_iter(cells, &Device::Cpu)?.reshape((MAX_TOKENS, columns))
}

impl Pack {
    fn of(sequences: &[Vec<u32>]) -> Result<Self> {
        let (mut spans, mut positions) = (Vec::new(), Vec::new());
        for sequence in sequences {
            spans.push((positions.len(), sequence.len()));
            positions.extend(0..sequence.len() as u32);
        }
        Ok(Self { spans, positions: Tensor::new(positions, &Device::Cpu)? })
    }

    fn first_tokens(&self, hidden: &Tensor) -> Result<Tensor> {
        let starts = self.spans.iter().map(|&(start, _)| start as u32);
        hidden.index_select(&Tensor::from_iter(starts, &Device::Cpu)?, 0)
    }
}
