//! What a finding is about, in a few words of the path above it.

use super::excerpt::{opening, width};
use super::line::without_ids;
use crate::domain::Cited;
use crate::text::clause::unnumbered;
use crate::text::{LEXICON, SEPARATOR, is_generic, tokens, words};

/// The most columns of a subject, and the most words of a heading that serves as one.
pub const SUBJECT_WIDTH: usize = 36;
const HEADING_WORDS: usize = 4;

/// The nearest step that tells a reader something. It is empty if none does.
pub fn subject(cited: &Cited) -> String {
    let context = without_ids(&cited.context);
    let mut steps = context.rsplit(SEPARATOR).filter(|step| !is_void(step)).peekable();
    // A value means nothing without its row or record, whatever that is called.
    let row = steps.next_if(|step| is_datum(cited) && !is_lead_in(step));
    let is_json = cited.field.as_ref().is_some_and(|it| it.quoted);
    let mut above = steps.filter_map(|step| if is_json { Some(step) } else { as_heading(step) });
    let Some(nearest) = row.or_else(|| above.next()) else { return String::new() };
    let shown = match above.next().filter(|_| leans(nearest)) {
        Some(name) if width(name) + width(nearest) < SUBJECT_WIDTH => {
            &format!("{name} {}", nearest.replace('_', " "))
        }
        Some(name) if is_json && !nearest.contains(char::is_numeric) => name,
        _ => nearest,
    };
    opening(shown, SUBJECT_WIDTH)
}

/// Whether it is a key or a bare number, such as "release 16", which needs the name above it.
pub fn leans(step: &str) -> bool {
    step.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
}

/// What the list or table that has this row is called, if that is short.
pub fn list_of(row: &Cited) -> Option<&str> {
    row.context.rsplit(SEPARATOR).next().and_then(as_heading)
}

/// Whether it is a table's cell or a record's field.
pub fn is_datum(cited: &Cited) -> bool {
    cited.quote.contains('|') || cited.field.as_ref().is_some_and(|it| it.quoted)
}

/// `step` without its number, unless it is too long or could stand in any document.
fn as_heading(step: &str) -> Option<&str> {
    let step = unnumbered(step).trim();
    let is_short = width(step) <= SUBJECT_WIDTH && step.split(' ').count() <= HEADING_WORDS;
    let is_specific =
        || step.contains(char::is_numeric) || !words(&tokens(step)).iter().all(|it| is_generic(it));
    (is_short && !is_void(step) && !is_lead_in(step) && is_specific()).then_some(step)
}

fn is_void(step: &str) -> bool {
    step.rsplit(' ').next().is_none_or(|it| it == "null") || !step.contains(char::is_alphanumeric)
}

fn is_lead_in(step: &str) -> bool {
    LEXICON.layout.pointers.is_match(&step.to_lowercase())
}
