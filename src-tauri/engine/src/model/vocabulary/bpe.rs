//! The embedding model's tokenizer.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use tokenizers::models::bpe::{BPE, Vocab};
use tokenizers::pre_tokenizers::byte_level::ByteLevel;
use tokenizers::{Decoder, Model, PreTokenizerWrapper};

use super::{Token, occurs_in, words};
use crate::model::Failure;
use crate::model::modernbert::MAX_TOKENS;
use crate::text::is_cjk;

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

/// The tokens that are a word in lower case or in Chinese characters, in the order of their ids.
pub fn whole_words(path: &Path) -> Result<Vec<(u32, String)>, Failure> {
    let json = std::fs::read_to_string(path)?;
    let File { model, .. } = serde_json::from_str(&json)?;
    let words = model.vocab.into_iter().filter_map(|(token, id)| Some((id, whole_word(&token.0)?)));
    let mut words = Vec::from_iter(words);
    words.sort_unstable_by_key(|(id, _)| *id);
    Ok(words)
}

/// The tables spell each byte as a character: a space as Ġ, and the first of a Chinese one as ä to é.
fn whole_word(token: &str) -> Option<String> {
    if let Some(word) = token.strip_prefix('Ġ') {
        let is_a_word = word.len() >= 3 && word.bytes().all(|it| it.is_ascii_lowercase());
        return is_a_word.then(|| word.to_owned());
    }
    let is_chinese = token.starts_with(|c| matches!(c, 'ä'..='é'));
    let word = is_chinese.then(|| ByteLevel::default().decode(vec![token.to_owned()]))?.ok()?;
    (word.chars().count() >= 2 && word.chars().all(is_cjk)).then_some(word)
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
