use tidings_engine::api::{Delivery, Draft, DraftState, Progress, RunReport, Step};
use tidings_engine::language::value;

use super::answers::no_questions;
use crate::output::{BAD, BOLD, DIM, Text};

pub fn runs(runs: &[RunReport]) -> Text {
    let mut text = Text::default();
    for run in runs {
        text.styled(BOLD, format!("{}{}", run.watch, missed(run.missed.unwrap_or(0))));
        for source in &run.sources {
            match &source.error {
                Some(error) => text.styled(BAD, t!("  {}: unseen. {error}", source.source, error)),
                None => text.line(format!("  {}: {}", source.source, source.summary())),
            }
            if source.set_aside_count > 0 {
                text.styled(DIM, t!("    {} set aside", source.set_aside_count));
            }
            source.notes.iter().for_each(|note| text.styled(DIM, format!("    {note}")));
            for skipped in &source.skipped {
                text.styled(BAD, t!("    skipped {}. {}", skipped.item, skipped.reason));
            }
        }
        match run.brief.as_ref().zip(run.entry) {
            Some((brief, entry)) => {
                text.line(format!("\n{}\n", brief.outline().plain()));
                let went = if run.delivery == Delivery::Notify {
                    t!("notified")
                } else {
                    t!("for the digest")
                };
                text.styled(DIM, t!("{}, {went}: entry {entry}", value(run.level), went, entry));
            }
            None if run.brief.is_some() => {
                text.styled(DIM, t!("  Nothing worth telling. `tidings why --watch` says why."))
            }
            None if run.recalibrated => {
                text.line(t!("  Recalibrated: the ledger agrees with the sources."))
            }
            None if run.recalibrated_in_part => text
                .line(t!("  Recalibrated in part. What could not be read has not been checked.")),
            None => {}
        }
        for Draft { state, destination, error, .. } in &run.actions {
            match (state, error) {
                (DraftState::Done, _) => text.styled(DIM, t!("done: {destination}", destination)),
                (_, Some(error)) => text.styled(
                    BAD,
                    t!("needs you in the inbox: {destination}. {error}", destination, error),
                ),
                _ => text.styled(DIM, t!("waiting: {destination}", destination)),
            }
        }
        match run.report.as_ref().map(|report| report.plain()) {
            Some(report) if report.is_empty() => text.line(format!("\n{}", no_questions())),
            Some(report) => text.line(format!("\n{report}")),
            None => {}
        }
        if let Some(error) = &run.error {
            text.styled(BAD, format!("  {error}"));
        }
        text.line("");
    }
    text
}

pub fn progress(progress: &[Progress]) -> String {
    let describe =
        |Progress { subject, step, done, total, .. }: &Progress| match (step, value(step)) {
            (Step::Scanning, step) if *total < 2 => format!("{step} {subject}"),
            (Step::Installing, step) => {
                t!("{step} {subject}: {done} of {total} MB", step, subject, done, total)
            }
            (_, step) => t!("{step} {subject}: {done} of {total}", step, subject, done, total),
        };
    progress.iter().map(describe).collect::<Vec<_>>().join(" · ")
}

pub(super) fn missed(runs: u32) -> String {
    if runs == 0 { String::new() } else { t!(" (missed runs: {runs})", runs) }
}
