//! What the language model's judgement may do to a level.

use super::level::judged;
use crate::domain::{AnalystKind, Brief, Judgement, Judgements, Level};

/// A finding that the model finds irrelevant is minor, unless `may_silence` says otherwise.
pub fn regrade(
    brief: &mut Brief,
    judgements: &Judgements,
    may_silence: impl Fn(&Judgement) -> bool,
) {
    for list in [&mut brief.corrected, &mut brief.withdrawn, &mut brief.conflicts, &mut brief.new] {
        for finding in list.iter_mut().filter(|finding| finding.analyst != AnalystKind::Llm) {
            let Some(verdict) = judgements.get(&finding.id()) else { continue };
            let floor = if may_silence(verdict) { Level::None } else { Level::Minor };
            finding.reason = judged(finding, verdict.level.max(floor), &verdict.reason);
            finding.level = finding.reason.level();
            (finding.analyst, finding.opinion) = (AnalystKind::Llm, verdict.opinion.clone());
        }
    }
    // The model has seen both sides of a possible conflict, and has named the claim or not.
    brief.conflicts.retain(|finding| finding.analyst != AnalystKind::Llm);
}
