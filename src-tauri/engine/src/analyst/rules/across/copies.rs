//! A headline and its body say one thing twice, in different words. When one falls, so does the other.

use super::exclusion::Ground;
use super::figures;
use super::pair::Pair;
use super::said::Said;

/// How many statements at the start of an entry may restate its headline.
pub const LEAD: usize = 4;

/// Whether `other`, of the same entry as `fallen`, says what `new` has overturned.
pub fn falls_with(other: &Said, fallen: &Said, new: &Said, ground: Ground) -> bool {
    let is_the_headline = other.context.is_empty();
    let (within, against) = (Pair::new(other, fallen), Pair::new(other, new));
    let headline = if is_the_headline { &within.old } else { &within.new };
    if headline.common(headline.all()) < headline.own(headline.all()) {
        return false;
    }
    if matches!(ground, Ground::Event | Ground::Figure | Ground::Revision | Ground::Postponement) {
        let mut lost = fallen.figures.iter().filter(|it| !figures::is_kept(&against.new, it));
        return lost.any(|lost| other.figures.iter().any(|it| it.agrees_with(lost)));
    }
    // What both say beyond their subject must be what the new statement is about.
    let name = other.words[other.subject()]
        .iter()
        .take_while(|it| it.is_proper() || it.capitalised || !it.is_topical());
    let rest = other.main + name.count().max(1)..other.words.len();
    let is_hit = |&at: &usize| {
        other.words[at].is_topical()
            && within.old.is_shared[at]
            && (against.old.is_shared[at] || against.crosses_languages())
    };
    // A Chinese name cannot be told from the rest, so there it takes more.
    let is_hit =
        within.old.weigh(rest.filter(is_hit)) >= if other.is_chinese() { 2.0 } else { 1.0 };
    let only_names_it = is_the_headline && headline.own(headline.all()) <= 1.0;
    is_hit || (ground == Ground::Ending && only_names_it && fallen.is_pending())
}
