//! The user's marks.

use tidings_engine::api::{Importance, MarkView, SectionKind};

use crate::output::{DIM, Text, local};

pub fn mark(mark: &MarkView) -> Text {
    let level = match mark.importance {
        Importance::Important => "major",
        Importance::Unimportant => "minor",
    };
    let mut text = Text::default();
    text.line(format!("From now on, findings like this one are {level}:"));
    text.line(format!("  {}", finding(mark.kind, &mark.text, mark.was.as_deref())));
    text.styled(DIM, format!("`tidings mark {} clear` takes that back.", mark.claim));
    text
}

pub fn marks(marks: &[MarkView]) -> Text {
    if marks.is_empty() {
        return Text::from("Nothing is marked. `tidings mark CLAIM important` marks a finding.");
    }
    let row = |it: &MarkView| {
        let finding = finding(it.kind, &it.text, it.was.as_deref());
        [it.claim.to_string(), it.importance.to_string(), local(it.since), finding]
    };
    let mut text = Text::default();
    text.table(["Claim", "Mark", "Since", "Finding"], marks.iter().map(row));
    text.styled(DIM, "`tidings mark CLAIM clear` takes one back.");
    text
}

pub(super) fn finding(kind: SectionKind, text: &str, was: Option<&str>) -> String {
    match (kind, was) {
        (SectionKind::Withdrawn, _) => format!("{text} (withdrawn)"),
        (_, Some(was)) => format!("{text} (was: {was})"),
        (_, None) => text.into(),
    }
}
