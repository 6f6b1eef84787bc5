//! What the user's marks do to the level of findings like them.

mod likeness;
#[cfg(test)]
mod tests;

use self::likeness::{Closeness, Likeness, Traits};
use super::intent::Intent;
use crate::domain::{Brief, Importance, Mark, Reason};

/// What a mark adds to a rank or takes from it: enough to lead its level, or to follow it.
const PULL: f32 = 20.0;

/// Makes each graded finding that is like a marked one major or minor. The closer mark wins, and then
/// the later one in `marks`. The user's keywords come first, and what is damped stays so.
pub(super) fn heed(marks: &[Mark], intent: &Intent, brief: &mut Brief) {
    if marks.is_empty() {
        return;
    }
    let marked =
        Vec::from_iter(marks.iter().map(|it| (it, Traits::of(it.kind, &it.finding, intent))));
    for (kind, finding) in brief.sections_mut() {
        if matches!(
            finding.reason,
            Reason::Forced(_) | Reason::Muted(_) | Reason::Backfill | Reason::Flip
        ) {
            continue;
        }
        let own = Traits::of(kind, finding, intent);
        let reaching = marked
            .iter()
            .filter_map(|(mark, traits)| Some((reach(mark.importance, traits, &own)?, mark)));
        if let Some((_, mark)) = reaching.max_by_key(|(likeness, _)| *likeness) {
            finding.reason = mark.reason();
            finding.level = finding.reason.level();
            finding.rank += if mark.importance == Importance::Important { PULL } else { -PULL };
        }
    }
}

/// How like `marked` a finding is, if a mark on that may move it.
fn reach(importance: Importance, marked: &Traits, own: &Traits) -> Option<Likeness> {
    let likeness = marked.likeness(own)?;
    let may_move = match (importance, likeness.closeness) {
        (Importance::Important, _) if own.only_rewords(marked) => false,
        (Importance::Important, Closeness::Field) => own.is_of_a_subject,
        (Importance::Important, _) => true,
        (Importance::Unimportant, _) if own.risks_more_than(marked) => false,
        (Importance::Unimportant, Closeness::Same) => true,
        // To dismiss what is said of another subject is only to repeat the intent.
        (Importance::Unimportant, _) => marked.is_of_a_subject || !own.is_of_a_subject,
    };
    may_move.then_some(likeness)
}
