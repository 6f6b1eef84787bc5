//! A headline and its body say one thing twice, in different words. When one falls, so does the other.

use super::exclusion::Ground;
use super::pair::Pair;
use super::said::Said;

/// How many statements at the start of an entry may restate its headline.
pub const LEAD: usize = 4;

/// Whether `other`, of the same entry as `fallen`, says what `new` has overturned.
pub fn falls_with(other: &Said, fallen: &Said, new: &Said, ground: Ground) -> bool {
    let (headline, body) = if other.context.is_empty() { (other, fallen) } else { (fallen, other) };
    let (within, against) = (Pair::new(headline, body).old, Pair::new(other, new));
    let topical = || within.all().filter(|&at| within.words[at].is_topical());
    let restates =
        2.0 * within.weigh(topical().filter(|&at| within.is_shared[at])) >= within.weigh(topical());
    let theirs = Pair::new(other, fallen).old;
    match ground {
        Ground::Event | Ground::Figure | Ground::Revision | Ground::Postponement => {
            let is_lost = |it: &&_| {
                !new.figures.iter().any(|new| {
                    new.agrees_with(it)
                        && !super::values::is_former(new_side(&against), new.span.start)
                })
            };
            restates
                && fallen
                    .figures
                    .iter()
                    .filter(is_lost)
                    .any(|lost| other.figures.iter().any(|it| it.agrees_with(lost)))
        }
        _ => {
            // What both say beyond their subject must be what the new statement is about.
            let subject = other.words[other.subject()]
                .iter()
                .take_while(|it| it.is_proper() || it.capitalised || !it.is_topical())
                .count();
            let rest = || other.main + subject.max(1)..other.words.len();
            let is_hit = |at: usize| {
                theirs.is_shared[at] && (against.old.is_shared[at] || against.crosses_languages())
            };
            let hit = theirs.weigh(rest().filter(|&at| other.words[at].is_topical() && is_hit(at)));
            let all_ends = ground == Ground::Ending
                && other.context.is_empty()
                && against.new.common(against.new.all()) >= 1.0
                && theirs.own(theirs.all()) <= 1.0
                && fallen.is_pending();
            restates && (hit >= if other.is_chinese() { 2.0 } else { 1.0 } || all_ends)
        }
    }
}

fn new_side<'a>(pair: &'a Pair) -> &'a super::pair::Side<'a> {
    &pair.new
}
