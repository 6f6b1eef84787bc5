//! The embedding model's tokenizer.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use tokenizers::models::bpe::{BPE, Vocab};
use tokenizers::{Model, PreTokenizerWrapper};

use super::{Token, occurs_in, words};
use crate::model::Failure;
use crate::model::modernbert::MAX_TOKENS;

/// The tokens around every sequence.
const START: u32 = 179_934;
const END: u32 = 179_938;

/// Bounds the work on a huge text. Prose reaches [`MAX_TOKENS`] long before.
const MAX_BYTES: usize = 16 * MAX_TOKENS;

/// What matters of `tokenizer.json`.
#[derive(Deserialize)]
struct File<'a> {
    pre_tokenizer: PreTokenizerWrapper,
    #[serde(borrow)]
    model: Tables<'a>,
}

#[derive(Deserialize)]
struct Tables<'a> {
    #[serde(borrow)]
    vocab: HashMap<Token<'a>, u32>,
    merges: Vec<(Token<'a>, Token<'a>)>,
    ignore_merges: bool,
}

/// A sequence of at most [`MAX_TOKENS`] for each text.
pub fn tokenize(path: &Path, texts: &[String]) -> Result<Vec<Vec<u32>>, Failure> {
    let json = std::fs::read_to_string(path)?;
    let File { pre_tokenizer, model } = serde_json::from_str(&json)?;
    let split =
        |text: &String| words(&pre_tokenizer, text[..text.floor_char_boundary(MAX_BYTES)].into());
    let texts: Vec<_> = texts.iter().map(split).collect::<Result<_, _>>()?;
    let model = model.narrowed_to(texts.iter().flatten())?;
    let sequence = |words: &Vec<String>| {
        let mut tokens = vec![START];
        for word in words {
            tokens.extend(model.tokenize(word)?.iter().map(|token| token.id));
        }
        tokens.truncate(MAX_TOKENS - 1);
        tokens.push(END);
        Ok(tokens)
    };
    texts.iter().map(sequence).collect()
}

impl Tables<'_> {
    fn narrowed_to<'a>(self, words: impl Iterator<Item = &'a String>) -> Result<BPE, Failure> {
        let occurs = occurs_in(words);
        let tokens = self.vocab.into_iter().filter(|(token, _)| occurs(&token.0));
        let vocab = Vocab::from_iter(tokens.map(|(token, id)| (token.0.into(), id)));

        let has = |token: &str| vocab.contains_key(token);
        let merges = self.merges.into_iter().filter_map(|(Token(left), Token(right))| {
            let applies = has(&left) && has(&right) && has(&format!("{left}{right}"));
            applies.then(|| (left.into(), right.into()))
        });
        let merges = merges.collect();
        BPE::builder().vocab_and_merges(vocab, merges).ignore_merges(self.ignore_merges).build()
    }
}
