//! The entailment model's tokenizer.

use std::path::Path;

use serde::Deserialize;
use tokenizers::models::unigram::Unigram;
use tokenizers::{Model, NormalizedString, Normalizer, NormalizerWrapper, PreTokenizerWrapper};

use super::{Token, occurs_in, words};
use crate::model::Failure;

/// The model's own marks, which are the first tokens of its table.
const START: u32 = 1;
const END: u32 = 2;
const UNKNOWN: u32 = 3;

/// What matters of `tokenizer.json`.
#[derive(Deserialize)]
struct File<'a> {
    normalizer: NormalizerWrapper,
    pre_tokenizer: PreTokenizerWrapper,
    #[serde(borrow)]
    model: Table<'a>,
}

#[derive(Deserialize)]
struct Table<'a> {
    /// Each token and its score, in the order of their ids.
    #[serde(borrow)]
    vocab: Vec<(Token<'a>, f64)>,
}

/// One sequence for each pair of texts.
pub fn tokenize(path: &Path, pairs: &[[&str; 2]]) -> Result<Vec<Vec<u32>>, Failure> {
    let json = std::fs::read_to_string(path)?;
    let File { normalizer, pre_tokenizer, model } = serde_json::from_str(&json)?;
    let split = |&text: &&str| {
        let mut text = NormalizedString::from(text);
        normalizer.normalize(&mut text)?;
        words(&pre_tokenizer, text.into())
    };
    let texts: Vec<_> = pairs.iter().flatten().map(split).collect::<Result<_, _>>()?;
    let (ids, model) = model.narrowed_to(texts.iter().flatten())?;
    let sequence = |pair: &[Vec<String>]| {
        let mut tokens = vec![START];
        for text in pair {
            for word in text {
                tokens.extend(model.tokenize(word)?.iter().map(|token| ids[token.id as usize]));
            }
            tokens.push(END);
        }
        Ok(tokens)
    };
    texts.chunks(2).map(sequence).collect()
}

impl Table<'_> {
    /// The narrowed table, and for each of its tokens the id in the whole one.
    fn narrowed_to<'a>(
        self,
        words: impl Iterator<Item = &'a String>,
    ) -> Result<(Vec<u32>, Unigram), Failure> {
        let occurs = occurs_in(words);
        // No word has a space, so none can spell this.
        let (mut ids, mut vocab) = (vec![UNKNOWN], vec![(" ".to_owned(), 0.0)]);
        for (id, (Token(token), score)) in (0..).zip(self.vocab) {
            if id > UNKNOWN && occurs(&token) {
                ids.push(id);
                vocab.push((token.into(), score));
            }
        }
        Ok((ids, Unigram::from(vocab, Some(0), false)?))
    }
}
