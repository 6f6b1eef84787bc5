use tidings_engine::api::{Delivery, Draft, DraftState, Progress, RunReport, Step};

use super::answers::NO_QUESTIONS;
use crate::output::{BAD, BOLD, DIM, Text};

pub fn runs(runs: &[RunReport]) -> Text {
    let mut text = Text::default();
    for run in runs {
        text.styled(BOLD, format!("{}{}", run.watch, missed(run.missed.unwrap_or(0))));
        for source in &run.sources {
            match &source.error {
                Some(error) => text.styled(BAD, format!("  {}: unseen. {error}", source.source)),
                None => text.line(format!("  {}: {}", source.source, source.summary())),
            }
            if source.set_aside_count > 0 {
                text.styled(DIM, format!("    {} set aside", source.set_aside_count));
            }
            source.notes.iter().for_each(|note| text.styled(DIM, format!("    {note}")));
            for skipped in &source.skipped {
                text.styled(BAD, format!("    skipped {}. {}", skipped.item, skipped.reason));
            }
        }
        match run.brief.as_ref().zip(run.entry) {
            Some((brief, entry)) => {
                text.line(format!("\n{}\n", brief.outline().plain()));
                let went =
                    if run.delivery == Delivery::Notify { "notified" } else { "for the digest" };
                text.styled(DIM, format!("{}, {went}: entry {entry}", run.level));
            }
            None if run.brief.is_some() => {
                text.styled(DIM, "  Nothing worth telling. `tidings why --watch` says why.")
            }
            None if run.recalibrated => {
                text.line("  Recalibrated: the ledger agrees with the sources.")
            }
            None if run.recalibrated_in_part => {
                text.line("  Recalibrated in part. What could not be read has not been checked.")
            }
            None => {}
        }
        for Draft { state, destination, error, .. } in &run.actions {
            match (state, error) {
                (DraftState::Done, _) => text.styled(DIM, format!("done: {destination}")),
                (_, Some(error)) => {
                    text.styled(BAD, format!("needs you in the inbox: {destination}. {error}"))
                }
                _ => text.styled(DIM, format!("waiting: {destination}")),
            }
        }
        match run.report.as_ref().map(|report| report.plain()) {
            Some(report) if report.is_empty() => text.line(format!("\n{NO_QUESTIONS}")),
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
    let describe = |Progress { subject, step, done, total, .. }: &Progress| match step {
        Step::Scanning if *total < 2 => format!("{step} {subject}"),
        Step::Installing => format!("{step} {subject}: {done} of {total} MB"),
        _ => format!("{step} {subject}: {done} of {total}"),
    };
    progress.iter().map(describe).collect::<Vec<_>>().join(" · ")
}

pub(super) fn missed(runs: u32) -> String {
    if runs == 0 { String::new() } else { format!(" (missed runs: {runs})") }
}
