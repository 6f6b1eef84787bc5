//! A feed's entries share names and words by chance, and many have a word such as "not" or "halt".
//! One takes back another only if it is on that story.

use super::exclusion::{Exclusion, Ground};
use super::pair::{Pair, shared};
use super::subject::Subject;
use crate::text::{ItemKind, Word};

/// Whether two entries have too little in common for what `exclusion` rests on, or for a model's word.
pub fn is_another(pair: &Pair, subject: Subject, exclusion: Exclusion) -> bool {
    let Pair { old, new } = pair;
    if [old.item.kind, new.item.kind] != [ItemKind::Entry; 2] || old.item.id == new.item.id {
        return false;
    }
    let is_on_the_name = subject == Subject::Named && old.leads_with_its_name();
    match exclusion.ground() {
        Some(Ground::Replacement | Ground::Denial | Ground::Ending) => {
            !(is_on_the_name || are_much_alike(pair))
        }
        // A model finds a contradiction between any two matches of one team.
        None if exclusion == Exclusion::Open => {
            let is_close = (is_on_the_name && !pair.swaps_names()) || are_much_alike(pair);
            !(is_close && recalls_its_headline(pair))
        }
        // A figure, a date or an admitted error is rarely there by chance.
        _ => false,
    }
}

/// A label such as "Budget:" stands before many stories, so it does not count.
fn are_much_alike(pair: &Pair) -> bool {
    let Pair { old, new } = pair;
    let [was, is] = [old, new].map(|it| it.opening..it.words.len());
    let common = old.common(was.clone()) + old.weigh(old.name.clone());
    let (left, added) = (old.own(was), new.own(is));
    let says_nothing_else = added < 1.0 && common >= 2.0;
    pair.crosses_languages() || says_nothing_else || (left < common && added <= 2.0 * common)
}

/// A line such as "What to know this morning" stands under many headlines.
fn recalls_its_headline(pair: &Pair) -> bool {
    let Pair { old, new } = pair;
    let headline = old.headline();
    let recalls = |words: &[Word]| {
        headline.iter().zip(shared(headline, words)).any(|(it, is)| is && it.is_topical())
    };
    pair.crosses_languages() || recalls(&new.words) || recalls(new.title())
}
