//! The user's marks.

use tidings_engine::api::{Importance, MarkView, SectionKind};
use tidings_engine::language::value;

use crate::output::{DIM, Text, local};

pub fn mark(mark: &MarkView) -> Text {
    let level = match mark.importance {
        Importance::Important => t!("major"),
        Importance::Unimportant => t!("minor"),
    };
    let mut text = Text::default();
    text.line(t!("From now on, findings like this one are {level}:", level));
    text.line(format!("  {}", finding(mark.kind, &mark.text, mark.was.as_deref())));
    text.styled(DIM, t!("`tidings mark {} clear` takes that back.", mark.claim));
    text
}

pub fn marks(marks: &[MarkView]) -> Text {
    if marks.is_empty() {
        return Text::from(t!(
            "Nothing is marked. `tidings mark CLAIM important` marks a finding."
        ));
    }
    let row = |it: &MarkView| {
        let finding = finding(it.kind, &it.text, it.was.as_deref());
        [it.claim.to_string(), value(it.importance), local(it.since), finding]
    };
    let mut text = Text::default();
    text.table([t!("Claim"), t!("Mark"), t!("Since"), t!("Finding")], marks.iter().map(row));
    text.styled(DIM, t!("`tidings mark CLAIM clear` takes one back."));
    text
}

pub(super) fn finding(kind: SectionKind, text: &str, was: Option<&str>) -> String {
    match (kind, was) {
        (SectionKind::Withdrawn, _) => t!("{text} (withdrawn)", text),
        (_, Some(was)) => t!("{text} (was: {was})", text, was),
        (_, None) => text.into(),
    }
}
