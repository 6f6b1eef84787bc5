use std::collections::BTreeMap;

use tidings_engine::api::{ModelStatus, Spend, Status, WatchStatus};
use tidings_engine::language::value;

use crate::output::{BAD, BOLD, Text, local};

fn no_watches() -> Text {
    Text::from(t!("No watches yet. Add one with `tidings watch add NAME SOURCE`."))
}

pub fn watches(watches: &[WatchStatus]) -> Text {
    if watches.is_empty() {
        return no_watches();
    }
    let row = |WatchStatus { spec, sources, actions, paused, .. }: &WatchStatus| {
        let flag = |set: bool, word: &str| if set { format!(", {word}") } else { String::new() };
        [
            spec.name.clone(),
            Vec::from_iter(sources.iter().map(|source| source.name.as_str())).join("\n"),
            format!(
                "{}{}{}",
                spec.schedule,
                flag(spec.back_off, t!("backs off")),
                flag(*paused, t!("paused"))
            ),
            format!("{}{}", value(spec.policy), flag(spec.critical, t!("critical"))),
            Vec::from_iter(actions.iter().map(|action| {
                format!("{} ({})", action.target.location, value(action.permission.agency))
            }))
            .join("\n"),
        ]
    };
    let mut text = Text::default();
    text.table(
        [t!("Watch"), t!("Sources"), t!("Schedule"), t!("Policy"), t!("Actions")],
        watches.iter().map(row),
    );
    text
}

pub fn status(status: &Status) -> Text {
    if status.watches.is_empty() {
        return no_watches();
    }
    let mut text = Text::default();
    text.line(match (status.paused, status.scheduling) {
        (true, _) => t!("The schedule is paused. `tidings resume` ends that."),
        (_, true) => t!("The app or a daemon is keeping the schedule."),
        _ => t!("Neither the app nor `tidings daemon` is running, so only `tidings tick` keeps the schedule."),
    });
    text.line(t!(
        "Waiting for you: {}. Interruptions today: {}.",
        status.badge,
        status.interruptions_today
    ));
    if let Some(since) = status.offline_since {
        text.styled(
            BAD,
            t!(
                "No web source could be reached since {}. This machine seems to be offline.",
                local(since)
            ),
        );
    }
    status.fallbacks.iter().for_each(|fallback| {
        text.styled(BAD, t!("In fallback since {}. {}", local(fallback.since), fallback.cause))
    });
    for watch in &status.watches {
        let next = watch.next_run.map_or(t!("paused").into(), |at| t!("next run {}", local(at)));
        let state = if watch.running {
            t!(", running")
        } else if watch.overdue {
            t!(", overdue")
        } else {
            ""
        };
        text.styled(
            BOLD,
            format!("\n{} ({}, {next}{state})", watch.spec.name, watch.spec.schedule),
        );
        for source in &watch.sources {
            let seen = source
                .last_seen
                .map_or(t!("not seen yet").into(), |at| t!("last seen {}", local(at)));
            let kind = source.spec.kind().map_or(String::new(), |kind| format!(" ({kind})"));
            text.line(format!("  {}{kind}: {seen}", source.name));
            if let Some(outage) = &source.outage {
                text.styled(BAD, t!("    unseen since {}. {}", local(outage.since), outage.error));
            }
            for skipped in &source.skipped {
                text.styled(BAD, t!("    skipped {}. {}", skipped.item, skipped.reason));
            }
        }
        if !watch.sends_to.is_empty() {
            text.line(t!("  changed text is sent to {}", watch.sends_to.join(t!(" and "))));
        }
        if watch.pending > 0 {
            text.line(t!("  changes queued: {}", watch.pending));
        }
        if let Some(error) = &watch.error {
            text.styled(BAD, t!("  The last run failed. {error}", error));
        }
    }
    text
}

pub fn model(model: &ModelStatus) -> Text {
    let mut text = Text::default();
    for local in [&model.entailment, &model.embedding] {
        text.line(match &local.path {
            Some(path) => t!("{} is installed in {}.", local.name, path.display()),
            None => t!(
                "{} is not installed. `tidings model install` gets it ({} MB).",
                local.name,
                local.megabytes()
            ),
        });
    }
    text.line(match &model.sends_to[..] {
        [] if model.briefs_go_to.is_empty() => {
            t!("The analyst in use is {}. Text stays on this machine.", model.analyst)
        }
        [] => t!("The analyst in use is {}. It sends no text anywhere.", model.analyst),
        hosts => t!(
            "The analyst in use is {}. Changed text is sent to {}.",
            model.analyst,
            hosts.join(t!(" and "))
        ),
    });
    if let Some(host) = model.remote_host.as_ref().filter(|_| !model.sends_notes) {
        text.line(t!("A watch with a folder sends nothing to {host} until `tidings watch edit WATCH --analyst llm`.", host));
    }
    if !model.briefs_go_to.is_empty() {
        text.line(t!("Actions and forwarding send to {}.", model.briefs_go_to.join(t!(" and "))));
    }
    text
}

pub fn spend(spend: &[Spend]) -> Text {
    if spend.is_empty() {
        return Text::from(t!("No language model was called."));
    }
    let row = |Spend { day, watch, usage, estimated, .. }: &Spend| {
        let tokens =
            |count| if *estimated { t!("about {count}", count) } else { format!("{count}") };
        [
            day.to_string(),
            watch.clone().unwrap_or_default(),
            usage.calls.to_string(),
            tokens(usage.input_tokens),
            tokens(usage.output_tokens),
        ]
    };
    let mut text = Text::default();
    text.table(
        [t!("Day"), t!("Watch"), t!("Calls"), t!("Tokens in"), t!("Tokens out")],
        spend.iter().map(row),
    );
    text
}

pub fn settings(settings: &BTreeMap<String, String>) -> Text {
    let mut text = Text::default();
    text.table(
        [t!("Key"), t!("Value")],
        settings.iter().map(|(key, it)| [key.clone(), it.clone()]),
    );
    text
}
