//! The models' tokenizers, each built for one batch of texts.
//!
//! Indexing some 200,000 tokens takes longer than a model's work on a usual batch. A token that
//! occurs nowhere in the texts can play no part, so only the others are indexed. A text that spells
//! out one of a model's own marks, such as `[SEP]`, does not get that mark.

pub mod bpe;
pub mod unigram;

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::Deserialize;
use tokenizers::{
    OffsetReferential, OffsetType, PreTokenizedString, PreTokenizer, PreTokenizerWrapper,
};

use super::Failure;

/// Serde copies a bare `Cow` in a collection, and borrows one in a field.
#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Token<'a>(#[serde(borrow)] Cow<'a, str>);

/// The stretches that no token crosses, spelled as the tables spell them.
fn words(
    splitter: &PreTokenizerWrapper,
    mut text: PreTokenizedString,
) -> Result<Vec<String>, Failure> {
    splitter.pre_tokenize(&mut text)?;
    let words = text.get_splits(OffsetReferential::Normalized, OffsetType::None);
    Ok(words.into_iter().map(|(word, ..)| word.into()).collect())
}

/// Tells whether a token occurs in any of `words`.
fn occurs_in<'a>(words: impl Iterator<Item = &'a String>) -> impl Fn(&str) -> bool {
    // What occurs in a word begins one of its endings, and sorts just before that.
    let endings = words.flat_map(|word| word.char_indices().map(|(at, _)| &word[at..]));
    let endings = Vec::from_iter(BTreeSet::from_iter(endings));
    move |token| {
        let next = endings.get(endings.partition_point(|&ending| ending < token));
        next.is_some_and(|ending| ending.starts_with(token))
    }
}
