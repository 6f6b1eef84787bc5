//! Takes out of a difference what is known to be the same thing, written another way.

use super::difference::{is_name, position};
use super::{Class, Difference, LEXICON, Token, numeral, spelling};

/// Sentences that differ in more tokens than this were not merely proofread.
const RESPELLING_LIMIT: usize = 40;

pub fn strike(Difference { lost, gained }: &mut Difference, old: &[Token], new: &[Token]) {
    if lost.len() + gained.len() > RESPELLING_LIMIT {
        return;
    }
    strike_parted(lost, gained, new);
    strike_parted(gained, lost, old);
    strike_converted(lost, gained, old, new);
    strike_single(lost, old, new);
    strike_single(gained, new, old);
    strike_gratis(lost, gained, old);
    strike_gratis(gained, lost, new);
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

/// The figure of "1 month", where the `other` side has "a month" instead.
fn strike_single(differing: &mut Vec<&Token>, own: &[Token], other: &[Token]) {
    let articles = |noun: &Token, tokens: &[Token]| {
        let pairs = tokens.windows(2).filter(|pair| pair[1].term == noun.term);
        pairs.filter(|pair| LEXICON.numbers.singles.has(&pair[0].word)).count()
    };
    differing.retain(|figure| {
        let noun = own.get(position(figure, own) + 1).filter(|_| figure.term == "1");
        noun.is_none_or(|noun| articles(noun, other) <= articles(noun, own))
    });
}

/// "$0 a month" among the tokens of one side, and "free" on the other.
fn strike_gratis(figures: &mut Vec<&Token>, words: &mut Vec<&Token>, tokens: &[Token]) {
    let price = tokens.windows(2).find_map(|pair| {
        let zero = pair.iter().find(|it| it.term == "0" && figures.contains(it));
        zero.filter(|_| pair.iter().any(Token::is_currency))
    });
    let word = words.iter().position(|it| LEXICON.numbers.gratis.has(&it.term));
    if let Some((zero, word)) = price.zip(word) {
        words.remove(word);
        figures.retain(|&it| it != zero && (it.class != Class::Unit || it.clause != zero.clause));
    }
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
