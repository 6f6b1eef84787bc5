//! Edits that people and programs make to notes all day.

use crate::domain::Finding;
use crate::text::LEXICON;

pub fn is_routine(finding: &Finding) -> bool {
    let (now, boxes) = (&finding.cited.statement, ['☐', '☑']);
    let task = now.strip_prefix(boxes);
    let ticked = task.is_some()
        && finding.was.as_ref().is_some_and(|was| was.statement.strip_prefix(boxes) == task);
    ticked || LEXICON.cues.timestamp.is_match(now)
}
