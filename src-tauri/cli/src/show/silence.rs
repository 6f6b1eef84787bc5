//! What a watch has not told, and why.

use tidings_engine::api::{ChosenPlace, RunRecord, SetAsideList};
use tidings_engine::language::value;

use super::inbox::explain;
use super::runs::missed;
use crate::output::{BOLD, DIM, Text, local};

pub fn silence(runs: &[RunRecord], list: &SetAsideList) -> Text {
    if runs.is_empty() {
        return Text::from(t!("The watch has not run yet."));
    }
    let mut text = Text::default();
    for run in runs.iter().rev() {
        let started = local(run.started_at);
        text.styled(
            BOLD,
            t!("{started} · started by {}{}", started, value(run.cause), missed(run.missed)),
        );
        explain(&mut text, &run.why);
        text.line("");
    }
    set_aside(&mut text, list);
    if !list.places.is_empty() {
        text.styled(BOLD, t!("Your places"));
        list.places.iter().for_each(|it| text.line(format!("  {:>3}  {}", it.id.0, rule(it))));
        text.styled(DIM, t!("`tidings place clear ID` takes one back."));
    }
    text
}

fn set_aside(text: &mut Text, SetAsideList { groups, unlisted, .. }: &SetAsideList) {
    for group in groups {
        text.styled(BOLD, t!("Set aside ({}): {}", group.count, group.reason));
        for it in &group.differences {
            text.line(format!("  {:>3}  {}", it.id.0, it.line()));
            text.styled(DIM, format!("       {} · {}", local(it.at), it.item));
        }
        text.line("");
    }
    if *unlisted > 0 {
        text.line(t!(
            "{unlisted} more were only counted, in runs that had too many to keep.",
            unlisted
        ));
    }
    if groups.iter().flat_map(|it| &it.differences).any(|it| it.place.is_some()) {
        text.styled(DIM, t!("`tidings place matters ID` makes content of a difference's place.\n"));
    }
}

pub fn place(place: &ChosenPlace) -> Text {
    let undo = t!("`tidings place clear {}` takes that back.", place.id);
    Text::from(t!("From now on, {}. {undo}", rule(place), undo).as_str())
}

fn rule(ChosenPlace { name, source, matters, .. }: &ChosenPlace) -> String {
    match matters {
        true => t!("“{name}” in {source} is content", name, source),
        false => t!("“{name}” in {source} is set aside", name, source),
    }
}
