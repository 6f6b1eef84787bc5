//! Takes out of a difference what is known to be the same thing, written another way.

use super::difference::{is_name, position};
use super::{Class, Difference, Token, numeral, spelling};

/// Sentences that differ in more tokens than this were not merely proofread.
const RESPELLING_LIMIT: usize = 40;

pub fn strike(Difference { lost, gained }: &mut Difference, old: &[Token], new: &[Token]) {
    if lost.len() + gained.len() > RESPELLING_LIMIT {
        return;
    }
    strike_parted(lost, gained, new);
    strike_parted(gained, lost, old);
    strike_converted(lost, gained, old, new);
    let is_typo = |before: &Token, after: &Token| match before.is_cjk() {
        true => spelling::is_misheard((old, position(before, old)), (new, position(after, new))),
        false => spelling::is_respelled(before, after, is_name(after, new)),
    };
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

/// One word on one side for two on the `other`: "database" and "data base", "unsupported" and "not
/// supported".
fn strike_parted(wholes: &mut Vec<&Token>, parts: &mut Vec<&Token>, other: &[Token]) {
    wholes.retain(|whole| {
        let spells = |pair: &&[Token]| {
            whole.word.strip_prefix(&pair[0].word) == Some(&pair[1].word)
                || (parts.contains(&&pair[0])
                    && pair[0].class == Class::Negation
                    && spelling::negates(whole, &pair[1]))
        };
        let pair = other.windows(2).find(spells).filter(|_| whole.class != Class::Number);
        pair.inspect(|pair| parts.retain(|part| !pair.contains(part))).is_none()
    });
}

/// "24 hours" and "1 day".
fn strike_converted(
    lost: &mut Vec<&Token>,
    gained: &mut Vec<&Token>,
    old: &[Token],
    new: &[Token],
) {
    let mut arrivals = measures(new, gained);
    for (was, size) in measures(old, lost) {
        if let Some(at) = arrivals.iter().position(|(_, other)| *other == size) {
            let (now, _) = arrivals.swap_remove(at);
            lost.retain(|token| !was.contains(token));
            gained.retain(|token| !now.contains(token));
        }
    }
}

/// Each figure with its unit, of which either is among the `differing`, and its size.
fn measures<'a>(
    tokens: &'a [Token],
    differing: &[&Token],
) -> Vec<(&'a [Token], (&'static str, f64))> {
    let pairs = tokens.windows(2).filter(|pair| pair.iter().any(|it| differing.contains(&it)));
    pairs.filter_map(|it| Some((it, numeral::measure(&it[0].term, &it[1].term)?))).collect()
}
