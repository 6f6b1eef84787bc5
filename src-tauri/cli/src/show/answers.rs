use tidings_engine::api::{Origin, StandingAnswer};

use crate::output::{BOLD, DIM, Text, local};

pub(super) fn no_questions() -> &'static str {
    t!("No questions. `tidings question add WATCH TEXT` adds one.")
}

pub fn answers(answers: &[StandingAnswer], with_history: bool) -> Text {
    if answers.is_empty() {
        return Text::from(no_questions());
    }
    let mut text = Text::default();
    for it in answers {
        let proposed = if it.origin == Origin::Model { t!(" (proposed by the model)") } else { "" };
        text.styled(BOLD, format!("{}{proposed}", it.question));
        let is_quoted = it.model.is_none() && it.answer.is_some();
        if !is_quoted {
            text.line(format!("  {}", it.answer.as_deref().unwrap_or(t!("Not known"))));
        }
        for cited in it.claims.iter().map(|it| &it.claim.cited) {
            let place = cited.link.as_ref().unwrap_or(&cited.item);
            text.line(t!("  “{}” [{place}, claim {}]", cited.text, place, cited.claim));
        }
        let by = it.model.as_ref().map_or(String::new(), |model| t!(", by {model}", model));
        text.styled(DIM, t!("  since {}{by}", local(it.since), by));
        for past in it.history.iter().filter(|_| with_history) {
            let answer = past.answer.as_deref().unwrap_or(t!("Not known"));
            text.styled(
                DIM,
                t!("  {} to {}: {answer}", local(past.since), local(past.until), answer),
            );
        }
        text.line("");
    }
    text
}
