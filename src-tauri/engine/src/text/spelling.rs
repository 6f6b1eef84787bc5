//! Tells a respelled word from a replaced one.

use pinyin::ToPinyin;

use crate::text::{Class, LEXICON, Token};

/// Sentences that differ in more tokens than this were not merely proofread.
const RESPELLING_LIMIT: usize = 40;

/// Removes from `lost` and `gained` the typos, and the words that were only joined or parted.
pub fn strike_respellings(
    lost: &mut Vec<&Token>,
    gained: &mut Vec<&Token>,
    old: &[Token],
    new: &[Token],
) {
    if lost.len() + gained.len() > RESPELLING_LIMIT {
        return;
    }
    strike_compounds(lost, gained, new);
    strike_compounds(gained, lost, old);
    lost.retain(|before| {
        let fixed = gained.iter().position(|after| is_typo(before, after));
        fixed.map(|at| gained.remove(at)).is_none()
    });
    // The right spelling is not among the gains if it is a filler, or occurs elsewhere too.
    let times =
        |word: &Token, tokens: &[Token]| tokens.iter().filter(|it| it.word == word.word).count();
    lost.retain(|before| {
        !new.iter().any(|after| is_typo(before, after) && times(after, new) > times(after, old))
    });
}

/// "database" on one side and "data base" on the `other`.
fn strike_compounds(wholes: &mut Vec<&Token>, parts: &mut Vec<&Token>, other: &[Token]) {
    wholes.retain(|whole| {
        let fallbacks =
            |pair: &&[Token]| whole.word.strip_prefix(&pair[0].word) == Some(&pair[1].word);
        let pair = other.windows(2).find(fallbacks).filter(|_| whole.class != Class::Number);
        pair.inspect(|pair| parts.retain(|part| !pair.contains(part))).is_none()
    });
}

/// Whether two words are opposites in the way of "encrypted" and "unencrypted".
pub fn are_opposites(a: &Token, b: &Token) -> bool {
    let prefixes = &LEXICON.grammar.negating_prefixes;
    let negates = |a: &str, b: &str| a.strip_suffix(b).is_some_and(|start| prefixes.has(start));
    a.word.len().min(b.word.len()) > 3 && (negates(&a.word, &b.word) || negates(&b.word, &a.word))
}

fn is_typo(before: &Token, after: &Token) -> bool {
    let (a, b) = (before.word.as_str(), after.word.as_str());
    if before.is_value() || [a, b].iter().any(|word| word.contains(char::is_numeric)) {
        return false;
    }
    if before.is_cjk() {
        // Typing by sound picks the wrong character of the right syllable.
        let sound =
            |word: &str| word.to_pinyin().map(|p| Some(p?.with_tone())).collect::<Option<Vec<_>>>();
        return after.class == Class::Word && sound(a).is_some() && sound(a) == sound(b);
    }
    let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
    let mut letters = [a, b].map(|word| word.chars().collect::<Vec<_>>());
    letters.iter_mut().for_each(|letters| letters.sort_unstable());
    // One letter for another turns many a short word into a different word.
    let substituted = shorter == longer && letters[0] != letters[1];
    let allowed = match longer {
        9.. if !after.capitalised && !substituted => 2,
        6.. => 1,
        4.. if !substituted => 1,
        3 if shorter == 3 && !substituted && after.class == Class::Filler => 1,
        _ => 0,
    };
    longer <= 40 && a.chars().next() == b.chars().next() && strsim::osa_distance(a, b) <= allowed
}
