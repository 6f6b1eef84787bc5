//! The embedding model's tokenizer, built for one batch of texts.
//!
//! Indexing its 180,000 tokens and 410,000 merges takes longer than embedding a usual batch. A
//! token that occurs nowhere in the texts can play no part, so only the others are indexed.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use serde::Deserialize;
use tokenizers::models::bpe::{BPE, Vocab};
use tokenizers::{
    Model, OffsetReferential, OffsetType, PreTokenizedString, PreTokenizer, PreTokenizerWrapper,
};

use super::Failure;
use super::modernbert::MAX_TOKENS;

/// The tokens around every sequence. A text that spells one out does not get it.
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

/// Serde copies a bare `Cow` in a collection, and borrows one in a field.
#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Token<'a>(#[serde(borrow)] Cow<'a, str>);

/// A sequence of at most [`MAX_TOKENS`] for each text.
pub fn tokenize(path: &Path, texts: &[String]) -> Result<Vec<Vec<u32>>, Failure> {
    let json = std::fs::read_to_string(path)?;
    let File { pre_tokenizer, model } = serde_json::from_str(&json)?;
    let texts: Vec<_> =
        texts.iter().map(|text| words(&pre_tokenizer, text)).collect::<Result<_, _>>()?;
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

/// The stretches that no token crosses, spelled as the tables spell them.
fn words(splitter: &PreTokenizerWrapper, text: &str) -> Result<Vec<String>, Failure> {
    let mut text = PreTokenizedString::from(&text[..text.floor_char_boundary(MAX_BYTES)]);
    splitter.pre_tokenize(&mut text)?;
    let words = text.get_splits(OffsetReferential::Normalized, OffsetType::None);
    Ok(words.into_iter().take(MAX_TOKENS).map(|(word, ..)| word.into()).collect())
}

impl Tables<'_> {
    fn narrowed_to<'a>(self, words: impl Iterator<Item = &'a String>) -> Result<BPE, Failure> {
        // What occurs in a word begins one of its endings, and sorts just before that.
        let endings = words.flat_map(|word| word.char_indices().map(|(at, _)| &word[at..]));
        let endings = Vec::from_iter(BTreeSet::from_iter(endings));
        let occurs = |token: &str| {
            let next = endings.get(endings.partition_point(|&ending| ending < token));
            next.is_some_and(|ending| ending.starts_with(token))
        };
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
