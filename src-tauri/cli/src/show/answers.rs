use tidings_engine::api::{Origin, StandingAnswer};

use crate::output::{BOLD, DIM, Text, local};

pub(super) const NO_QUESTIONS: &str = "No questions. `tidings question add WATCH TEXT` adds one.";
const NOT_KNOWN: &str = "Not known";

pub fn answers(answers: &[StandingAnswer], with_history: bool) -> Text {
    if answers.is_empty() {
        return Text::from(NO_QUESTIONS);
    }
    let mut text = Text::default();
    for it in answers {
        let proposed = if it.origin == Origin::Model { " (proposed by the model)" } else { "" };
        text.styled(BOLD, format!("{}{proposed}", it.question));
        let is_quoted = it.model.is_none() && it.answer.is_some();
        if !is_quoted {
            text.line(format!("  {}", it.answer.as_deref().unwrap_or(NOT_KNOWN)));
        }
        for cited in it.claims.iter().map(|it| &it.claim.cited) {
            let place = cited.link.as_ref().unwrap_or(&cited.item);
            text.line(format!("  “{}” [{place}, claim {}]", cited.text, cited.claim));
        }
        let by = it.model.as_ref().map_or(String::new(), |model| format!(", by {model}"));
        text.styled(DIM, format!("  since {}{by}", local(it.since)));
        for past in it.history.iter().filter(|_| with_history) {
            let answer = past.answer.as_deref().unwrap_or(NOT_KNOWN);
            text.styled(DIM, format!("  {} to {}: {answer}", local(past.since), local(past.until)));
        }
        text.line("");
    }
    text
}
