//! Tells another spelling of a word from another word. Being near is no evidence: "employer" is
//! near "employee". The difference must be of a kind that fingers, ears or regions make.

use std::collections::HashSet;
use std::sync::LazyLock;

use pinyin::ToPinyin;
use unicode_normalization::UnicodeNormalization;

use super::vocabulary::{look_up, stem};
use super::{Class, LEXICON, Token, role};

/// Nothing longer is a word.
const LONGEST: usize = 40;

/// Whether two words are opposites in the way of "encrypted" and "unencrypted".
pub fn are_opposites(a: &Token, b: &Token) -> bool {
    negates(a, b) || negates(b, a)
}

pub fn negates(a: &Token, b: &Token) -> bool {
    let prefix = a.word.strip_suffix(&b.word).filter(|_| b.word.len() > 3);
    prefix.is_some_and(|it| LEXICON.grammar.negating_prefixes.has(it))
}

/// Whether words with one stem differ by more than grammar, as "universal" and "university" do.
pub fn only_share_a_stem(a: &Token, b: &Token) -> bool {
    let is_stemmed = |it: &Token| it.class == Class::Word && stem(&it.word) == it.term;
    let inflects = !(a.is_acronym && b.is_acronym)
        && a.word.strip_suffix('e') != Some(&b.word)
        && b.word.strip_suffix('e') != Some(&a.word)
        && bases(&a.word).any(|base| bases(&b.word).any(|other| other == base));
    a.word != b.word && is_stemmed(a) && is_stemmed(b) && !inflects
}

/// What a word may be without its ending.
fn bases(word: &str) -> impl Iterator<Item = Vec<char>> {
    let endings = LEXICON.spelling.inflections.iter().chain([""]);
    endings.filter_map(|ending| word.strip_suffix(ending)).map(undoubled)
}

/// Whether `after` is `before`, put right or spelled as in another region.
pub fn is_respelled(before: &Token, after: &Token, is_name: bool) -> bool {
    let (a, b) = (before.word.as_str(), after.word.as_str());
    let is_word = |it: &str| it.len() <= LONGEST && it.chars().all(char::is_alphabetic);
    if !is_word(a) || !is_word(b) || before.is_cjk() || (before.is_acronym && after.is_acronym) {
        return false;
    }
    let is_known = |it: &Token| look_up(&it.word).is_some() || role::has_one(it);
    let may_be_wrong = || before.class == Class::Word && !is_known(before) && !is_lookalike(a);
    is_variant(a, b)
        || is_variant(b, a)
        || (a.len() > 4 && unaccented(a).eq(unaccented(b)))
        || is_clipped(before, after)
        || is_clipped(after, before)
        || (is_slip(a, b, is_name, is_known(after)) && may_be_wrong())
}

fn unaccented(word: &str) -> impl Iterator<Item = char> {
    word.nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c))
}

/// "Wed" and "Wednesday".
fn is_clipped(short: &Token, long: &Token) -> bool {
    (short.class, long.class) == (Class::Word, Class::Unit)
        && short.capitalised
        && long.capitalised
        && short.word.len() >= 3
        && long.word.starts_with(&short.word)
}

/// Whether a word is a real one that is only a slip away from another.
fn is_lookalike(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<Vec<char>>> = LazyLock::new(|| {
        LEXICON.spelling.lookalikes.iter().map(|word| word.chars().collect()).collect()
    });
    let endings = LEXICON.spelling.inflections.iter().chain([""]);
    let mut bases = endings.filter_map(|ending| Some((word.strip_suffix(ending)?, ending)));
    bases.any(|(base, ending)| {
        let silent = ending.starts_with(is_vowel).then(|| base.chars().chain(['e']).collect());
        let mut forms = [Some(Vec::from_iter(base.chars())), silent].into_iter().flatten();
        ending != "e" && forms.any(|form| WORDS.contains(&form))
    })
}

/// "Colour" and "color". The part must come late, or "four" would be "for".
fn is_variant(a: &str, b: &str) -> bool {
    const EARLIEST: usize = 3;
    let mut variants = LEXICON.spelling.variants.iter().filter_map(|pair| pair.split_once('/'));
    a.bytes().take(EARLIEST).eq(b.bytes().take(EARLIEST))
        && variants.any(|(one, other)| {
            let mut places = a.match_indices(one).map(|(at, _)| at).filter(|&at| at >= EARLIEST);
            places.any(|at| format!("{}{other}{}", &a[..at], &a[at + one.len()..]) == b)
        })
}

/// The shorter a word, the likelier it is that a slip makes another, unless the result `is_known`
/// as a common one. Names are often a letter apart.
fn is_slip(a: &str, b: &str, is_name: bool, is_known: bool) -> bool {
    let length = a.chars().count().max(b.chars().count());
    let (spelled, single) = ([a, b].map(|it| Vec::from_iter(it.chars())), [a, b].map(undoubled));
    if single[0] == single[1] {
        return length >= 5 + usize::from(is_name) || (is_known && length >= 4);
    }
    [spelled, single].iter().any(|[a, b]| {
        let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let (a, b) = (&a[start..], &b[start..]);
        let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
        let is_inside = start > 0 && end > 0;
        let all_vowels = |letters: &[char]| letters.iter().copied().all(is_vowel);
        match (&a[..a.len() - end], &b[..b.len() - end]) {
            ([a, b], [c, d]) if (a, b) == (d, c) => is_known || length >= 5 + usize::from(is_name),
            ([], [_]) | ([_], []) if is_known => start > 0 && length >= 5,
            ([], [last]) | ([last], []) if end == 0 => {
                !is_name && length >= 7 && !LEXICON.spelling.last_letters.contains(*last)
            }
            ([], [letter]) | ([letter], []) if is_inside => match is_name {
                true => length >= 8,
                false => length >= 7 - usize::from(is_vowel(*letter)),
            },
            _ if (is_name && !is_known) || start < 3 || end == 0 => false,
            ([], [_, _]) => start >= 4 && length >= 10,
            ([a], [b]) if !all_vowels(&[*a, *b]) => {
                length >= 9 || (length >= 7 && sound_alike(*a, *b))
            }
            (a, b) => length >= 3 + 2 * (a.len() + b.len()) && all_vowels(a) && all_vowels(b),
        }
    })
}

fn is_vowel(letter: char) -> bool {
    LEXICON.spelling.vowels.contains(letter)
}

fn sound_alike(a: char, b: char) -> bool {
    LEXICON.spelling.like_sounds.iter().any(|letters| letters.contains(a) && letters.contains(b))
}

fn undoubled(word: &str) -> Vec<char> {
    let mut letters = Vec::from_iter(word.chars());
    letters.dedup();
    letters
}

/// Whether the character at `at` in `old` became one of the same sound at `to` in `new`, as when
/// typing by sound picks the wrong one. That is no slip in a name, or between two real words.
pub fn is_misheard((old, at): (&[Token], usize), (new, to): (&[Token], usize)) -> bool {
    let sound = |it: &Token| -> Option<Vec<_>> {
        it.word.as_str().to_pinyin().map(|syllable| Some(syllable?.with_tone())).collect()
    };
    let (before, after) = (&old[at], &new[to]);
    if before.class != Class::Word || sound(before).is_none() || sound(before) != sound(after) {
        return false;
    }
    let (lookalikes, surnames) = (&LEXICON.spelling.lookalikes, &LEXICON.spelling.surnames);
    let is_named = old[at.saturating_sub(2)..=at].iter().any(|it| surnames.has(&it.word));
    let ([left, right], now) = (neighbours(old, at), neighbours(new, to));
    let are_real = |word: &dyn Fn(&str) -> String| {
        [before, after].iter().all(|it| lookalikes.has(&word(&it.word)))
    };
    after.class == Class::Word
        && (left == now[0] || right == now[1])
        && !is_named
        && !are_real(&|it| format!("{left}{it}"))
        && !are_real(&|it| format!("{it}{right}"))
}

fn neighbours(tokens: &[Token], at: usize) -> [&str; 2] {
    [at.wrapping_sub(1), at + 1].map(|at| tokens.get(at).map_or("", |it| &it.word))
}
