//! Small words that say who, which way, how many or how binding. They come and go in proofreading,
//! but where one takes the place of its opposite, something else is said.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::{Class, LEXICON, Token};

/// The side that a reader assumes where no word says otherwise.
const PLAIN: &str = "plain";
/// The group whose words all mean "per" before a unit.
const QUANTIFIER: &str = "quantifier";

/// A group of opposed words, and one side in it.
type Role = (&'static str, &'static str);

fn roles(token: &Token) -> &'static [Role] {
    static ROLES: LazyLock<HashMap<&str, Vec<Role>>> = LazyLock::new(|| {
        let mut all: HashMap<&str, Vec<Role>> = HashMap::new();
        for (group, sides) in &LEXICON.roles {
            for (side, words) in sides {
                words.iter().for_each(|word| all.entry(word).or_default().push((group, side)));
            }
        }
        all
    });
    let is_name =
        token.class == Class::Word && LEXICON.grammar.acronyms.has_in_any_case(&token.word);
    // A conjunction may be a phrase, which only its term names.
    let word = if token.class == Class::Conjunction { &token.term } else { &token.word };
    ROLES.get(word.as_str()).filter(|_| !is_name).map_or(&[], Vec::as_slice)
}

pub fn has_one(token: &Token) -> bool {
    !roles(token).is_empty()
}

/// The side that a word takes, unless that goes without saying.
pub fn marked_side(token: &Token) -> Option<&'static str> {
    roles(token).first().map(|&(_, side)| side).filter(|&side| side != PLAIN)
}

/// Whether one side of a group has given way to another in the same slot.
pub fn is_swapped(old: &[Token], new: &[Token]) -> bool {
    let (was, now) = (anchors(old), anchors(new));
    let shared = &was & &now;
    // Where words only move, each small one goes with the word after it: "to B from A".
    let is_reworded = was != now;
    let [before, after] = [old, new].map(|tokens| slots(tokens, &shared, is_reworded));
    before.iter().any(|(slot, was)| {
        after.get(slot).is_some_and(|now| !is_within(was, now) && !is_within(now, was))
    })
}

fn is_anchor(token: &&Token) -> bool {
    token.is_content() || token.class == Class::Link
}

fn anchors(tokens: &[Token]) -> HashSet<&str> {
    tokens.iter().filter(is_anchor).map(|token| token.term.as_str()).collect()
}

/// The sides taken in each group and slot. A slot is named by the `shared` term that ends it, and
/// if `has_start`, by the one that begins it.
fn slots<'a>(
    tokens: &'a [Token],
    shared: &HashSet<&str>,
    has_start: bool,
) -> HashMap<[&'a str; 3], Vec<&'static str>> {
    let (mut slots, mut open, mut start) = (HashMap::<_, Vec<_>>::new(), Vec::new(), "");
    let mut close = |open: &mut Vec<Role>, start, end| {
        for (group, side) in open.drain(..) {
            slots.entry([group, if has_start { start } else { "" }, end]).or_default().push(side);
        }
    };
    for (at, token) in tokens.iter().enumerate() {
        if is_anchor(&token) && shared.contains(token.term.as_str()) {
            close(&mut open, start, token.term.as_str());
            start = &token.term;
        }
        let counts = |(group, _): &&Role| !(*group == QUANTIFIER && is_rate(tokens, at));
        open.extend(roles(token).iter().filter(counts).copied());
    }
    close(&mut open, start, "");
    slots
}

/// "$5 a month" and "$5 each month", but not "for a month".
fn is_rate(tokens: &[Token], at: usize) -> bool {
    tokens.get(at + 1).is_some_and(|next| next.class == Class::Unit)
        && tokens[..at].last().is_some_and(Token::is_content)
}

/// Whether `whole` has all of `part`, in that order.
fn is_within(part: &[&str], whole: &[&str]) -> bool {
    let mut whole = whole.iter();
    part.iter().all(|side| whole.any(|it| it == side))
}
