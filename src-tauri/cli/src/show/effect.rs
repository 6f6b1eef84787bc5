//! What a watch's settings would do.

use tidings_engine::api::{AnalystKind, Coverage, Effect, Replay};

use super::marks::finding;
use crate::output::{BOLD, DIM, Text, local};

pub fn effect(effect: &Effect) -> Text {
    let mut text = Text::default();
    match &effect.coverage {
        Some(it) => coverage(&mut text, it, effect.embedded > 0),
        None => text.styled(BOLD, t!("Without an intent, weight alone decides.")),
    }
    text.line("");
    effect.replay.iter().for_each(|it| replay(&mut text, it));
    text.line("");
    if effect.embedded > 0 {
        let count = effect.embedded;
        text.styled(
            DIM,
            t!("The on-device model judged {count} of these statements and findings.", count),
        );
    }
    effect.trouble.iter().for_each(|it| text.line(t!("{it}, so this is the rules' answer.", it)));
    if effect.analyst == AnalystKind::Llm {
        text.styled(DIM, t!("The language model was not asked, and may judge otherwise."));
    }
    text.styled(DIM, t!("Nothing was saved."));
    text
}

fn coverage(text: &mut Text, coverage: &Coverage, is_by_meaning: bool) {
    let Coverage { applies, covered, examined, is_whole, statements } = coverage;
    if !applies && !is_by_meaning {
        let said = t!(
            "The rules can apply no part of this intent to the source, so weight alone will decide."
        );
        return text.styled(BOLD, said);
    }
    let said = match is_whole {
        true => t!("The intent covers {covered} of {examined} statements.", covered, examined),
        false => t!(
            "The intent covers {covered} of a sample of {examined} statements.",
            covered,
            examined
        ),
    };
    text.styled(BOLD, said);
    statements.iter().for_each(|it| text.line(format!("  {it}")));
    if *covered > statements.len() {
        text.styled(DIM, t!("  and {} more", covered - statements.len()));
    }
}

fn replay(text: &mut Text, replay: &Replay) {
    let Replay { examined, is_whole, interrupting, gained, lost, findings } = replay;
    if *examined == 0 {
        return text.styled(BOLD, t!("There were no findings in the last 30 days."));
    }
    let which = if *is_whole { t!("findings of the last 30 days") } else { t!("newest findings") };
    text.styled(
        BOLD,
        t!(
            "Of the {examined} {which}, {interrupting} would have interrupted.",
            examined,
            which,
            interrupting
        ),
    );
    text.line(match gained + lost {
        0 => t!("That is what happened, apart from quiet hours and the quota.").into(),
        _ => {
            t!(
                "{gained} would have that did not (+), and {lost} did that would not have (-).",
                gained,
                lost
            )
        }
    });
    for it in findings {
        let sign = match (it.interrupted, it.would_interrupt) {
            (false, _) => '+',
            (true, false) => '-',
            (true, true) => ' ',
        };
        text.line(format!("{sign} {}", finding(it.kind, &it.text, it.was.as_deref())));
        text.styled(DIM, format!("    {} · {}", local(it.at), it.reason));
    }
}
